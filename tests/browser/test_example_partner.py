from playwright.sync_api import expect

from tests.support.backstage import list_origins, next_coup
from tests.support.browsing import PARTNER_HOST


def test_a_player_plays_in_the_examples_frame_from_the_examples_wallet(new_tab, site, own_wallet):
    origin = f"http://{PARTNER_HOST}:{own_wallet.port}"
    list_origins(own_wallet.api, origin)
    own_wallet.site.casino.base_url = site.url
    player = own_wallet.player(balance=5000)
    player.post("/api/fairness/seeds", client_seed="chosen")
    next_coup(player, "player")

    tab = new_tab(site, width=420, height=760).open(f"{origin}/?player={player.id}&game=baccarat").enter_frame()
    tab.has_balance("50.00")
    tab("[data-spot=player]").click()
    tab.press("Deal")

    tab.has_balance("51.00")
    expect(tab.parent.locator("output")).to_have_text("51.00")
    assert own_wallet.balance_of(player) == 5100
    tab.parent.reload()
    tab.enter_frame().has_balance("51.00")

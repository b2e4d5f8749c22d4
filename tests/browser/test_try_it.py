import json

from playwright.sync_api import expect

from tests.support.clients import Gambler


def execute(tab, operation, body=None):
    block = tab(f".opblock[id$='-{operation}']")
    block.locator(".opblock-summary-control").click()
    if body:
        expect(block.locator("textarea")).not_to_be_empty()
        block.locator("textarea").fill(json.dumps(body))
    block.get_by_role("button", name="Execute").click()
    return json.loads(block.locator(".live-responses-table .highlight-code code").inner_text())


def test_a_bet_from_the_try_it_page(new_tab, site):
    """No other host resolves in this browser, and a breach of the page's CSP would reach its console."""
    tab = new_tab(site, width=1200, height=900).open("/docs/")

    guest = Gambler(site.url, execute(tab, "create_guest")["token"])
    card = execute(tab, "show_card")
    played = execute(tab, "bet", {"batch_id": card["batch_id"], "game_type": "HI", "bet_amount": 10_000})

    assert [past["id"] for past in guest.rounds()] == [played["round_id"]]
    assert guest.balance == 990_000 + played["reward_amount"]

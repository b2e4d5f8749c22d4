from datetime import timedelta

from django.contrib.auth.models import User
from django.utils import timezone
from playwright.sync_api import expect

from partners.models import Staff
from tests.support.backstage import config_of, play_at
from tests.support.clients import new_id
from tests.support.office import deal_a_hand


def test_an_owner_answers_the_three_questions(new_tab, site, operator, player):
    play_at(player, timezone.now() - timedelta(days=1), stake=5000)
    deal_a_hand(player, operator.player(name="Night Owl"))[1][0].play("LEAVE")
    name, password = new_id(), new_id()
    user = User.objects.create_user(name, password=password, is_staff=True)
    Staff.objects.create(user=user, partner_id=operator.id, role=Staff.Role.OWNER)
    tab = new_tab(site, width=1280, height=900).open("/admin/")
    tab("#id_username").fill(name)
    tab("#id_password").fill(password)
    tab.press("Sign in")

    expect(tab(".tiles .big").first).to_have_text("5 FUN")
    assert tab("canvas").first.evaluate("canvas => Chart.getChart(canvas).data.datasets[1].data.at(-2)") == 5

    tab("[role=search] input").fill(player.rounds()[0]["id"])
    tab.page.keyboard.press("Enter")
    expect(tab(".replay table:visible")).to_contain_text("Folded")
    tab(".replay input").first.check()
    expect(tab(".replay table:visible")).not_to_contain_text("Folded")

    tab.open(f"/admin/hilo/hiloconfig/{config_of(operator, 'hilo').pk}/change/")
    tab("#id_odds_0").fill("12")
    expect(tab(".says").first).to_contain_text("107.8431%, in the player's favour")
    tab.press("Fill in")
    expect(tab("#id_odds_0")).to_have_value("10.6175")
    tab("[name=_continue]").click()
    tab.page.get_by_text("Who changed what").click()
    expect(tab("#result_list")).to_contain_text(name)
    expect(tab("#result_list")).to_contain_text("9.7 to 1 (89.8039%) → 10.6175 to 1 (97.0000%)")


def test_someone_who_is_locked_out_can_read_why(new_tab, site):
    tab, name = new_tab(site).open("/admin/"), new_id()
    for _ in range(5):
        tab("#id_username").fill(name)
        tab("#id_password").fill("wrong")
        with tab.page.expect_navigation():
            tab.press("Sign in")

    expect(tab("body")).to_contain_text("Try again in 15 minutes")
    tab.page.get_by_role("link", name="Back to sign-in").click()
    expect(tab("#id_username")).to_be_visible()

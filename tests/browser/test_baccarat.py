from playwright.sync_api import expect

from tests.support.backstage import configure, next_coup


def stack(tab, spot):
    return expect(tab(f"[data-spot={spot}] .stack"))


def test_chips_and_a_round(hands, player):
    next_coup(player, "dragon7")
    hands.open("/baccarat/")
    for button in "5$", "Banker", "Banker", "1$", "Dragon 7", "Tie", "Undo", "Double":
        hands.press(button)
    stack(hands, "tie").to_be_empty()
    stack(hands, "banker").to_have_text("20")

    hands.press("Deal for 22")

    hands.hears("Dragon 7 · You win 102 FUN")
    hands.has_balance("1,080")
    expect(hands(".spots .winner .net")).to_have_text(["+80"])
    expect(hands("#reason")).to_contain_text("Banker draws on")
    expect(hands("#bead-plate .banker")).to_have_count(1)
    hands.press("Clear")
    stack(hands, "banker").to_be_empty()
    hands.press("Rebet")
    stack(hands, "dragon7").to_have_text("2")


def test_autobet_shows_its_profit_and_stops_when_told(hands, player):
    hands.open("/baccarat/").press("Player")
    hands.press("Autobet")
    hands.type("Number of rounds", "1,000")
    hands.press("Start autobet")
    expect(hands("#rounds")).to_contain_text("/ 1000")

    hands.press("Stop$")

    hands.sees("You stopped autobet")
    profit = (player.balance - 1_000_000) // 1000
    hands.sees(f"Rounds: {len(player.rounds())}. Profit: {str(profit).replace('-', chr(0x2212))} FUN")
    assert player.baccarat().act("NewBet")["code"] == "INVALID_NEXT_ACTION"


def test_autobet_says_why_it_will_not_start_and_why_it_stopped(tab, player):
    next_coup(player, "banker")
    tab.open("/baccarat/").type("Chip value", "600")
    tab.press("Player")
    tab.press("Autobet")
    tab.type("Stop on loss of", "599")
    tab.press("Start autobet")
    expect(tab("#stopOnLoss-refusal")).to_contain_text("at least the first bet, 600 FUN")

    tab.type("Stop on loss of", "")
    tab.press("Start autobet")

    tab.sees("the next bet is more than your balance")


def test_an_autobet_that_was_left_running_waits_to_be_resumed(tab, player):
    player.baccarat().play("Autobet", tieBetAmount=1, autobetMax=2)

    tab.open("/baccarat/").sees("1 / 2")
    assert len(player.rounds()) == 1
    tab.press("Resume")

    tab.sees("Autobet played all its rounds")


def test_stop_works_while_the_line_is_down(tab, player):
    tab.open("/baccarat/").press("Tie")
    tab.press("Autobet")
    tab.type("Number of rounds", "")
    # The line goes down between two rounds: as the first is told.
    tab.page.evaluate("""new MutationObserver((changes, observer) => {
        observer.disconnect();
        window.RealSocket = WebSocket;
        window.WebSocket = class { constructor() { setTimeout(() => this.onclose?.()); } close() {} };
        dispatchEvent(new Event("offline"));
    }).observe(document.querySelector("#announcer"), { childList: true })""")
    tab.press("Start autobet")
    expect(tab("#offline")).to_contain_text("Connection lost")
    tab.page.wait_for_timeout(400)  # long enough for the next round to come due
    tab.press("Stop$")
    tab.sees("Stopping…")

    tab.page.evaluate("void (window.WebSocket = RealSocket)")

    tab.sees("You stopped autobet")
    assert len(player.rounds()) == 1


def test_a_bet_whose_reply_is_lost_is_sent_again_under_the_same_id(tab, player):
    tab.page.add_init_script("""
        window.bets = [];
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (text) {
          send.call(this, text);
          if (text.includes('"Bet"') && bets.push(text) === 1) this.onmessage = () => this.close();
        };""")
    tab.open("/baccarat/").press("Banker")

    tab.press("Deal")

    tab.hears("Banker has")
    first, again = tab.page.evaluate("bets")
    assert (again, len(player.rounds())) == (first, 1)


def test_new_odds_reach_the_spots(tab, operator):
    expect(tab.open("/baccarat/").button("Deal")).to_be_enabled()

    configure(operator, "baccarat", odds={"player": "1", "banker": "1", "tie": "7.5", "dragon7": "40", "panda": "25"})

    expect(tab.button("Tie")).to_contain_text("7.5:1")


def road(tab, function, results, *more):
    names = [{"P": "player", "B": "banker", "T": "tie"}[letter] for letter in results]
    script = f"async (args) => (await import('/static/baccarat/roads.js')).{function}(...args)"
    return tab.page.evaluate(script, [names, *more])


def places(cells):
    return [(cell["column"], cell["row"]) for cell in cells]


def test_the_roads(tab):
    assert places(road(tab, "beadPlate", "PBTPBTPB"))[5:] == [(0, 5), (1, 0), (1, 1)]
    assert [cell["ties"] for cell in road(tab, "bigRoad", "TBBTTP")] == [1, 2, 0]
    dragon = places(road(tab, "bigRoad", "B" * 8 + "P" * 7 + "B"))
    assert dragon[5:8] == [(0, 5), (1, 5), (2, 5)]
    assert dragon[12:] == [(1, 4), (2, 4), (3, 4), (2, 0)]

    # Streaks of 2, 2, 1, 3 and 2.
    colours = ["".join(cell["result"][0] for cell in road(tab, "derivedRoad", "BBPTPBPPPBB", k)) for k in (1, 2, 3)]
    assert colours == ["rrbbrbr", "brbbb", "rbbr"]

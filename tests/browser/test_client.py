"""The client module, as another front end uses it: imported into a page of the partner's own."""

import json
import re
import time

import pytest

from tests.support import guides
from tests.support.backstage import token_of
from tests.support.clients import ok
from tests.support.services import ROOT

DECLARED = (ROOT / "pages/static/client/casino.d.ts").read_text()


@pytest.fixture
def front_end(new_tab, site, publish):
    return new_tab(site).open(publish("<title>Front end</title>"))


@pytest.fixture
def run(front_end, site, player):
    def run(script):
        return front_end.page.evaluate(f"""async () => {{
            const client = await import("{site.env["CASINO_URL"]}/static/client/casino.js");
            const token = "{player.token}", casino = new client.Casino({{ token }});
            {script}
        }}""")

    return run


def test_the_guides_javascript_plays_all_three_games(new_tab, site, publish, player):
    blocks = guides.blocks("docs/front-ends.md", {"http://127.0.0.1:8000": site.env["CASINO_URL"]})
    script = "".join(text for language, text in blocks if language == "js")
    tab = new_tab(site)

    with tab.page.expect_console_message(lambda line: line.text == "done"):
        tab.open(publish(f'<script type="module">const token = "{player.token}";{script}console.log("done")</script>'))

    said, tab.complaints = tab.complaints, []
    coup, guess = player.rounds(game="baccarat")[0], player.rounds(game="hilo")[0]
    after_hilo = 1_000_000 - 10_000 + guess["payout"]
    assert said == [
        f"Hi-Lo: {', '.join(guess['cards'])}. {after_hilo / 1000:g} FUN",
        f"Baccarat: {coup['outcome']}. {player.balance / 1000:g} FUN",
        "Teen Patti: seat 0",
        "done",
    ]


def test_the_declarations_name_what_the_module_has(run):
    def members(*names, indent=2):
        bodies = (
            re.search(rf"\b{name}\b[\w ,]*:? {{\n(.*?)\n {{{indent - 2}}}}}", DECLARED, re.S)[1] for name in names
        )
        return set(re.findall(rf"^ {{{indent}}}(?:readonly )?(\w+)[(<:]", "\n".join(bodies), re.M)) - {"constructor"}

    found = run("""
        const names = (it) =>
            it === Object.prototype ? [] : [...Object.getOwnPropertyNames(it), ...names(Object.getPrototypeOf(it))];
        const tables = [casino.baccarat.connect(), casino.teenPatti.connect("none")];
        tables.forEach((table) => table.close());
        return [Object.keys(client), ...[casino, casino.hilo, casino.baccarat, casino.teenPatti, ...tables].map(names)];
    """)

    assert [set(names) - {"constructor"} for names in found] == [
        set(re.findall(r"^export (?:class|function) (\w+)", DECLARED, re.M)),
        members("class Casino"),
        *(members(game, indent=4) for game in ("hilo", "baccarat", "teenPatti")),
        *(members("interface GameSocket", f"interface {game}Table") for game in ("Baccarat", "TeenPatti")),
    ]


def test_only_what_is_safe_is_sent_again(front_end, run):
    bet, open_table = "casino.hilo.bet({ batch_id: 1 }, 'HI', 10n)", "casino.teenPatti.openTable({ boot: 100 })"

    def answer(route):
        sent.append((time.monotonic(), route.request.post_data))
        if len(sent) == 1 and first is None:
            return route.abort()
        return route.fulfill(status=503, json=first) if len(sent) == 1 else route.fulfill(json={})

    front_end.page.route("**/api/game/**", answer)
    for call, first, outcome in (
        (bet, {"code": "RATE_LIMITED", "retry_after_ms": 600}, "played"),
        (bet, {"code": "OUTCOME_UNKNOWN"}, "played"),
        (bet, {"code": "WALLET_UNAVAILABLE"}, "WALLET_UNAVAILABLE"),
        (open_table, {"code": "BUSY"}, "played"),
        (open_table, {"code": "OUTCOME_UNKNOWN"}, "OUTCOME_UNKNOWN"),
        (open_table, None, "OUTCOME_UNKNOWN"),
    ):
        sent = []

        assert run(f"return {call}.then(() => 'played', (refusal) => refusal.code)") == outcome
        assert [body for _, body in sent] == [sent[0][1]] * (2 if outcome == "played" else 1)
        assert sent[-1][0] - sent[0][0] >= (first or {}).get("retry_after_ms", 0) / 1000


def test_a_page_shrugs_off_a_wallet_that_is_away_until_the_player_acts(tab):
    away = {"code": "WALLET_UNAVAILABLE", "message": "The wallet is away."}
    tab.page.route(re.compile("/api/player$|/bet$"), lambda route: route.fulfill(status=503, json=away))
    tab.open("/hilo/").hears("Your card")

    with tab.page.expect_response("**/api/player"):
        tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    tab.press("Higher")

    tab.sees("The wallet is away.")
    tab.has_balance("1,000")


def test_a_lapsed_token_is_renewed_once_for_requests_and_sockets(run, operator, player):
    fresh = ok(operator.session(player.id))["token"]
    token_of(player).delete()

    assert run(f"""
        let renewals = 0;
        const renewing = new client.Casino({{ token, renewToken: async () => (renewals++, {json.dumps(fresh)}) }});
        const bet = (through) => through.baccarat.connect().bet({{ tieBetAmount: "1" }});
        const [me, coup] = await Promise.all([renewing.player(), bet(renewing), renewing.baccarat.config()]);
        const hopeless = new client.Casino({{ token, renewToken: client.randomId }});
        const refused = [casino.player(), bet(casino), hopeless.player(), bet(hopeless)];
        const codes = refused.map((call) => call.catch((no) => no.code));
        return [renewals, me.currency, coup.totalBetAmount, ...new Set(await Promise.all(codes))];
    """) == [1, "FUN", "1", "AUTHENTICATION_FAILED"]

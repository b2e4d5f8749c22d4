"""What a bet costs when its player has set all six limits, and when a partner keeps the money."""

import functools
import json
from dataclasses import replace
from itertools import product

from benchmarks import load
from benchmarks.client import Http, Player, new_player
from benchmarks.race import LOADS, parser_for, race
from benchmarks.servers import Bench, casino
from examples.partner import operator_site
from tests.support.clients import Operator
from tests.support.services import free_port, manage
from tests.support.wallets import OwnWallet


async def limited(partner: Http) -> Player:
    player = await load.funded(partner)
    http = Http(partner.port, player.token)
    for measure, period in product(["loss", "stake"], ["day", "week", "month"]):
        await http.ok("POST", "/api/player/limits", {"measure": measure, "period": period, "amount": load.FUNDS})
    http.close()
    return player


async def seamless(own_wallet: OwnWallet, partner: Http) -> Player:
    player = await new_player(partner, 0)
    own_wallet.wallet.open_account(player.id, load.FUNDS)
    return replace(player, expected_balance=load.FUNDS)


def main() -> None:
    options = parser_for(__doc__).parse_args()
    operator_site.CURRENCY = "FUN"  # which the loads count in
    for embedded in True, False:
        print("Embedded" if embedded else "PostgreSQL", flush=True)
        with Bench() as bench:
            plain, port = bench.enter_context(casino(env := bench.new_env(embedded=embedded))), free_port()
            arguments = "Seamless", "--currency", "FUN", "--wallet-url", f"http://127.0.0.1:{port}/wallet"
            made = json.loads(manage("create_partner", *arguments, env=env).stdout)
            api = Operator(f"http://127.0.0.1:{plain.port}", made["api_key"], made["partner_id"], "FUN")
            own_wallet = bench.enter_context(OwnWallet(api, port, made["wallet_secret"]))
            runners = {
                "plain": plain,
                "limited": replace(plain, enrol=limited),
                "seamless": replace(plain, api_key=api.token, enrol=functools.partial(seamless, own_wallet)),
            }
            for game in options.game or ["baccarat"]:
                for clients in LOADS[game]:
                    race(game, clients, runners, options.seconds, options.runs)


if __name__ == "__main__":
    main()

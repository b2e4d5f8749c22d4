"""A partner's players. Each plays Hi-Lo and Baccarat at once, some at a table too, and notes every reply."""

import asyncio
import time
import uuid
from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal

from tests.soak.lines import Broken, HttpLine, SocketLine

FUNDS = 10**9
SEATS = 3
PAUSE_SECONDS = 0.06


@dataclass
class Gambler:
    id: str
    token: str
    rounds: dict = field(default_factory=dict)  # the stake and the payout, by id
    transfers: dict = field(default_factory=dict)
    bought_in: int = 0


class Crowd:
    def __init__(self, port, key, currency, luck, own_wallet=None):
        self.port, self.key, self.currency, self.luck, self.own_wallet = port, key, currency, luck, own_wallet
        self.unit = 100 if currency == "USD" else 1000
        self.gamblers, self.lines, self.refusals = [], [], Counter()
        self.last_played = dict.fromkeys(["hilo", "baccarat", "teenpatti"], 0)
        self.playing, self.table_moves = True, 0

    def line(self, kind, *address):
        self.lines.append(kind(self.port, *address))
        return self.lines[-1]

    async def gather(self, count, tables):
        """Gives everything that they will do."""
        partner = self.line(HttpLine, self.key)
        for _ in range(count):
            player = uuid.uuid4().hex
            session = await partner.ask("POST", "/api/partner/sessions", {"player": player, "currency": self.currency})
            self.gamblers.append(gambler := Gambler(player, session["token"]))
            if self.own_wallet:
                self.own_wallet.wallet.open_account(player, FUNDS)
            else:
                await self.transfer(partner, gambler, "deposits", FUNDS)
        work = [play(gambler) for gambler in self.gamblers for play in (self.hilo, self.baccarat)]
        for number in range(tables):
            seated = self.gamblers[number * SEATS :][:SEATS]
            table = await self.table_for(seated[0], number)
            work += [self.teenpatti(gambler, table) for gambler in seated]
        return work if self.own_wallet else [*work, self.cashier(partner)]

    async def table_for(self, host, number):
        line, path = self.line(HttpLine, host.token), "/api/game/teen_patti/tables"
        if self.own_wallet:
            return [table for table in (await line.ask("GET", path))["results"] if table["boot"] == 100][number]["id"]
        return (await line.ask("POST", path, {"boot": 100, "pause_seconds": 0, "turn_seconds": 2}))["id"]

    async def goes_on(self):
        await asyncio.sleep(self.luck.uniform(0, 2 * PAUSE_SECONDS))
        return self.playing

    def was_played(self, game, reply, *fair_refusals):
        if code := reply.get("code"):
            if code not in fair_refusals and not (self.own_wallet and code == "WALLET_UNAVAILABLE"):
                raise Broken(f"A move at {game} was refused: {reply}")
            self.refusals[code] += 1
        else:
            self.last_played[game] = time.monotonic()
        return not code

    async def hilo(self, gambler):
        line = self.line(HttpLine, gambler.token)
        while await self.goes_on():
            batch = await line.ask("POST", "/api/game/hi_lo/gen")
            stake, guess = self.luck.randint(100, 5000), self.luck.choice(["HI", "LO"])
            bet = {"batch_id": batch["batch_id"], "game_type": guess, "bet_amount": stake}
            if self.was_played("hilo", reply := await line.ask("POST", "/api/game/hi_lo/bet", bet)):
                gambler.rounds[reply["round_id"]] = stake, reply["reward_amount"]

    async def baccarat(self, gambler):
        line = self.line(SocketLine, gambler.token)
        while await self.goes_on():
            spot, stake = self.luck.choice(["player", "banker", "tie"]), self.luck.randint(1, 5)
            reply = await line.send("RoundAction", gameId="og-baccarat", action="Bet", data={f"{spot}BetAmount": stake})
            if self.was_played("baccarat", reply):
                gambler.rounds[reply["roundId"]] = (
                    stake * self.unit,
                    int(Decimal(reply["data"]["totalPayout"]) * self.unit),
                )

    async def teenpatti(self, gambler, table):
        line = self.line(SocketLine, gambler.token, f"/v1/ws/teenpatti/{table}")
        while True:
            playing, view = await self.goes_on(), (await line.send("RoundState"))["data"]
            if view["you"] is None and not playing:
                return
            if move := self.table_move(view) if playing else ("LEAVE", {}):
                reply = await line.send("RoundAction", action=move[0], data=move[1])
                if self.was_played("teenpatti", reply, "STALE_TURN", "NOT_YOUR_TURN", "INVALID_NEXT_ACTION"):
                    self.table_moves += 1
                    gambler.bought_in += move[1].get("buyIn", 0) * self.unit

    def table_move(self, view):
        if view["you"] is None:
            return "JOIN", {"buyIn": 20}
        if self.luck.random() < 0.01:
            return "LEAVE", {}
        if view["toAct"] != view["you"]:
            return None
        action = self.luck.choice(view["nextActions"])
        return action, {"turn": view["turn"], **({"amount": view["raise"]["min"]} if action == "RAISE" else {})}

    async def cashier(self, partner):
        while await self.goes_on():
            kind = self.luck.choice(["deposits", "withdrawals"])
            await self.transfer(partner, self.luck.choice(self.gamblers), kind, self.luck.randint(1, 9999))

    async def transfer(self, partner, gambler, kind, amount):
        order = {"id": uuid.uuid4().hex, "player": gambler.id, "amount": amount}
        assert "code" not in (reply := await partner.ask("POST", f"/api/partner/{kind}", order)), reply
        gambler.transfers[order["id"]] = amount if kind == "deposits" else -amount

    @property
    def rounds(self):
        return sum(len(gambler.rounds) for gambler in self.gamblers)

"""What the players were told, against the ledger, the balances and the partner's own books."""

import asyncio
from collections import Counter, defaultdict

from tests.soak.crowd import FUNDS
from tests.soak.lines import HttpLine

OWED_SECONDS = 90


async def disagreements(crowd):
    partner, found = crowd.line(HttpLine, crowd.key), []
    entries = await ledger(partner)
    moved, rounds, transfers = Counter(), defaultdict(lambda: [0, 0]), {}
    for entry in entries:
        moved[entry["player"], entry["kind"]] += entry["amount"]
        if entry["round_id"]:
            rounds[entry["round_id"]][entry["kind"] == "reward"] += abs(entry["amount"])
        elif entry["transfer_id"]:
            transfers[entry["transfer_id"]] = entry["amount"]

    told = {pk: list(result) for gambler in crowd.gamblers for pk, result in gambler.rounds.items()}
    found += differences("Round", told, rounds)
    if crowd.own_wallet:
        found += await against_the_wallet(crowd.own_wallet, transfers)
    else:
        found += differences("Transfer", {k: v for g in crowd.gamblers for k, v in g.transfers.items()}, transfers)
    if stranded := -sum(amount for (_, kind), amount in moved.items() if kind in ("buy_in", "cash_out")):
        found.append(f"{stranded} in chips did not come back from the tables.")
    for gambler in crowd.gamblers:
        if -moved[gambler.id, "buy_in"] != gambler.bought_in:
            found.append(f"{gambler.id} bought in for {gambler.bought_in}, not {-moved[gambler.id, 'buy_in']}.")
        due = FUNDS if crowd.own_wallet else sum(gambler.transfers.values())
        due += sum(payout - stake for stake, payout in gambler.rounds.values())
        due += moved[gambler.id, "cash_out"] - gambler.bought_in
        if (balance := (await partner.ask("GET", f"/api/partner/balance?player={gambler.id}"))["balance"]) != due:
            found.append(f"{gambler.id} has {balance}, and the replies add up to {due}.")
    return found


async def ledger(partner):
    entries = []
    while page := (await partner.ask("GET", f"/api/partner/entries?after={len(entries)}"))["results"]:
        entries += page
    return entries


def differences(what, told, booked):
    return [
        f"{what} {pk}: the other side has {told.get(pk)}, and the ledger {booked.get(pk)}."
        for pk in told.keys() | booked.keys()
        if told.get(pk) != booked.get(pk)
    ]


async def against_the_wallet(own_wallet, transfers):
    for _ in range(10 * OWED_SECONDS):
        if not own_wallet.open_debits:
            break
        await asyncio.sleep(0.1)
    else:
        return [f"{own_wallet.open_debits} debits were never closed."]
    played = "kind != 'rollback' AND id NOT IN (SELECT debit_id FROM calls WHERE kind = 'rollback')"
    with own_wallet.wallet.lock:
        theirs = dict(own_wallet.wallet.database.execute(f"SELECT id, -moved FROM calls WHERE moved AND {played}"))
    ways = defaultdict(set)
    for kind, call in own_wallet.calls:
        if "debit_id" in call:
            ways[call["debit_id"]].add((kind, call["id"], call["amount"]))
    twice = [f"Debit {pk} was closed in two ways: {closings}." for pk, closings in ways.items() if len(closings) > 1]
    return twice + differences("Call", theirs, transfers)

"""The way in for every move, whichever kind of wallet it is played from."""

from typing import TypeVar

from wallet.accounts import Account
from wallet.moves import Look, Move, Owing, enqueue
from wallet.seamless.funding import pay_out, play_on_a_debit, up_to_date
from wallet.seamless.ledger import DebitWanted

Result = TypeVar("Result")


async def submit(token_digest: str, move: Move[Result]) -> Result:
    """The result, once it is on disk."""
    try:
        outcome = await enqueue(token_digest, move)
    except DebitWanted as wanted:
        outcome = await play_on_a_debit(token_digest, move, wanted.account)
    result: Result = await pay_out(outcome) if type(outcome) is Owing else outcome
    return result


async def look(token_digest: str) -> Account:
    return await up_to_date(await submit(token_digest, Look()))

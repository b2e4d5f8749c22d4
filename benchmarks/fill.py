"""Play rounds straight through the wallet, with no server, to fill the database that the environment names."""

import functools
import os
import random
import sys
import uuid
from datetime import timedelta

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "casino.settings"
django.setup()

from django.contrib.auth.models import User
from django.utils import timezone

from baccarat import play as baccarat
from baccarat.rules.bets import Spot
from baccarat.serializers import render_update
from backoffice.tasks import keep_totals
from casino.installation import install
from core.amounts import Denomination
from core.batcher import MAX_BATCH, commit
from core.refusals import Refusal
from core.threads import WRITER
from hilo import play as hilo
from hilo.rules import Guess
from partners.models import ApiKey, Currency, Staff, Token
from partners.models.credentials import digest_of
from partners.onboarding import create_partner
from sockets.repeats import Once
from wallet import moves
from wallet.books import Books
from wallet.moves import Move, play_all
from wallet.players import admit
from wallet.transfers import transfer

PLAYERS = 1024
PASSWORD = "only-for-a-benchmark"


def play(digests: list[str], asked: list[Move[object]]) -> list[object]:
    results = commit(play_all, list(zip(digests, asked, strict=True)))
    for refusal in (result for result in results if isinstance(result, Refusal)):
        raise refusal
    return results


def baccarat_bet() -> Move[str]:
    event, bet = str(uuid.uuid4()), baccarat.Bet({random.choice(list(Spot)): 1000})
    return Once(
        event, "0" * 32, bet, lambda update: render_update(update, "RoundUpdate", event, "Bet", Denomination("FUN", 3))
    )


def fill(rounds: int) -> None:
    """Half are Hi-Lo and half Baccarat. They span 30 days. Prints a key, a token and the staff's password."""
    install()
    partner, tokens = create_partner("Filled", [Currency.objects.get(pk="FUN")]), []
    for number in range(PLAYERS):
        player = admit(partner, str(number), "FUN")
        transfer(player, str(number), 10**12, clock=lambda: timezone.now() - timedelta(days=31))
        token = Token.of(player)
        token.idle_seconds = 86_400
        tokens.append(token.issue())
    digests = [digest_of(token) for token in tokens]
    batches, end = -(-rounds // (2 * MAX_BATCH)), timezone.now()
    for batch in range(batches):
        now = end - timedelta(days=30) * (1 - batch / batches)
        moves.Books = functools.partial(Books, lambda now=now: now)
        first = batch // 16 * MAX_BATCH % PLAYERS  # Players come in sittings of 32 rounds.
        playing = digests[first : first + MAX_BATCH]
        shown = play(playing, [hilo.ShowCard()] * MAX_BATCH)
        play(playing, [hilo.Bet(card.batch.id, random.choice(list(Guess)), 1000) for card in shown])
        play(playing, [baccarat_bet() for _ in playing])
        keep_totals()
    owner = User.objects.create_user("owner", password=PASSWORD, is_staff=True)
    Staff.objects.create(user=owner, partner=partner, role=Staff.Role.OWNER)
    User.objects.create_superuser("superuser", password=PASSWORD)
    print(ApiKey(partner=partner).issue(), tokens[0], PASSWORD)


WRITER.submit(fill, int(sys.argv[1])).result()

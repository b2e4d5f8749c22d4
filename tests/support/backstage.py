"""What a test does behind the running server's back, through the database that they share."""

from contextlib import contextmanager
from itertools import count

from django.contrib.auth.models import User
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from baccarat.play import Bet
from baccarat.rules import coup
from baccarat.rules.bets import Spot
from cards.dealing import Dealer, Seeds
from hilo import rules as hilo
from partners.models import Partner, Staff, Token
from partners.models.configs import config_models
from partners.models.credentials import digest_of
from teenpatti.models import Table
from tests.support.clients import new_id
from wallet.books import open_books
from wallet.models import Wallet


def token_of(player):
    return Token.objects.filter(digest=digest_of(player.token))


def wallet_of(player):
    return Wallet.objects.get(player=token_of(player).get().player_id)


def config_of(operator, game):
    return config_models()[game].objects.get(partner=operator.id, currency=operator.currency)


def configure(operator, game, **terms):
    config = config_of(operator, game)
    for name, value in terms.items():
        setattr(config, name, value)
    config.save()
    return config


def list_origins(operator, *origins):
    partner = Partner.objects.get(pk=operator.id)
    partner.origins = list(origins)
    partner.save()
    return origins


def skip_to(player, wanted):
    """Pass over the player's nonces until the next deal is one that `wanted` likes."""
    wallet = wallet_of(player)
    pair = wallet.seed_pair
    wallet.nonce = next(n for n in count(wallet.nonce) if wanted(Seeds(pair.server_seed, pair.client_seed, n)))
    wallet.save(update_fields=["nonce"])


def next_hilo(player, first, second):
    """Make the next two cards have these faces."""
    skip_to(player, lambda seeds: [card[1] for card in hilo.deal(seeds)] == [first, second])


def next_coup(player, outcome):
    skip_to(player, lambda seeds: coup.deal(Dealer(seeds).pick).outcome.value == outcome)


def lose_next(player):
    """Make the next HI lose."""
    next_hilo(player, "Q", "2")


def play_at(player, time, stake, outcome="banker"):
    """A Baccarat bet on Player, as if it had been made then. Left to itself, it loses."""
    next_coup(player, outcome)
    player_id = wallet_of(player).pk
    with open_books(lambda: time) as books:
        Bet({Spot.PLAYER: stake}).play(books, books.lock([player_id])[player_id])


def set_partner(operator, **settings):
    partner = Partner.objects.get(pk=operator.id)
    for name, value in settings.items():
        setattr(partner, name, value)
    partner.save()


def run_out_the_clock(table):
    """Bring the table's next deadline forward to now."""
    Table.objects.filter(pk=table).update(wake_at=timezone.now())


@contextmanager
def undone():
    """What the test breaks inside is never committed. Nor does it see other tests' tables move on meanwhile."""
    with transaction.atomic():
        if connection.vendor == "postgresql":
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        yield
        transaction.set_rollback(True)


def signed_in(partner_id=None, role=Staff.Role.OWNER):
    """A client of the admin: that partner's staff, or else a superuser."""
    user = User.objects.create(username=new_id(), is_staff=True, is_superuser=partner_id is None)
    if partner_id:
        Staff.objects.create(user=user, partner_id=partner_id, role=role)
    client = Client(SERVER_NAME="localhost")
    client.force_login(user)
    return client

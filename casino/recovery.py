"""Makes an old copy of the database fit to serve. The world has moved on since it was made."""

from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.db.models import Max

from casino.backups import take_the_mark_off
from core.games import GAMES
from core.transactions import committing
from partners.models import Launch, Partner
from wallet.audit import first_fault
from wallet.models import Debit, Entry
from wallet.seamless.holding import holding_open_debits
from wallet.seeds import abandon_all_seeds


def recover() -> str:
    """All of it or none. Gives what the operator must know."""
    call_command("migrate", verbosity=0)
    with committing():
        with holding_open_debits():
            for game in GAMES.values():
                game.after_restore()
        abandon_all_seeds()
        Launch.objects.all().delete()  # They may have been spent since,
        Session.objects.all().delete()  # and staff may have been signed out.
        if fault := first_fault():
            raise CommandError(f"Nothing was restored, because the books are not right. {fault}")
    take_the_mark_off()
    lines = ["Every seed is retired, every table is cashed out, and the books are right."]
    for partner in Partner.objects.filter(is_house=False):
        last = Entry.objects.filter(partner=partner).aggregate(last=Max("position", default=0))["last"]
        lines.append(f"{partner} must read its feed again from after={last}: later ids will be given out anew.")
        if held := Debit.held_for(partner.pk).count():
            lines.append(f"{partner} has wallet calls held for you to decide, under “Wallet calls owed”: {held}.")
    lines.append("Before players return, redo every exclusion, block, limit, revocation and erasure made since.")
    return "\n".join(lines)

import asyncio
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db.models import Q

from core.quoted import as_number
from partners.models import Partner
from wallet.seamless.calls import Payer
from wallet.seamless.checking import CannotGoOn, Trial
from wallet.seamless.lines import hang_up


class Command(BaseCommand):
    help = "Try a partner's wallet with repeats, an overdraft, an early rollback and a wrong signature."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("partner", help="its name or its id")
        parser.add_argument("--player", required=True, help="the partner's id of a test player who is not playing")
        parser.add_argument("--currency", help="the player's, if they are new here and the partner has several")

    def handle(self, *, partner: str, player: str, currency: str | None, **options: Any) -> None:
        partners = Partner.objects.filter(Q(name__iexact=partner.strip()) | Q(pk__in=as_number(partner)))
        if len(partners) != 1:
            raise CommandError(f"{len(partners)} partners go by “{partner}”. Give the name or the id of one.")
        if not partners[0].wallet_url:
            raise CommandError(f"{partners[0]} has no wallet URL.")
        known = partners[0].players.filter(external_id=player).values_list("currency", flat=True)
        codes = [currency.strip().upper()] if currency else known or partners[0].currencies.values_list("pk", flat=True)
        if len(codes) != 1:
            raise CommandError(f"Give --currency: one of {', '.join(codes)}.")
        try:
            wrong = asyncio.run(self._try(Payer(partners[0], player, codes[0])))
        except CannotGoOn as problem:
            raise CommandError(problem) from None
        if wrong:
            raise CommandError(f"The wallet got {wrong} wrong.")
        self.stdout.write("The wallet got everything right.")

    async def _try(self, payer: Payer) -> int:
        wrong = 0
        try:
            async for call, problem in Trial(payer).run():
                self.stdout.write(f"WRONG  {call}. {problem}" if problem else f"ok     {call}")
                wrong += bool(problem)
        finally:
            await hang_up()
        return wrong

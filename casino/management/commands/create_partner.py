import json
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import transaction

from casino.installation import install
from partners.models import ApiKey, Currency
from partners.onboarding import create_partner
from partners.origins import parse_origins


class Command(BaseCommand):
    help = "Make a partner with default configs for every game, and print its id and API key as JSON."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--currency", required=True, action="append", help="such as USD; may be given again")
        parser.add_argument("--wallet-url", default="", help="if the partner keeps its players' money itself")
        parser.add_argument(
            "--origin", action="append", default=[], help="a site that may frame the games and call the API; repeatable"
        )

    def handle(self, *, name: str, currency: list[str], origin: list[str], wallet_url: str, **options: Any) -> None:
        install()
        known, codes = Currency.objects.in_bulk(), {code.strip().upper() for code in currency}
        if unknown := codes - known.keys():
            raise CommandError(
                f"There is no currency {min(unknown)}. There are {', '.join(known)}; the admin can add more."
            )
        try:
            origins = parse_origins(origin)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None
        try:
            with transaction.atomic():
                partner = create_partner(
                    name.strip(), [known[code] for code in codes], origins=origins, wallet_url=wallet_url.strip()
                )
                key = ApiKey(partner=partner).issue()
        except ValidationError as error:
            raise CommandError(
                " ".join(
                    f"The {field.replace('_', ' ')} cannot be used. {' '.join(why)}"
                    for field, why in error.message_dict.items()
                )
            ) from None
        secret = {"wallet_secret": partner.wallet_secret} if partner.wallet_url else {}
        self.stdout.write(json.dumps({"partner_id": partner.pk, "api_key": key} | secret))

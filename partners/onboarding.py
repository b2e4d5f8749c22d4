"""Opening a partner for business."""

from collections.abc import Iterable

from django.db import transaction

from partners.models import Currency, Partner
from partners.models.configs import add_missing_configs


@transaction.atomic
def create_partner(
    name: str,
    currencies: Iterable[Currency],
    *,
    is_house: bool = False,
    origins: Iterable[str] = (),
    wallet_url: str = "",
) -> Partner:
    partner = Partner(name=name, is_house=is_house, origins=list(origins), wallet_url=wallet_url)
    partner.full_clean()
    partner.save()
    partner.currencies.set(currencies)
    add_missing_configs(partner)
    return partner

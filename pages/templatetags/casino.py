from typing import Any

from django import template
from django.utils.translation import gettext, gettext_lazy

from cards import deck
from core.translation import translate
from partners.models import Currency
from wallet.accounts import Account

register = template.Library()
register.filter("translated", translate)

SUIT_NAMES = {
    "D": gettext_lazy("diamonds"),
    "H": gettext_lazy("hearts"),
    "S": gettext_lazy("spades"),
    "C": gettext_lazy("clubs"),
}
FACE_NAMES = {
    "A": gettext_lazy("Ace"),
    "K": gettext_lazy("King"),
    "Q": gettext_lazy("Queen"),
    "J": gettext_lazy("Jack"),
}


@register.filter
def money(amount: int, holder: Account | Currency) -> str:
    return holder.money.show(amount)


@register.filter
def figure(amount: int, holder: Account | Currency) -> str:
    """An amount without its currency."""
    return holder.money.show(amount).split()[0].replace("-", "\N{MINUS SIGN}")


@register.inclusion_tag("pages/card.html")
def card(code: deck.Card) -> dict[str, Any]:
    suit, face = deck.suit(code), deck.face(code)
    index = face.replace("T", "10")
    name = gettext("%(face)s of %(suit)s") % {"face": FACE_NAMES.get(face, index), "suit": SUIT_NAMES[suit]}
    return {
        "suit": suit,
        "index": index,
        "name": name,
        "art": f"pages/cards/{code}.{'webp' if face in 'JQK' else 'svg'}",
    }


@register.simple_tag
def card_names() -> dict[deck.Card, str]:
    """For scripts, which then need no words of their own for cards."""
    return {code: card(code)["name"] for code in deck.DECK}

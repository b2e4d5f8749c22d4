import functools
from decimal import Decimal

from django import template
from django.template.loader import render_to_string
from django.utils.translation import get_language, gettext, gettext_lazy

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
    "T": "10",
}


@register.filter
def money(amount: int, holder: Account | Currency) -> str:
    return holder.money.show(amount)


@register.filter
def figure(amount: int, holder: Account | Currency) -> str:
    """An amount without its currency."""
    return holder.money.show(amount).split()[0].replace("-", "\N{MINUS SIGN}")


@register.filter
def aligned(amount: int, currency: Currency) -> str:
    """With all its decimals, for a column of figures."""
    return f"{Decimal(currency.money.text(amount)):,.{currency.decimals}f}"


@register.simple_tag
def card(code: deck.Card) -> str:
    return _draw(code, get_language())


@register.simple_tag
def card_names() -> dict[deck.Card, str]:
    """For scripts, which then need no words of their own for cards."""
    return _names(get_language())


@functools.cache
def _draw(code: deck.Card, language: str) -> str:
    """A page of history holds hundreds of cards."""
    face = deck.face(code)
    art = f"pages/cards/{code}.{'webp' if face in 'JQK' else 'svg'}"
    parts = {"suit": deck.suit(code), "index": face.replace("T", "10"), "name": _names(language)[code], "art": art}
    return render_to_string("pages/card.html", parts)


@functools.cache
def _names(language: str) -> dict[deck.Card, str]:
    return {
        code: gettext("%(face)s of %(suit)s")
        % {"face": FACE_NAMES.get(deck.face(code), deck.face(code)), "suit": SUIT_NAMES[deck.suit(code)]}
        for code in deck.DECK
    }

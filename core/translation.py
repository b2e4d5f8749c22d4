from contextlib import suppress

from django.conf import settings
from django.utils import translation
from django.utils.translation.trans_real import parse_accept_lang_header

from core.phrases import Phrase
from core.refusals import Refusal


def translate(text: object) -> str:
    """Into the language that is active."""
    if not isinstance(text, Phrase):
        return str(text)
    template = translation.gettext(text.template)
    return template % {name: translate(value) for name, value in text.values.items()} if text.values else template


def error_body(refusal: Refusal, accept_language: str) -> dict[str, object]:
    with translation.override(_best_language(accept_language)):
        body: dict[str, object] = {"code": refusal.code.value, "message": translate(refusal.message)}
    return body | {name: value for name in ("field", "retry_after_ms") if (value := getattr(refusal, name))}


def _best_language(accept_language: str) -> str:
    for language, _ in parse_accept_lang_header(accept_language):
        with suppress(LookupError):
            return translation.get_supported_language_variant(language)
    return settings.LANGUAGE_CODE

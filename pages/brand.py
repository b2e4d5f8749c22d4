"""A partner's colour and logo, as files of their own, since the pages allow no inline style."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.templatetags.static import static
from django.views.decorators.cache import cache_control

from partners.models import Logo, Partner

# A page names these with the partner's stamp, which changes when they do.
cached = cache_control(max_age=86_400)


@cached
def colours(request: HttpRequest, partner_id: int) -> HttpResponse:
    accent = get_object_or_404(Partner, pk=partner_id).accent
    return HttpResponse(f":root {{ --accent: {accent}; --on-accent: {ink_on(accent)}; }}\n", "text/css")


@cached
def logo(request: HttpRequest, partner_id: int) -> HttpResponse:
    if found := Logo.objects.filter(partner=partner_id).first():
        # An SVG may hold a script, which must not run as the casino if someone opens the file itself.
        policy = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox"}
        return HttpResponse(bytes(found.content), found.content_type, headers=policy)
    return redirect(static("pages/logo.svg"))


def ink_on(colour: str) -> str:
    """Black or white, whichever has more contrast with it, by the luminance that WCAG defines."""
    channels = (part / 255 for part in bytes.fromhex(colour[1:]))
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return "#000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 else "#fff"

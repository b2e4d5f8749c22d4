from django.templatetags.static import static
from django.urls import path
from django.views.generic import RedirectView
from django.views.i18n import set_language

from pages import brand, frames, words

pages = [
    path("brand/<int:partner_id>/colours.css", brand.colours, name="brand-colours"),
    path("brand/<int:partner_id>/logo", brand.logo, name="brand-logo"),
    path("favicon.ico", RedirectView.as_view(url=static("pages/logo.svg"))),
    path("language/", set_language, name="language"),
    path("words/<language>.js", words.catalogue, name="words"),
    path("frame/<int:partner_id>/", frames.shell, name="frame"),
]

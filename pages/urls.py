from django.templatetags.static import static
from django.urls import path
from django.views.decorators.cache import cache_control
from django.views.generic import RedirectView
from django.views.i18n import JavaScriptCatalog, set_language

from pages import brand

pages = [
    path("brand/<int:partner_id>/colours.css", brand.colours, name="brand-colours"),
    path("brand/<int:partner_id>/logo", brand.logo, name="brand-logo"),
    path("favicon.ico", RedirectView.as_view(url=static("pages/logo.svg"))),
    path("language/", set_language, name="language"),
    path(
        "words.js",
        cache_control(private=True, max_age=600)(JavaScriptCatalog.as_view(packages=["casino"])),
        name="words",
    ),
]

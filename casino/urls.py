"""Three lists of addresses: pages, the API and sockets. Each game adds its own to each."""

from importlib import import_module

from django.contrib import admin
from django.urls import path

import lobby.urls
import pages.urls
import reference.urls
import wallet.urls
from casino.health import HealthView
from core.games import GAMES
from fairness.api import VerifyView

_games = [import_module(f"{game.package}.urls") for game in GAMES.values()]

urlpatterns = [
    path("admin/", admin.site.urls),
    *pages.urls.pages,
    *lobby.urls.pages,
    *reference.urls.pages,
    *(page for game in _games for page in game.pages),
]
api = [
    *(endpoint for game in _games for endpoint in game.api),
    *wallet.urls.api,
    path("api/fairness/verify", VerifyView.as_view()),
    path("healthz", HealthView.as_view()),
    *reference.urls.api,
]
sockets = [socket for game in _games for socket in game.sockets]
handler404 = "lobby.views.not_found"
handler400 = "lobby.views.bad_request"

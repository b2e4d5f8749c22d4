from django.urls import URLPattern, path

from hilo.api import BetView, ConfigView, GenView
from hilo.views import table

pages = [path("hilo/", table, name="hilo")]
api = [
    path("api/game/hi_lo/gen", GenView.as_view()),
    path("api/game/hi_lo/bet", BetView.as_view()),
    path("api/game/hi_lo/config", ConfigView.as_view()),
]
sockets: list[URLPattern] = []

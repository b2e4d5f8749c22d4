from django.urls import path

from baccarat.api import ConfigView
from baccarat.consumers import BaccaratConsumer
from baccarat.views import table

pages = [path("baccarat/", table, name="baccarat")]
api = [path("v1/games/configs", ConfigView.as_view())]
sockets = [BaccaratConsumer.at("v1/ws")]

from django.urls import path

from teenpatti import api as endpoints
from teenpatti import views
from teenpatti.consumers import TeenPattiConsumer

pages = [
    path("teenpatti/", views.table_list, name="teenpatti"),
    path("teenpatti/live/", views.live_tables, name="teenpatti-live"),
    path("teenpatti/<table_id>/", views.table, name="teenpatti-table"),
]
api = [
    path("api/game/teen_patti/tables", endpoints.TablesView.as_view()),
    path("api/game/teen_patti/quick_join", endpoints.QuickJoinView.as_view()),
    path("api/game/teen_patti/hands/<hand_id>", endpoints.HandView.as_view()),
    path("api/game/teen_patti/hands/<hand_id>/replay", endpoints.ReplayView.as_view()),
]
sockets = [TeenPattiConsumer.at("v1/ws/teenpatti/<table_id>")]

from django.urls import path

from lobby import entrance, limits, views

pages = [
    path("", views.lobby, name="lobby"),
    path("play/", entrance.play, name="play"),
    path("launch", entrance.launch, name="launch"),
    path("sign-in/", entrance.sign_in, name="sign-in"),
    path("sign-out/", entrance.sign_out, name="sign-out"),
    path("account/", entrance.account, name="account"),
    path("limits/", limits.limits, name="limits"),
    path("history/", views.history, name="history"),
    path("fairness/", views.fairness, name="fairness"),
    path("rules/<key>/", views.rules, name="rules"),
]

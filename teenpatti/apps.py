from django.apps import AppConfig


class TeenPattiApp(AppConfig):
    name = "teenpatti"
    verbose_name = "Teen Patti"

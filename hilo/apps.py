from django.apps import AppConfig


class HiLoApp(AppConfig):
    name = "hilo"
    verbose_name = "Hi-Lo"

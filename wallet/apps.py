from django.apps import AppConfig


class WalletApp(AppConfig):
    name = "wallet"
    verbose_name = "Books"

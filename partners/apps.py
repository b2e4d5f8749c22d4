from django.apps import AppConfig


class PartnersApp(AppConfig):
    name = "partners"

    def ready(self) -> None:
        """Say what the change log follows. It must never hold a secret, or anything that names a player."""
        from auditlog.registry import auditlog

        from partners.models import ApiKey, Currency, Partner
        from partners.models.configs import config_models

        auditlog.register(Partner, exclude_fields=["id", "config_stamp", "wallet_secret", "created_at"])
        auditlog.register(ApiKey, include_fields=["created_at", "revoked_at"])
        auditlog.register(Currency)
        for config in config_models().values():
            auditlog.register(config, exclude_fields=["id", "partner", "currency", "ctime", "mtime"])

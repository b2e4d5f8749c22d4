"""The change log: who, when, before and after."""

from typing import Any, ClassVar

from auditlog.models import AbstractLogEntry, LogEntryManager
from django.db import models

from partners.models.partners import Partner


def partner_id_of(row: object) -> int | None:
    if isinstance(row, Partner):
        return row.pk
    return getattr(getattr(row, "staff", row), "partner_id", None)


class ChangeManager(LogEntryManager):
    def log_create(self, instance: models.Model, force_log: bool = False, **columns: Any) -> Any:
        return super().log_create(instance, force_log, partner_id=partner_id_of(instance), **columns)


class Change(AbstractLogEntry):
    partner = models.ForeignKey(Partner, models.PROTECT, null=True, related_name="+", db_index=False)

    objects: ClassVar[ChangeManager] = ChangeManager()

    class Meta:
        verbose_name_plural = "change log"
        indexes = (models.Index(fields=["partner", "id"], name="changes_of_partner"),)

    def __str__(self) -> str:
        return f"Change {self.pk}"

    @classmethod
    def note(cls, row: models.Model, **changes: tuple[object, object]) -> None:
        """For what is not done by saving a model that the log follows."""
        written = {name: [str(before), str(after)] for name, (before, after) in changes.items()}
        cls.objects.log_create(row, action=cls.Action.UPDATE, changes=written)

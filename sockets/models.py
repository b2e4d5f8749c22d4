from django.db import models

from core.models import AppendOnly


class Reply(AppendOnly):
    """The answer to a RoundAction that was played, kept for when the same event comes again."""

    key = models.TextField(help_text="The player's internal id and the eventId, joined by a colon.")
    fingerprint = models.CharField(max_length=32, help_text="A hash of what the request meant.")
    body = models.TextField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["key"], name="one_reply_per_event"),)

    def __str__(self) -> str:
        return self.key

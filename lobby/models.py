from django.db import models

from partners.models import Player


class Login(models.Model):
    """Lets a house player back in from any browser."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="login")
    name = models.TextField(unique=True, help_text="Folded, so that names which look alike are one name.")
    password = models.CharField(max_length=128)

    def __str__(self) -> str:
        return f"Login of player {self.pk}"

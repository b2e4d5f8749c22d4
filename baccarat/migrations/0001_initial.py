import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("partners", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Autobet",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="partners.player",
                    ),
                ),
                ("run", models.TextField(blank=True, help_text="A `Run` as JSON, or empty when none is running.")),
            ],
        ),
        migrations.CreateModel(
            name="BaccaratConfig",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("status", models.SmallIntegerField(choices=[(1, "On"), (2, "Off")], default=1)),
                ("bet_min", models.PositiveBigIntegerField(default=100, verbose_name="least bet")),
                (
                    "bet_max",
                    models.PositiveBigIntegerField(
                        default=1000000,
                        validators=[django.core.validators.MaxValueValidator(1000000000000000)],
                        verbose_name="largest bet",
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0, editable=False)),
                ("ctime", models.DateTimeField(auto_now_add=True, verbose_name="created")),
                ("mtime", models.DateTimeField(auto_now=True, verbose_name="changed")),
                (
                    "side_bet_max",
                    models.PositiveBigIntegerField(
                        blank=True,
                        help_text="On each of Tie, Dragon 7 and Panda. Leave empty for a tenth of the largest bet.",
                        null=True,
                        verbose_name="largest side bet",
                    ),
                ),
                ("odds", models.JSONField(help_text="The odds of each spot, as decimal strings.")),
                (
                    "dragon7_push",
                    models.BooleanField(
                        default=True,
                        help_text="Banker bets are returned, not paid, on a Dragon 7. Without the push, pay Banker 0.95.",
                        verbose_name="Dragon 7 push",
                    ),
                ),
                ("autobet_allowed", models.BooleanField(default=True, help_text="Some countries forbid autobet.")),
                (
                    "currency",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="partners.currency"
                    ),
                ),
                (
                    "partner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="partners.partner"
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("partner", "currency"), name="one_baccaratconfig")],
            },
        ),
    ]

from typing import Any

import django.core.validators
from django.db import migrations, models

import partners.models.partners


def make_owners(apps: Any, schema_editor: Any) -> None:
    """Staff from before there were roles could do everything."""
    apps.get_model("partners", "Staff").objects.using(schema_editor.connection.alias).update(role=3)


class Migration(migrations.Migration):
    dependencies = [
        ("partners", "0002_currencies"),
    ]

    operations = [
        migrations.AddField(
            model_name="partner",
            name="autobet_allowed",
            field=models.BooleanField(default=True, help_text="Switch this off to forbid it in every currency."),
        ),
        migrations.AddField(
            model_name="partner",
            name="least_round_ms",
            field=models.PositiveIntegerField(
                default=0,
                validators=[django.core.validators.MaxValueValidator(30000)],
                verbose_name="least time for a round",
            ),
        ),
        migrations.AddField(
            model_name="partner",
            name="origins",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="partner",
            name="time_zone",
            field=models.CharField(
                choices=partners.models.partners.time_zones,
                default="UTC",
                help_text="Days begin by it, in reports and players' limits.",
                max_length=64,
            ),
        ),
        migrations.AddField(
            model_name="partner",
            name="wallet_secret",
            field=models.CharField(blank=True, editable=False, max_length=64),
        ),
        migrations.AddField(
            model_name="partner",
            name="wallet_url",
            field=models.URLField(blank=True, max_length=512, verbose_name="wallet URL"),
        ),
        migrations.AddField(
            model_name="player",
            name="barred_as",
            field=models.CharField(blank=True, editable=False, max_length=64),
        ),
        migrations.AddField(
            model_name="player",
            name="erased_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="excluded_until",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="reminder_minutes",
            field=models.PositiveSmallIntegerField(default=60, editable=False),
        ),
        migrations.AddField(
            model_name="staff",
            name="role",
            field=models.SmallIntegerField(
                choices=[(1, "Read-only"), (2, "Support"), (3, "Owner")],
                default=1,
                help_text="Support also blocks players, corrects balances and closes tables. An owner does everything.",
            ),
        ),
        migrations.AlterField(
            model_name="player",
            name="blocked_until",
            field=models.DateTimeField(blank=True, help_text="Leave empty for no end.", null=True),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(fields=["partner", "id"], name="players_of_partner"),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(fields=["barred_as"], name="players_barred_as"),
        ),
        migrations.RunPython(make_owners, migrations.RunPython.noop),
    ]

import django.db.models.deletion
import uuid_utils.compat
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("partners", "0005_seamless"),
        ("wallet", "0002_protection_and_reports"),
    ]

    operations = [
        migrations.AddField(
            model_name="wallet",
            name="elsewhere",
            field=models.PositiveBigIntegerField(
                default=0, help_text="What the partner's own wallet was last known to hold."
            ),
        ),
        migrations.CreateModel(
            name="Debit",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid_utils.compat.uuid7, primary_key=True, serialize=False, verbose_name="debit's id"
                    ),
                ),
                ("game", models.CharField(max_length=32)),
                ("round_id", models.UUIDField(db_index=True)),
                ("table_id", models.UUIDField(null=True)),
                ("amount", models.PositiveBigIntegerField()),
                ("time", models.DateTimeField()),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("sent", "Waiting for its answer"),
                            ("refused", "Refused"),
                            ("at_table", "At a table"),
                            ("owed", "Owed"),
                            ("closed", "Closed"),
                        ],
                        default="sent",
                        max_length=8,
                    ),
                ),
                (
                    "closing",
                    models.CharField(
                        blank=True, choices=[("credit", "Credit"), ("rollback", "Rollback")], max_length=8
                    ),
                ),
                ("closing_amount", models.PositiveBigIntegerField(default=0)),
                ("due_at", models.DateTimeField(null=True, verbose_name="next try")),
                ("tries", models.PositiveIntegerField(default=0, verbose_name="failed tries")),
                ("last_answer", models.CharField(blank=True, max_length=200, verbose_name="last problem")),
                (
                    "partner",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="partners.partner",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="partners.player",
                    ),
                ),
            ],
            options={
                "verbose_name": "wallet call",
            },
        ),
        migrations.AddField(
            model_name="transfer",
            name="debit",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="transfers", to="wallet.debit"
            ),
        ),
        migrations.AddIndex(
            model_name="debit",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["partner", "due_at"], name="debits_due"
            ),
        ),
        migrations.AddIndex(
            model_name="debit",
            index=models.Index(fields=["player", "state"], name="debits_of_player"),
        ),
    ]

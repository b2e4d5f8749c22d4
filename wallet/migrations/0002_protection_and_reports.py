import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("fairness", "0002_protection_and_reports"),
        ("partners", "0003_protection_and_roles"),
        ("wallet", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Slip",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("time", models.DateTimeField()),
                ("lines", models.TextField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Stack",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("table_id", models.UUIDField()),
                ("bought", models.PositiveBigIntegerField()),
                ("cashed_out", models.PositiveBigIntegerField(default=0)),
                ("closed_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="entry",
            name="entry_names_its_cause",
        ),
        migrations.RemoveIndex(
            model_name="round",
            name="rounds_of_partner",
        ),
        migrations.AddField(
            model_name="transfer",
            name="reason",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="wallet",
            name="safeguards",
            field=models.TextField(blank=True, help_text="A `Safeguards` as JSON, or empty where there are none."),
        ),
        migrations.AlterField(
            model_name="entry",
            name="kind",
            field=models.CharField(
                choices=[
                    ("bet", "Bet"),
                    ("reward", "Reward"),
                    ("deposit", "Deposit"),
                    ("withdrawal", "Withdrawal"),
                    ("buy_in", "Buy-in"),
                    ("cash_out", "Cash-out"),
                    ("correction", "Correction"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="round",
            name="id",
            field=models.UUIDField(primary_key=True, serialize=False),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["partner", "kind", "time", "id"], name="entries_by_kind"),
        ),
        migrations.AddIndex(
            model_name="round",
            index=models.Index(fields=["partner", "game", "id"], name="rounds_of_partner"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("amount__lt", 0), ("kind", "bet"), ("round__isnull", False)),
                    models.Q(("amount__gt", 0), ("kind", "reward"), ("round__isnull", False)),
                    models.Q(("amount__gt", 0), ("kind", "deposit"), ("transfer__isnull", False)),
                    models.Q(("amount__lt", 0), ("kind", "withdrawal"), ("transfer__isnull", False)),
                    models.Q(("kind", "correction"), ("transfer__isnull", False)),
                    models.Q(("amount__lt", 0), ("kind", "buy_in"), ("table_id__isnull", False)),
                    models.Q(("amount__gt", 0), ("kind", "cash_out"), ("table_id__isnull", False)),
                    _connector="OR",
                ),
                name="entry_names_its_cause",
            ),
        ),
        migrations.AddField(
            model_name="slip",
            name="partner",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="partners.partner"
            ),
        ),
        migrations.AddField(
            model_name="stack",
            name="player",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="partners.player"
            ),
        ),
        migrations.AddIndex(
            model_name="stack",
            index=models.Index(fields=["player", "closed_at"], name="stacks_of_player"),
        ),
        migrations.AddConstraint(
            model_name="stack",
            constraint=models.UniqueConstraint(
                condition=models.Q(("closed_at", None)), fields=("table_id", "player"), name="one_open_stack"
            ),
        ),
    ]

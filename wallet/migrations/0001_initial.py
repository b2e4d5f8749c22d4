import django.db.models.deletion
import uuid_utils.compat
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("fairness", "0001_initial"),
        ("partners", "0001_initial"),
    ]

    operations = [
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
                            ("held", "Held since a restore"),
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
        migrations.CreateModel(
            name="Round",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("game", models.CharField(max_length=32)),
                ("config_version", models.PositiveIntegerField()),
                ("nonce", models.PositiveBigIntegerField()),
                ("cards", models.TextField(help_text="Those that the player saw, in dealing order.")),
                ("stake", models.PositiveBigIntegerField()),
                ("payout", models.PositiveBigIntegerField(help_text="Stake included.")),
                ("detail", models.JSONField()),
                ("time", models.DateTimeField()),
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
                        related_name="rounds",
                        to="partners.player",
                    ),
                ),
                (
                    "seed_pair",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="fairness.seedpair",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Slip",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("time", models.DateTimeField()),
                ("lines", models.TextField()),
                (
                    "partner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="partners.partner"
                    ),
                ),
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
        ),
        migrations.CreateModel(
            name="Transfer",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("external_id", models.CharField(max_length=128)),
                ("amount", models.BigIntegerField(help_text="Negative for a withdrawal.")),
                ("reason", models.TextField(blank=True)),
                (
                    "debit",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="transfers",
                        to="wallet.debit",
                    ),
                ),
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
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="partners.player"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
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
                ("amount", models.BigIntegerField(help_text="Negative where money left the balance.")),
                ("balance", models.PositiveBigIntegerField(verbose_name="balance after")),
                ("game", models.CharField(blank=True, max_length=32)),
                ("table_id", models.UUIDField(null=True, verbose_name="table")),
                ("time", models.DateTimeField()),
                ("position", models.PositiveBigIntegerField(default=0, verbose_name="id in the feed")),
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
                        related_name="entries",
                        to="partners.player",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="wallet.round",
                    ),
                ),
                (
                    "transfer",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="wallet.transfer",
                    ),
                ),
            ],
            options={
                "verbose_name": "ledger entry",
                "verbose_name_plural": "ledger",
            },
        ),
        migrations.CreateModel(
            name="Wallet",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="wallet",
                        serialize=False,
                        to="partners.player",
                    ),
                ),
                ("balance", models.BigIntegerField(default=0)),
                ("nonce", models.PositiveBigIntegerField(default=0)),
                (
                    "elsewhere",
                    models.PositiveBigIntegerField(
                        default=0, help_text="What the partner's own wallet was last known to hold."
                    ),
                ),
                (
                    "safeguards",
                    models.TextField(blank=True, help_text="A `Safeguards` as JSON, or empty where there are none."),
                ),
                (
                    "seed_pair",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="fairness.seedpair"
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="debit",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["partner", "due_at"], name="debits_due"
            ),
        ),
        migrations.AddIndex(
            model_name="debit",
            index=models.Index(condition=models.Q(("state", "held")), fields=["partner", "time"], name="debits_held"),
        ),
        migrations.AddIndex(
            model_name="debit",
            index=models.Index(fields=["player", "state"], name="debits_of_player"),
        ),
        migrations.AddIndex(
            model_name="round",
            index=models.Index(fields=["player", "game", "id"], name="rounds_of_player"),
        ),
        migrations.AddIndex(
            model_name="round",
            index=models.Index(fields=["partner", "game", "id"], name="rounds_of_partner"),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("seed_pair", "nonce", "player"), name="one_round_per_nonce"),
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
        migrations.AddConstraint(
            model_name="transfer",
            constraint=models.UniqueConstraint(fields=("partner", "external_id"), name="one_transfer_per_id"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["player", "id"], name="entries_of_player"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["partner", "position", "id"], name="entries_of_partner"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["partner", "kind", "time", "id"], name="entries_by_kind"),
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
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("transfer__isnull", False)), fields=("transfer",), name="one_entry_per_transfer"
            ),
        ),
        migrations.AddConstraint(
            model_name="wallet",
            constraint=models.CheckConstraint(
                condition=models.Q(("balance__range", (0, 1000000000000000000))), name="balance_in_range"
            ),
        ),
    ]

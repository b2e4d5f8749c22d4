import uuid

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import fairness.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("fairness", "0001_initial"),
        ("partners", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Table",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("private", models.BooleanField(default=False)),
                ("closed", models.BooleanField(default=False)),
                ("boot", models.PositiveBigIntegerField()),
                ("variant", models.CharField(max_length=16)),
                ("seats", models.PositiveSmallIntegerField(default=6)),
                ("no_limit", models.BooleanField(default=False)),
                ("bots", models.BooleanField(default=True)),
                ("turn_seconds", models.PositiveIntegerField(null=True)),
                ("pause_seconds", models.PositiveIntegerField(null=True)),
                ("reveal_after_seconds", models.PositiveIntegerField(null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("next_server_seed", models.CharField(default=fairness.models.new_server_seed, max_length=64)),
                ("saved_state", models.TextField(blank=True, help_text="JSON, or empty until somebody sits down.")),
                ("version", models.PositiveBigIntegerField(default=0)),
                (
                    "seated",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="People. A bot gives way, so it does not count."
                    ),
                ),
                ("wake_at", models.DateTimeField(db_index=True, null=True)),
                ("active_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "currency",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="partners.currency"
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
                    "seed_pair",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="fairness.seedpair",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Hand",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("number", models.PositiveBigIntegerField()),
                ("record", models.TextField(help_text="The very text that was hashed.")),
                ("record_hash", models.CharField(max_length=64)),
                ("rake", models.PositiveBigIntegerField()),
                ("ended_version", models.PositiveBigIntegerField()),
                (
                    "ended_state",
                    models.TextField(help_text="The table as the hand left it, less the hand, which can be replayed."),
                ),
                (
                    "seed_pair",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="fairness.seedpair"
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="hands",
                        to="teenpatti.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TeenPattiConfig",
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
                    "boots",
                    models.JSONField(
                        blank=True,
                        help_text="One on each line. Each that is within the bet limits gets a public table of each variant.",
                    ),
                ),
                ("variants", models.JSONField()),
                (
                    "turn_seconds",
                    models.PositiveIntegerField(
                        default=25,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(120),
                        ],
                    ),
                ),
                (
                    "pause_seconds",
                    models.PositiveIntegerField(
                        default=3,
                        help_text="Between hands.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(30),
                        ],
                    ),
                ),
                (
                    "reveal_after_seconds",
                    models.PositiveIntegerField(
                        default=86400,
                        help_text="A hand's seed gives away its folded cards, so it stays secret this long.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(31536000),
                        ],
                    ),
                ),
                (
                    "rake_percent",
                    models.DecimalField(
                        decimal_places=2,
                        default=0,
                        max_digits=4,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(50),
                        ],
                    ),
                ),
                (
                    "rake_cap",
                    models.PositiveBigIntegerField(
                        blank=True, help_text="For one hand. Leave empty for no cap.", null=True
                    ),
                ),
                (
                    "private_tables",
                    models.BooleanField(default=False, help_text="Players may open tables and share them by link."),
                ),
                (
                    "no_limit_tables",
                    models.BooleanField(
                        default=False, help_text="A private table may be one.", verbose_name="no-limit tables"
                    ),
                ),
                (
                    "bots",
                    models.BooleanField(default=False, help_text="Bots keep players company. For play money only."),
                ),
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
                "verbose_name": "Teen Patti config",
                "abstract": False,
            },
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(fields=["partner", "currency", "private"], name="tables_of_partner"),
        ),
        migrations.AddIndex(
            model_name="hand",
            index=models.Index(fields=["table", "ended_version"], name="hands_by_version"),
        ),
        migrations.AddIndex(
            model_name="hand",
            index=models.Index(fields=["record_hash"], name="hands_by_hash"),
        ),
        migrations.AddConstraint(
            model_name="hand",
            constraint=models.UniqueConstraint(fields=("table", "number"), name="one_hand_per_number"),
        ),
        migrations.AddConstraint(
            model_name="teenpatticonfig",
            constraint=models.UniqueConstraint(fields=("partner", "currency"), name="one_teenpatticonfig"),
        ),
    ]

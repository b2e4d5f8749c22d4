from typing import Any

import django.core.serializers.json
import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import partners.models.partners

DECIMALS = {"FUN": 3, "USD": 2, "EUR": 2, "INR": 2, "JPY": 0, "BTC": 8}


def add_currencies(apps: Any, schema_editor: Any) -> None:
    currencies = apps.get_model("partners", "Currency").objects.using(schema_editor.connection.alias)
    for code, decimals in DECIMALS.items():
        currencies.create(code=code, decimals=decimals, play_money=code == "FUN")


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("contenttypes", "0002_remove_content_type_name"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Currency",
            fields=[
                (
                    "code",
                    models.CharField(
                        max_length=8,
                        primary_key=True,
                        serialize=False,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A[A-Z0-9]{2,8}\\Z", "Use 2 to 8 capital letters or digits."
                            )
                        ],
                    ),
                ),
                (
                    "decimals",
                    models.PositiveSmallIntegerField(validators=[django.core.validators.MaxValueValidator(8)]),
                ),
                ("play_money", models.BooleanField(default=False)),
            ],
            options={
                "verbose_name_plural": "currencies",
                "ordering": ("code",),
            },
        ),
        migrations.CreateModel(
            name="Partner",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=64, unique=True)),
                (
                    "accent",
                    models.CharField(
                        default="#f5c451",
                        max_length=7,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A#[0-9a-fA-F]{6}\\Z", "Write the colour like #f5c451."
                            )
                        ],
                        verbose_name="accent colour",
                    ),
                ),
                ("is_house", models.BooleanField(default=False, editable=False)),
                ("guests_allowed", models.BooleanField(default=True, help_text="Whether visitors may press Play.")),
                (
                    "time_zone",
                    models.CharField(
                        choices=partners.models.partners.time_zones,
                        default="UTC",
                        help_text="Days begin by it, in reports and players' limits.",
                        max_length=64,
                    ),
                ),
                (
                    "autobet_allowed",
                    models.BooleanField(default=True, help_text="Switch this off to forbid it in every currency."),
                ),
                (
                    "least_round_ms",
                    models.PositiveIntegerField(
                        default=0,
                        validators=[django.core.validators.MaxValueValidator(30000)],
                        verbose_name="least time for a round (ms)",
                    ),
                ),
                ("origins", models.JSONField(blank=True, default=list)),
                (
                    "wallet_url",
                    models.URLField(
                        blank=True,
                        help_text="If the partner keeps its players' money itself.",
                        max_length=512,
                        validators=[partners.models.partners.check_wallet_url],
                        verbose_name="wallet URL",
                    ),
                ),
                ("wallet_secret", models.CharField(blank=True, editable=False, max_length=64)),
                (
                    "config_stamp",
                    models.CharField(default=partners.models.partners.new_stamp, editable=False, max_length=16),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "currencies",
                    models.ManyToManyField(
                        help_text="Each one gets default configs for every game.",
                        related_name="partners",
                        to="partners.currency",
                    ),
                ),
            ],
            options={
                "ordering": ("name",),
            },
        ),
        migrations.CreateModel(
            name="Logo",
            fields=[
                (
                    "partner",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="logo",
                        serialize=False,
                        to="partners.partner",
                    ),
                ),
                ("content_type", models.CharField(max_length=32)),
                ("content", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="ConfigVersion",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("game", models.CharField(max_length=32)),
                ("number", models.PositiveIntegerField()),
                ("terms", models.JSONField(encoder=django.core.serializers.json.DjangoJSONEncoder)),
                ("saved_at", models.DateTimeField(default=django.utils.timezone.now)),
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
            ],
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("object_pk", models.CharField(db_index=True, max_length=255, verbose_name="object pk")),
                ("object_id", models.BigIntegerField(blank=True, db_index=True, null=True, verbose_name="object id")),
                ("object_repr", models.TextField(verbose_name="object representation")),
                ("serialized_data", models.JSONField(null=True)),
                (
                    "action",
                    models.PositiveSmallIntegerField(
                        choices=[(0, "create"), (1, "update"), (2, "delete"), (3, "access")],
                        db_index=True,
                        verbose_name="action",
                    ),
                ),
                ("changes_text", models.TextField(blank=True, verbose_name="change message")),
                ("changes", models.JSONField(null=True, verbose_name="change message")),
                (
                    "cid",
                    models.CharField(
                        blank=True, db_index=True, max_length=255, null=True, verbose_name="Correlation ID"
                    ),
                ),
                ("remote_addr", models.GenericIPAddressField(blank=True, null=True, verbose_name="remote address")),
                ("remote_port", models.PositiveIntegerField(blank=True, null=True, verbose_name="remote port")),
                (
                    "timestamp",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now, verbose_name="timestamp"),
                ),
                ("additional_data", models.JSONField(blank=True, null=True, verbose_name="additional data")),
                ("actor_email", models.CharField(blank=True, max_length=254, null=True, verbose_name="actor email")),
                (
                    "actor",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="actor",
                    ),
                ),
                (
                    "content_type",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="contenttypes.contenttype",
                        verbose_name="content type",
                    ),
                ),
                (
                    "partner",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="partners.partner",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "change log",
            },
        ),
        migrations.CreateModel(
            name="ApiKey",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(editable=False, max_length=64, unique=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("revoked_at", models.DateTimeField(editable=False, null=True)),
                (
                    "partner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="keys", to="partners.partner"
                    ),
                ),
            ],
            options={
                "verbose_name": "API key",
            },
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("external_id", models.CharField(max_length=128, verbose_name="partner's id")),
                ("name", models.CharField(max_length=64)),
                ("blocked", models.BooleanField(default=False, help_text="A blocked player can still leave a table.")),
                ("blocked_until", models.DateTimeField(blank=True, help_text="Leave empty for no end.", null=True)),
                ("excluded_until", models.DateTimeField(editable=False, null=True)),
                ("reminder_minutes", models.PositiveSmallIntegerField(default=60, editable=False)),
                ("erased_at", models.DateTimeField(editable=False, null=True)),
                ("barred_as", models.CharField(blank=True, editable=False, max_length=64)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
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
                        related_name="players",
                        to="partners.partner",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Launch",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(editable=False, max_length=64, unique=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("game", models.CharField(blank=True, max_length=32)),
                ("return_url", models.TextField(blank=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="launches", to="partners.player"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Staff",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "role",
                    models.SmallIntegerField(
                        choices=[(1, "Read-only"), (2, "Support"), (3, "Owner")],
                        default=1,
                        help_text="Support also blocks players, corrects balances and closes tables. An owner does everything.",
                    ),
                ),
                (
                    "partner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="staff", to="partners.partner"
                    ),
                ),
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="staff", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "verbose_name": "partner's staff",
                "verbose_name_plural": "partner's staff",
            },
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(editable=False, max_length=64, unique=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("idle_seconds", models.PositiveIntegerField()),
                ("expires_at", models.DateTimeField(db_index=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="tokens", to="partners.player"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddConstraint(
            model_name="partner",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_house", True)), fields=("is_house",), name="one_house"
            ),
        ),
        migrations.AddConstraint(
            model_name="configversion",
            constraint=models.UniqueConstraint(
                fields=("partner", "game", "currency", "number"), name="one_config_version"
            ),
        ),
        migrations.AddIndex(
            model_name="change",
            index=models.Index(fields=["partner", "id"], name="changes_of_partner"),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(fields=["partner", "id"], name="players_of_partner"),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(fields=["barred_as"], name="players_barred_as"),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(fields=("partner", "external_id"), name="one_player_per_id"),
        ),
        migrations.RunPython(add_currencies, migrations.RunPython.noop),
    ]

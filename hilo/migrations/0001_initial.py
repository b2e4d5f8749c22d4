import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("fairness", "0001_initial"),
        ("partners", "0001_initial"),
        ("wallet", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="CardBatch",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("first_card", models.CharField(max_length=2)),
                ("nonce", models.PositiveBigIntegerField()),
                ("odds", models.TextField(help_text="The partner's table when the card was shown.")),
                ("status", models.SmallIntegerField(choices=[(1, "Active"), (2, "Used"), (3, "Expired")], default=1)),
                ("ctime", models.DateTimeField()),
                ("mtime", models.DateTimeField()),
                (
                    "player",
                    models.ForeignKey(
                        db_column="user_id",
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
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
            options={
                "db_table": "hi_lo_card_batch",
            },
        ),
        migrations.CreateModel(
            name="GameRecord",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("first_card", models.CharField(max_length=2)),
                ("second_card", models.CharField(max_length=2)),
                ("game_type", models.CharField(max_length=2)),
                (
                    "by_number",
                    models.BooleanField(help_text="The request gave game_type as a number, so the reply does."),
                ),
                ("bet_amount", models.PositiveBigIntegerField()),
                ("result_type", models.SmallIntegerField()),
                ("reward_amount", models.PositiveBigIntegerField()),
                ("balance", models.PositiveBigIntegerField()),
                ("status", models.SmallIntegerField(choices=[(1, "Active"), (2, "Used"), (3, "Expired")], default=1)),
                ("ctime", models.DateTimeField()),
                ("mtime", models.DateTimeField()),
                (
                    "hi_lo_batch",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="record", to="hilo.cardbatch"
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
                        db_column="user_id",
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="partners.player",
                    ),
                ),
                (
                    "round",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="hi_lo_record", to="wallet.round"
                    ),
                ),
            ],
            options={
                "db_table": "hi_lo_game_record",
            },
        ),
        migrations.CreateModel(
            name="HiLoConfig",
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
                ("odds", models.JSONField(help_text="The odds of LO on each face from 2 to Q, as decimal strings.")),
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
                "verbose_name": "Hi-Lo config",
                "db_table": "hi_lo_config",
                "abstract": False,
            },
        ),
        migrations.AddIndex(
            model_name="cardbatch",
            index=models.Index(fields=["status", "ctime"], name="batches_by_age"),
        ),
        migrations.AddConstraint(
            model_name="hiloconfig",
            constraint=models.UniqueConstraint(fields=("partner", "currency"), name="one_hiloconfig"),
        ),
    ]

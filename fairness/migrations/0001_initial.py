import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="SeedPair",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("server_seed", models.CharField(max_length=64)),
                ("server_seed_hash", models.CharField(max_length=64)),
                ("client_seed", models.TextField(blank=True)),
                ("next_server_seed", models.CharField(blank=True, max_length=64)),
                ("revealed_at", models.DateTimeField(null=True)),
                ("final_nonce", models.PositiveBigIntegerField(null=True)),
                (
                    "previous",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="fairness.seedpair"
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["server_seed_hash"], name="seed_pairs_by_hash")],
            },
        ),
    ]

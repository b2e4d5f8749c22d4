from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("fairness", "0001_initial"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="seedpair",
            index=models.Index(fields=["server_seed_hash"], name="seed_pairs_by_hash"),
        ),
    ]

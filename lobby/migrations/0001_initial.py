import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("partners", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Login",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="login",
                        serialize=False,
                        to="partners.player",
                    ),
                ),
                (
                    "name",
                    models.TextField(help_text="Folded, so that names which look alike are one name.", unique=True),
                ),
                ("password", models.CharField(max_length=128)),
            ],
        ),
    ]

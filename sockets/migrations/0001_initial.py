from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Reply",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.TextField(help_text="The player's internal id and the eventId, joined by a colon.")),
                ("fingerprint", models.CharField(help_text="A hash of what the request meant.", max_length=32)),
                ("body", models.TextField()),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("key",), name="one_reply_per_event")],
            },
        ),
    ]

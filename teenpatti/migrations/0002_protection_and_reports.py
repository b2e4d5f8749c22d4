from typing import Any

from django.db import migrations, models


def open_stacks(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    for seat in apps.get_model("teenpatti", "Sitting").objects.using(database).values("player_id", "table_id"):
        moved = (
            apps.get_model("wallet", "Entry").objects.using(database).filter(**seat).aggregate(all=models.Sum("amount"))
        )
        apps.get_model("wallet", "Stack").objects.using(database).create(**seat, bought=max(0, -moved["all"]))


class Migration(migrations.Migration):
    dependencies = [
        ("wallet", "0002_protection_and_reports"),
        ("fairness", "0002_protection_and_reports"),
        ("teenpatti", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="closed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddIndex(
            model_name="hand",
            index=models.Index(fields=["record_hash"], name="hands_by_hash"),
        ),
        migrations.RunPython(open_stacks),
        migrations.DeleteModel(
            name="Sitting",
        ),
    ]

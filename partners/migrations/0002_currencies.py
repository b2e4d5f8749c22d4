from typing import Any

from django.db import migrations

DECIMALS = {"FUN": 3, "USD": 2, "EUR": 2, "INR": 2, "JPY": 0, "BTC": 8}


def add_currencies(apps: Any, schema_editor: Any) -> None:
    currencies = apps.get_model("partners", "Currency").objects.using(schema_editor.connection.alias)
    for code, decimals in DECIMALS.items():
        currencies.create(code=code, decimals=decimals, play_money=code == "FUN")


class Migration(migrations.Migration):
    dependencies = [("partners", "0001_initial")]
    operations = [migrations.RunPython(add_currencies, migrations.RunPython.noop)]

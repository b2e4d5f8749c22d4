from django.db import migrations, models

import partners.models.partners


class Migration(migrations.Migration):
    dependencies = [
        ("partners", "0004_reports"),
    ]

    operations = [
        migrations.AlterField(
            model_name="partner",
            name="wallet_url",
            field=models.URLField(
                blank=True,
                help_text="If the partner keeps its players' money itself.",
                max_length=512,
                validators=[partners.models.partners.check_wallet_url],
                verbose_name="wallet URL",
            ),
        ),
    ]

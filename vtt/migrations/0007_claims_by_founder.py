from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("vtt", "0006_summaries"),
    ]

    operations = [
        migrations.AddField(
            model_name="claim",
            name="by_founder",
            field=models.BooleanField(default=True),
        ),
    ]

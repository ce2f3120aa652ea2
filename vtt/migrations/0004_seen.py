from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("vtt", "0003_stages_and_disk"),
    ]

    operations = [
        migrations.AddField(
            model_name="seatkey",
            name="seen",
            field=models.PositiveBigIntegerField(default=0),
        ),
    ]

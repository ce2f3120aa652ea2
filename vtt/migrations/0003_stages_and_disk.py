from typing import Any

import django.utils.timezone
from django.db import migrations, models
from django.db.models.functions import Length

from vtt.storage.picture_files import bytes_in, pictures_folder


def measure(apps: Any, editor: object) -> None:
    tables = apps.get_model("vtt", "Table").objects
    for table in list(tables.all()):
        log = table.entries.aggregate(size=models.Sum(Length("record")))["size"] or 0
        tables.filter(id=table.id).update(disk_bytes=log + bytes_in(pictures_folder() / table.id))


class Migration(migrations.Migration):
    dependencies = [
        ("vtt", "0002_records_as_text"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="stage",
            field=models.CharField(default="in play", max_length=16),
        ),
        migrations.AddField(
            model_name="table",
            name="disk_bytes",
            field=models.BigIntegerField(default=0),
        ),
        # The column is as it was, so SQLite need not rewrite every entry.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    model_name="entry",
                    name="made_at",
                    field=models.DateTimeField(default=django.utils.timezone.now),
                ),
            ]
        ),
        migrations.RunPython(measure, migrations.RunPython.noop),
    ]

import django.db.models.deletion
from django.db import migrations, models

import vtt.models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=vtt.models.new_table_id,
                        max_length=32,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "invite",
                    models.CharField(default=vtt.models.new_secret, max_length=64, unique=True),
                ),
                ("name", models.TextField()),
                ("played_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Snapshot",
            fields=[
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="vtt.table",
                    ),
                ),
                ("record", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="SeatKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.CharField(max_length=32)),
                (
                    "key",
                    models.CharField(default=vtt.models.new_secret, max_length=64, unique=True),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="keys",
                        to="vtt.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seq", models.PositiveBigIntegerField()),
                ("seat", models.CharField(max_length=32)),
                ("command_id", models.CharField(max_length=200)),
                ("record", models.JSONField()),
                ("made_at", models.DateTimeField(auto_now_add=True)),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="vtt.table",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("table", "seq"), name="one_entry_per_seq"),
                    models.UniqueConstraint(
                        fields=("table", "seat", "command_id"), name="one_entry_per_command"
                    ),
                ],
            },
        ),
    ]

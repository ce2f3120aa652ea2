from typing import Any

from django.core.management.commands import migrate

from vtt.archive.backup import migrating


class Command(migrate.Command):
    help = "Bring the database up to date, after backing it up."

    def handle(self, *args: Any, **options: Any) -> None:
        if options["plan"] or options["check_unapplied"]:
            super().handle(*args, **options)
            return
        with migrating(backwards=bool(options["migration_name"])) as backup:
            if backup:
                self.stdout.write(f"Backed up the database to {backup}")
            super().handle(*args, **options)

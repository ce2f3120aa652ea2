from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from vtt.archive.backup import back_up


class Command(BaseCommand):
    help = "Copy every table, with its pictures and keys. The server can be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "destination",
            nargs="?",
            type=Path,
            help="a new folder, or one to make a dated folder in (default: backups/ in the data)",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(f"Backed up to {back_up(options['destination'])}")

from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connection

from combat.refusal import Refusal
from vtt.management.commands.play import DEFAULT_PORT
from vtt.management.terminal import plain
from vtt.models import Table
from vtt.storage import store
from vtt.web.pages.links import seat_path


class Command(BaseCommand):
    help = "Print the private link of each table's GM, to get back into a lost seat."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=DEFAULT_PORT)
        parser.add_argument("--players", action="store_true", help="the other seats' links too")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            migrated = Table._meta.db_table in connection.introspection.table_names()
            tables = list(Table.objects.order_by("-played_at")) if migrated else []
        except DatabaseError as error:
            raise CommandError(f"Cannot open the tables in {settings.DATA_DIR}: {error}.") from None
        if not tables:
            self.stdout.write(f"There are no tables in {settings.DATA_DIR}.")
        for table in tables:
            self.stdout.write(f"{plain(table.name)} (last played {table.played_at:%Y-%m-%d})")
            try:
                self._print_seats(table, options["port"], options["players"])
            except Refusal as refusal:
                self.stdout.write(f"  {refusal.message}")

    def _print_seats(self, table: Table, port: int, players: bool) -> None:
        address = settings.PUBLIC_URL or f"http://localhost:{port}"
        for seat in store.load(table.id).seats.values():
            if seat.is_gm or players:
                path = seat_path(store.key_of(table.id, seat.id))
                self.stdout.write(f"  {plain(seat.name)}: {address}{path}")

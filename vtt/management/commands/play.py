import errno
import socket
import threading
import webbrowser
from argparse import ArgumentParser
from contextlib import AbstractContextManager
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection
from filelock import FileLock, Timeout

from vtt.data_dir import unwritable
from vtt.network import lan_addresses

DEFAULT_PORT = 8000


class Command(BaseCommand):
    help = "Start Battlemat and open it in the browser."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=DEFAULT_PORT)
        parser.add_argument("--lan", action="store_true", help="let the local network in")
        parser.add_argument("--no-browser", action="store_true", help="only print the address")

    def handle(self, *args: Any, **options: Any) -> None:
        port, lan = options["port"], options["lan"]
        interface = "0.0.0.0" if lan else "127.0.0.1"
        _check_free(interface, port)
        if lan:
            settings.LAN_ADDRESSES = lan_addresses()
            name = socket.gethostname()
            settings.ALLOWED_HOSTS += [*settings.LAN_ADDRESSES, name, f"{name}.local"]
        with _lock_folder():
            _migrate()
            self._serve(interface, port, lan, browser=not options["no_browser"])

    def _serve(self, interface: str, port: int, lan: bool, browser: bool) -> None:
        # Importing Daphne installs its event loop, which no other command wants.
        from daphne.server import Server

        from vtt.asgi import application

        def announce() -> None:
            if not server.abort_start:
                self._announce(port, lan, browser)

        server = Server(
            application,
            endpoints=[f"tcp:port={port}:interface={interface}"],
            ready_callable=announce,
            verbosity=0,
        )
        server.run()
        if server.abort_start:
            raise CommandError(f"Could not listen on port {port}.")

    def _announce(self, port: int, lan: bool, browser: bool) -> None:
        address = f"http://localhost:{port}/"
        self.stdout.write(f"Battlemat is at {address}")
        for each in settings.LAN_ADDRESSES:
            self.stdout.write(f"On your network:  http://{each}:{port}/")
        if not lan:
            self.stdout.write("Only this computer can reach it. Add --lan to let your network in.")
        elif not settings.LAN_ADDRESSES:
            self.stdout.write("This computer is on no network, so nobody else can reach it.")
        self.stdout.write(f"Tables are kept in {settings.DATA_DIR}. Ctrl+C stops the server.")
        self.stdout.flush()
        if browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()


def _check_free(interface: str, port: int) -> None:
    if not 0 < port < 65536:
        raise CommandError("A port is a number from 1 to 65535.")
    try:
        # Windows and macOS let 0.0.0.0 share a port with a program that holds it on loopback.
        for each in {"127.0.0.1", interface}:
            socket.create_server((each, port)).close()
    except OSError as error:
        cause = "is already in use" if error.errno == errno.EADDRINUSE else "is not open to you"
        raise CommandError(
            f"Port {port} {cause}. Try another, such as --port {port % 65535 + 1}."
        ) from None


def _lock_folder() -> AbstractContextManager[object]:
    """Two servers on one folder would each miss the other's moves."""
    try:
        return FileLock(settings.DATA_DIR / "server.lock").acquire(timeout=0)
    except Timeout:
        raise CommandError(
            f"Another Battlemat is already using {settings.DATA_DIR}. "
            "Stop it, or set VTT_DATA_DIR to another folder."
        ) from None
    except OSError as error:
        raise unwritable(settings.DATA_DIR, error) from None


def _migrate() -> None:
    try:
        call_command("migrate", verbosity=0, interactive=False)
    except DatabaseError as error:
        raise CommandError(f"Cannot open the tables in {settings.DATA_DIR}: {error}.") from None
    connection.close()

import asyncio
import errno
import socket
import threading
import webbrowser
from argparse import ArgumentParser
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from vtt.access.tunnel.programs import PROGRAMS
from vtt.access.tunnel.sharing import tunnel
from vtt.archive.backup import migrate_safely
from vtt.live import interpreter
from vtt.live.workers import in_background
from vtt.management.terminal import Terminal
from vtt.server.addresses import lan_addresses
from vtt.storage.backends import check_reachable
from vtt.storage.data_dir import claim

DEFAULT_PORT = 8000
_LOOPBACK, _EVERYWHERE = "127.0.0.1", "0.0.0.0"


class Command(BaseCommand):
    help = "Start Battlemat and open it in the browser."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=DEFAULT_PORT)
        where = parser.add_mutually_exclusive_group()
        where.add_argument("--lan", action="store_true", help="let the local network in")
        where.add_argument("--host", type=ip_address, help="listen on this IP address, for a proxy")
        parser.add_argument(
            "--share",
            nargs="?",
            const="",
            choices=["", *PROGRAMS],
            metavar="|".join(PROGRAMS),
            help="let the internet in, through a tunnel program that is installed",
        )
        parser.add_argument("--no-browser", action="store_true", help="only print the address")

    def handle(self, *args: Any, **options: Any) -> None:
        port, lan, share = options["port"], options["lan"], options["share"]
        if share is not None and settings.PUBLIC_URL:
            raise CommandError(
                f"This server is already public, at {settings.PUBLIC_URL}. "
                "Leave out --share, or unset VTT_PUBLIC_URL."
            )
        interface = _EVERYWHERE if lan else str(options["host"] or _LOOPBACK)
        _check_free(interface, port)
        settings.ALLOWED_HOSTS += [_host_of(interface)]
        if lan:
            settings.LAN_ADDRESSES = lan_addresses()
            name = socket.gethostname()
            settings.ALLOWED_HOSTS += [*settings.LAN_ADDRESSES, name, f"{name}.local"]
        check_reachable()
        with claim(settings.DATA_DIR, as_one_of_several=bool(settings.REDIS_URL)):
            if backup := migrate_safely():
                self.stdout.write(f"Upgraded the database. Its old form is kept in {backup}.")
            self._serve(interface, port, lan, share, browser=not options["no_browser"])

    def _serve(
        self, interface: str, port: int, lan: bool, share: str | None, browser: bool
    ) -> None:
        interpreter.leave_out_unused()
        interpreter.allow_many_files()
        # Importing Daphne installs its event loop, which no other command wants.
        from daphne.endpoints import build_endpoint_description_strings
        from daphne.server import Server

        from vtt.asgi import application
        from vtt.server.tunnel_listener import TunnelListener

        def announce() -> None:
            if server.abort_start:
                return
            self._announce(interface, port, lan, share is not None, browser)
            if share is not None:
                asyncio.get_event_loop().call_soon(in_background, tunnel.start(share))

        server = Server(
            application,
            endpoints=build_endpoint_description_strings(host=interface, port=port),
            ready_callable=announce,
            verbosity=0,
        )
        if not settings.PUBLIC_URL:
            tunnel.listener = TunnelListener(server)
            tunnel.watchers.append(Terminal(self.stdout).report)
        interpreter.settle()
        server.run()
        if server.abort_start:
            raise CommandError(f"Could not listen on port {port}.")

    def _announce(self, interface: str, port: int, lan: bool, shared: bool, browser: bool) -> None:
        address = f"http://{_host_of(interface)}:{port}/"
        if settings.PUBLIC_URL:
            self.stdout.write(f"The proxy finds this process at {address}")
            address = f"{settings.PUBLIC_URL}/"
        self.stdout.write(f"Battlemat is at {address}")
        for each in settings.LAN_ADDRESSES:
            self.stdout.write(f"On your network:  http://{each}:{port}/")
        if interface == _LOOPBACK and not (settings.PUBLIC_URL or shared):
            self.stdout.write(
                "Only this computer can reach it. "
                "Add --lan to let your network in, or --share for friends anywhere."
            )
        elif lan and not settings.LAN_ADDRESSES:
            self.stdout.write("This computer is on no network, so nobody else can reach it.")
        self.stdout.write(f"Tables are kept in {_store()}. Ctrl+C stops the server.")
        self.stdout.flush()
        if browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()


def _host_of(interface: str) -> str:
    """As a browser on this computer would name it."""
    if interface in (_LOOPBACK, _EVERYWHERE):
        return "localhost"
    return f"[{interface}]" if ":" in interface else interface


def _store() -> str:
    return f"{'PostgreSQL and ' if connection.vendor == 'postgresql' else ''}{settings.DATA_DIR}"


def _check_free(interface: str, port: int) -> None:
    if not 0 < port < 65536:
        raise CommandError("A port is a number from 1 to 65535.")
    try:
        # Windows and macOS let 0.0.0.0 share a port with a program that holds it on loopback.
        for each in (_LOOPBACK, interface) if interface == _EVERYWHERE else (interface,):
            family = socket.AF_INET6 if ":" in each else socket.AF_INET
            socket.create_server((each, port), family=family).close()
    except OSError as error:
        if error.errno in (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT):
            raise CommandError(f"{interface} is not an address of this computer.") from None
        cause = "is already in use" if error.errno == errno.EADDRINUSE else "is not open to you"
        raise CommandError(
            f"Port {port} {cause}. Try another, such as --port {port % 65535 + 1}."
        ) from None

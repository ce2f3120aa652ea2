"""Stand-ins for the tunnel programs. A test's server can find no others."""

import json
import os
import shlex
import signal
import socket
import ssl
import sys
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import httpx
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from websockets.sync.client import connect

from tests.support.clients import PATIENCE

# The tests' browser finds every name under these on loopback.
DOMAINS = (".trycloudflare.com", ".ts.net")
_SCRIPT = Path(__file__).with_name("stand_in_tunnel.py")


def eventually(check):
    deadline = time.monotonic() + PATIENCE
    while not (result := check()):
        assert time.monotonic() < deadline
        time.sleep(0.03)
    return result


class StandIns:
    """Gives a server its tunnel programs, before it starts. Each run has a new address."""

    def __init__(self, server, *names):
        self.server, self.folder = server, server.folder / "tunnels"
        self.folder.mkdir(parents=True)
        (self.folder / "runs").touch()
        (self.folder / "certificate.pem").write_bytes(_certificate())
        self.behave("works")
        server.env["VTT_TUNNEL_PATH"] = str(self.folder)
        for name in names:
            self.install(name)

    def install(self, name):
        command = [sys.executable, "-I", "-S", str(_SCRIPT), str(self.folder), name]
        if sys.platform == "win32":
            quoted = " ".join(f'"{part}"' for part in command)
            (self.folder / f"{name}.cmd").write_text(f"@{quoted} %*\n")
        else:
            (self.folder / name).write_text(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n')
            (self.folder / name).chmod(0o700)

    def behave(self, mode):
        """One of the script's refusals, or works, silent, blocked or not_enabled."""
        (self.folder / "next").write_text(mode)
        (self.folder / "next").replace(self.folder / "mode")

    @property
    def runs(self):
        lines = (self.folder / "runs").read_text().splitlines()
        return [SimpleNamespace(**json.loads(line)) for line in lines]

    def shared(self):
        """The address of the latest run, once that is running and the server has announced it."""

        def announced():
            runs = self.runs
            return runs and self.is_running() and f"at {runs[-1].address}/" in self.server.output

        eventually(announced)
        return self.runs[-1].address

    def is_running(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.runs[-1].port)) == 0

    def kill(self):
        os.kill(self.runs[-1].pid, getattr(signal, "SIGKILL", signal.SIGTERM))

    def client(self, visitor="127.0.0.1"):
        """One that comes through the tunnel, from that address."""
        address = self.runs[-1].address
        transport = _ToLoopback(verify=False, local_address=visitor)
        headers = {"Origin": address}
        return httpx.Client(
            base_url=address, headers=headers, transport=transport, timeout=PATIENCE
        )

    def socket(self, table, headers):
        run, trusting = self.runs[-1], ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        trusting.check_hostname, trusting.verify_mode = False, ssl.CERT_NONE
        return connect(
            f"wss://{urlsplit(run.address).netloc}/ws/tables/{table}",
            sock=socket.create_connection(("127.0.0.1", run.port)),
            ssl=trusting,
            additional_headers=headers,
            open_timeout=PATIENCE,
        )


class _ToLoopback(httpx.HTTPTransport):
    def handle_request(self, request):
        parts = {name: getattr(request, name) for name in ("headers", "stream", "extensions")}
        url = request.url.copy_with(host="127.0.0.1")
        return super().handle_request(httpx.Request(request.method, url, **parts))


def _certificate():
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=stand-in")
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + timedelta(days=1))
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return private + builder.sign(key, hashes.SHA256()).public_bytes(pem)

"""The real server as a subprocess, since Django's live server has no websockets."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx

ROOT = Path(__file__).resolve().parents[2]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def clean_environment():
    """Without what would lead a test to the user's own tables, or change the server under it."""
    # The last would have each server compile the whole project before it starts.
    theirs = ("DATABASE_URL", "REDIS_URL", "PG", "VTT_", "PYTHONDONTWRITEBYTECODE")
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(theirs) or name.startswith("VTT_TEST_")
    }
    return kept | {"VTT_TUNNEL_PATH": os.devnull}  # so that it finds no real tunnel program


class Server:
    # Gives each new server its DATABASE_URL and REDIS_URL, under `--shared`.
    backends = dict

    def __init__(self, folder, command=(sys.executable, str(ROOT / "manage.py")), flags=()):
        self.folder = Path(folder)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [*command, "play", "--no-browser", "--port", str(self.port), *flags]
        self.env = {
            **clean_environment(),
            **Server.backends(),
            "VTT_DATA_DIR": str(self.folder / "data"),
            "VTT_ALLOWED_HOSTS": "table.test",
            "VTT_TABLES_PER_HOUR": "0",  # the tests all come from one address
        }
        self.process = None

    @property
    def output(self):
        return (self.folder / "server.log").read_text(errors="replace")

    def start(self):
        with (self.folder / "server.log").open("a") as log:
            self.process = subprocess.Popen(
                self.command, env=self.env, cwd=self.folder, stdout=log, stderr=log
            )
        for _ in range(1200):
            assert self.process.poll() is None, self.output
            try:
                # Without `verify=False`, each try would load every TLS certificate.
                httpx.get(f"{self.url}/healthz", trust_env=False, verify=False).raise_for_status()
                return self
            except httpx.TransportError:
                time.sleep(0.05)
        self.kill()
        raise AssertionError(f"The server never answered:\n{self.output}")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.kill()
        self.start()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()

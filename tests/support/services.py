"""Throwaway PostgreSQL, Redis and nginx: each on a free loopback port, in a folder of its own."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from abc import ABC, abstractmethod
from glob import glob
from pathlib import Path

import psycopg

from tests.support.server import clean_environment, free_port

_PLACES = [*sorted(glob("/usr/lib/postgresql/*/bin"), reverse=True), "/usr/sbin"]


class NotInstalled(Exception):
    pass


def program(name):
    if found := shutil.which(name, path=os.pathsep.join([*_PLACES, *os.get_exec_path()])):
        return found
    raise NotInstalled(name)


class Service(ABC):
    """As a context it is made, started, and at last removed. In between it can stop and start."""

    name: str
    stop_signal = signal.SIGTERM

    def __init__(self):
        self.program = program(self.name)
        self.port = free_port()
        self.process = None

    @abstractmethod
    def prepare(self):
        """Fill the folder, and return the program's arguments."""

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    @property
    def output(self):
        return (self.folder / "output.log").read_text(errors="replace")

    def launch(self, *command):
        # PostgreSQL will not run as root, and the others need not.
        user = {"user": "nobody"} if os.geteuid() == 0 else {}
        for path in [self.folder, *self.folder.iterdir()] if user else []:
            shutil.chown(path, **user)
        with (self.folder / "output.log").open("a") as log:
            return subprocess.Popen(
                command, cwd=self.folder, env=clean_environment(), stdout=log, stderr=log, **user
            )

    def start(self):
        self.process = self.launch(self.program, *self._arguments)
        for _ in range(1200):
            assert self.process.poll() is None, self.output
            if self.answers():
                return self
            time.sleep(0.05)
        raise AssertionError(f"{self.name} never answered:\n{self.output}")

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait()

    def restart(self):
        self.stop()
        self.start()

    def __enter__(self):
        # Not under pytest's folder, which no other user may enter.
        self.folder = Path(tempfile.mkdtemp(prefix=f"battlemat-{self.name}-"))
        try:
            self._arguments = self.prepare()
            return self.start()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *error):
        if self.process:
            self.stop()
        shutil.rmtree(self.folder)


class Postgres(Service):
    name = "postgres"
    stop_signal = signal.SIGINT  # SIGTERM would wait for its clients to leave

    def prepare(self):
        self.password = secrets.token_hex(8)
        (self.folder / "password").write_text(self.password)
        login = ["--username=battlemat", "--pwfile=password", "--auth=scram-sha-256"]
        making = self.launch(program("initdb"), "data", *login, "-EUTF8", "--no-locale", "-N")
        assert making.wait() == 0, self.output
        # -F: no test cuts the power, so nothing need be synced.
        return ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-F"]

    def url(self, database="postgres"):
        return f"postgres://battlemat:{self.password}@127.0.0.1:{self.port}/{database}"

    def answers(self):
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True

    def new_database(self):
        """Its URL."""
        name = f"battlemat_{secrets.token_hex(4)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


class Redis(Service):
    name = "redis-server"

    def prepare(self):
        self.password = secrets.token_hex(8)
        self.url = f"redis://:{self.password}@127.0.0.1:{self.port}"
        place = ["--bind", "127.0.0.1", "--port", str(self.port)]
        return [*place, "--requirepass", self.password, "--save", ""]


def backends(postgres, redis):
    """The environment of a server with a database of its own."""
    return {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}

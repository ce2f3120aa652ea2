"""nginx on loopback, running the text of docs/hosting.md."""

import re
import shlex
import socket
import ssl
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest
from websockets.sync.client import connect

from tests.conftest import installed
from tests.support.clients import PATIENCE
from tests.support.server import ROOT, free_port
from tests.support.services import Service, program
from tests.vtt.cluster.processes import processes

NAME = "table.test"  # which the tests' browser finds on loopback
PASSWORD = "three odd words"

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs several loopback addresses")

_AROUND = """
daemon off; pid nginx.pid; events {}
http {
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path other; uwsgi_temp_path other; scgi_temp_path other;
    access_log default.log;
    include site.conf;
}
"""


def documented():
    page = (ROOT / "docs" / "hosting.md").read_text("utf-8")
    [text] = re.findall(r"```nginx\n(.*?)```", page, re.DOTALL)
    return text


class Nginx(Service):
    name = "nginx"

    def __init__(self, text):
        super().__init__()
        self.text, self.plain_port, self.openssl = text, free_port(), program("openssl")
        self.url = f"https://{NAME}:{self.port}"
        self.upstream = []

    def prepare(self):
        request = f"req -x509 -newkey rsa:2048 -nodes -subj /CN={NAME} -days 1"
        files = f"-addext subjectAltName=DNS:{NAME} -keyout privkey.pem -out fullchain.pem"
        making = [self.openssl, *shlex.split(f"{request} {files}")]
        subprocess.run(making, cwd=self.folder, check=True, capture_output=True)
        self.trust = ssl.create_default_context(cafile=self.folder / "fullchain.pem")
        text = self.text
        for theirs, ours in {
            "127.0.0.1:8001": f"127.0.0.1:{self.upstream[0].port}",
            "127.0.0.1:8002": f"127.0.0.1:{self.upstream[-1].port}",
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "[::]:80": f"127.0.0.2:{self.plain_port}",  # not every machine has IPv6
            "[::]:443": f"127.0.0.2:{self.port}",
            "/etc/letsencrypt/live/mat.example.org": str(self.folder),
            "/var/log/nginx": str(self.folder),
            "https://mat.example.org": self.url,
            "mat.example.org": NAME,
        }.items():
            text = text.replace(theirs, ours)
        assert all(at.startswith("127.") for at in re.findall(r"listen (\S+)", text))
        (self.folder / "site.conf").write_text(text)
        (self.folder / "nginx.conf").write_text(_AROUND)
        return ["-p", str(self.folder), "-c", "nginx.conf", "-e", "stderr"]

    @property
    def logs(self):
        return "".join(path.read_text() for path in self.folder.glob("*.log"))

    def client(self, address="127.0.0.1"):
        """One that comes from that address."""
        transport = _ToLoopback(verify=self.trust, local_address=address)
        return httpx.Client(base_url=self.url, transport=transport, timeout=PATIENCE)

    def socket(self, table, headers):
        return connect(
            f"wss://{NAME}:{self.port}/ws/tables/{table}",
            sock=socket.create_connection(("127.0.0.1", self.port)),
            ssl=self.trust,
            additional_headers=headers,
            open_timeout=PATIENCE,
        )


class _ToLoopback(httpx.HTTPTransport):
    def handle_request(self, request):
        return super().handle_request(
            httpx.Request(
                request.method,
                request.url.copy_with(host="127.0.0.1"),
                headers=request.headers,
                stream=request.stream,
                extensions=request.extensions | {"sni_hostname": NAME},
            )
        )


@contextmanager
def hosted(folder, text, count=1, public=True, **env):
    proxy = installed(Nginx, text)
    env |= {"VTT_CREATE_PASSWORD": PASSWORD}
    env |= {"VTT_PUBLIC_URL": proxy.url, "VTT_ALLOWED_HOSTS": ""} if public else {}
    with processes(folder, env, count) as proxy.upstream, proxy:
        yield proxy

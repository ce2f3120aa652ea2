"""Run as a script, it stands in for cloudflared or tailscale, on loopback alone.

It takes their flags, prints what they print, and passes HTTPS on with the headers that they add.
"""

import argparse
import asyncio
import json
import os
import secrets
import signal
import ssl
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

FOLDER, NAME, *ARGUMENTS = Path(sys.argv[1]), *sys.argv[2:]
CLOUDFLARE = NAME == "cloudflared"
REFUSALS = {
    "rate_limited": (
        'ERR Error unmarshaling QuickTunnel response: error code: 1015 status_code="429 Too Many '
        "Requests\"\nfailed to unmarshal quick Tunnel: invalid character 'e' looking for beginning "
        "of value"
    ),
    "offline": (
        'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": '
        "dial tcp: lookup api.trycloudflare.com: no such host"
    ),
    "logged_out": "Logged out.",
    "denied": "sending serve config: Access denied: serve config denied",
    "port_taken": "foreground already exists under this port",
    "unheard_of": "\x1b[2Jpanic: <b>something new</b>",
}


def mode():
    return (FOLDER / "mode").read_text()


def log(text, level="INF"):
    print(f"2026-01-01T19:00:00Z {level} {text}", file=sys.stderr, flush=True)


def read_arguments():
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("command", choices=["tunnel" if CLOUDFLARE else "funnel"])
    parser.add_argument("--url" if CLOUDFLARE else "url")
    if CLOUDFLARE:
        parser.add_argument("--config")
        parser.add_argument("--no-autoupdate", action="store_true")
    return parser.parse_args(ARGUMENTS)


async def wait_while(held):
    while mode() == held:  # noqa: ASYNC110  (another process changes it)
        await asyncio.sleep(0.05)


def forwarded(headers, visitor):
    earlier = headers.get("x-forwarded-for")
    added = {"x-forwarded-proto": "https", "x-forwarded-for": visitor}
    if not CLOUDFLARE:
        host = headers.get("host", "")
        return headers | added | {"x-forwarded-host": host, "tailscale-funnel-request": "?1"}
    chain = {"x-forwarded-for": f"{earlier},{visitor}"} if earlier else {}
    own = {
        "cf-connecting-ip": visitor,
        "cf-visitor": '{"scheme":"https"}',
        "cdn-loop": "cloudflare",
    }
    return headers | added | chain | own


async def copy(reader, writer, most=float("inf")):
    while most and (chunk := await reader.read(min(most, 2**16))):
        most -= len(chunk)
        writer.write(chunk)
        await writer.drain()


async def pass_requests(reader, writer, visitor):
    while True:
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1").split("\r\n")
        pairs = (line.split(":", 1) for line in lines if line)
        headers = forwarded({name.lower(): value.strip() for name, value in pairs}, visitor)
        head = [first, *map(": ".join, headers.items()), "", ""]
        writer.write("\r\n".join(head).encode("latin-1"))
        if "upgrade" in headers or "transfer-encoding" in headers:
            return await copy(reader, writer)
        await copy(reader, writer, int(headers.get("content-length", 0)))


async def serve(target, reader, writer):
    with suppress(OSError):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", target)
        visitor = writer.get_extra_info("peername")[0]
        jobs = pass_requests(reader, far_writer, visitor), copy(far_reader, writer)
        both = [asyncio.ensure_future(job) for job in jobs]
        await asyncio.wait(both, return_when=asyncio.FIRST_COMPLETED)
        for each in both:
            each.cancel()
        await asyncio.gather(*both, return_exceptions=True)
        far_writer.close()
    writer.close()


async def as_cloudflared(options, address):
    # It would follow the user's own configuration, and lead somewhere else.
    assert options.config == os.devnull
    assert not [name for name in os.environ if name.startswith("TUNNEL_")]
    # Told to stop, it waits half a minute for its connections.
    signal.signal(signal.SIGTERM, lambda *_: log("Initiating graceful shutdown"))
    log(f"Configuration file {os.devnull} was empty", "ERR")
    log("Thank you for trying Cloudflare Tunnel. (https://www.cloudflare.com/website-terms/)")
    log("Requesting new quick Tunnel on trycloudflare.com...")
    log(
        "|  Your quick Tunnel has been created! Visit it at (it may take some time to be reachable)"
    )
    log(f"|  {address}    |")
    while True:
        if mode() == "blocked":
            log(
                'Failed to dial a quic connection error="timeout: no recent network activity"',
                "ERR",
            )
            log("Retrying connection in up to 2s connIndex=0")
            await wait_while("blocked")
        log("Registered tunnel connection connIndex=0 location=ams01 protocol=quic")
        await wait_while("works")


async def as_tailscale(options, address):
    if mode() == "not_enabled":
        page = "https://login.tailscale.com/f/funnel?node=n1"
        print(
            f"Funnel is not enabled on your tailnet.\nTo enable, visit:\n\n    {page}\n", flush=True
        )
        await wait_while("not_enabled")
    print(f"Available on the internet:\n\n{address}/\n|-- proxy {options.url}\n")
    print("Press Ctrl+C to exit.", flush=True)
    await asyncio.Event().wait()


async def main():
    options = read_arguments()
    target = urlsplit(options.url)
    assert target.hostname == "127.0.0.1"
    if mode() in REFUSALS:
        sys.exit(REFUSALS[mode()])
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(FOLDER / "certificate.pem")
    server = await asyncio.start_server(
        lambda *ends: serve(target.port, *ends), "127.0.0.1", 0, ssl=tls
    )
    port = server.sockets[0].getsockname()[1]
    domain = "trycloudflare.com" if CLOUDFLARE else "tail0.ts.net"
    address = f"https://stand-in-{secrets.token_hex(4)}.{domain}:{port}"
    with (FOLDER / "runs").open("a") as runs:
        run = {"pid": os.getpid(), "address": address, "port": port, "target": target.port}
        print(json.dumps(run), file=runs)
    await wait_while("silent")
    await (as_cloudflared if CLOUDFLARE else as_tailscale)(options, address)


asyncio.run(main())

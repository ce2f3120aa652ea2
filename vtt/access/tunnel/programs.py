"""The tunnel programs: how each is found and started, and what its output means."""

import os
import re
import shutil
import sys
from dataclasses import dataclass
from typing import NamedTuple

from django.conf import settings


@dataclass(frozen=True)
class Program:
    name: str
    service: str
    arguments: tuple[str, ...]  # the server's address follows them
    address: str  # a pattern, as are the next two and the keys of `problems`
    connected: str
    problems: dict[str, str]
    about: str
    approval: str | None = None  # a page at which its owner must allow it

    def path(self) -> str | None:
        return shutil.which(self.name, path=settings.TUNNEL_PATH or _usual_path())

    def problem_in(self, line: str) -> str | None:
        return next((said for sign, said in self.problems.items() if re.search(sign, line)), None)


CLOUDFLARED = Program(
    name="cloudflared",
    service="Cloudflare",
    # Without a configuration of its own, it would follow the routes in the user's.
    arguments=("tunnel", "--config", os.devnull, "--no-autoupdate", "--url"),
    address=r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com(:\d+)?",
    connected=r"Registered tunnel connection|Connection \S+ registered",
    problems={
        r"429 Too Many|error code: 1015|status 429": (
            "Cloudflare has had too many requests for tunnels from here. Wait a few minutes."
        ),
        r"failed to request quick Tunnel": (
            "Cloudflare could not be reached. Check this computer’s internet connection."
        ),
        r"Failed to dial|Unable to establish connection|Retrying connection": (
            "There is no connection to Cloudflare. Check the internet connection, and that no "
            "firewall blocks port 7844."
        ),
    },
    about="The address is new each time, and may take a minute to start working.",
)

TAILSCALE = Program(
    name="tailscale",
    service="Tailscale",
    # In the foreground, a funnel lasts only as long as this command.
    arguments=("funnel",),
    address=r"^https://[a-z0-9.-]+\.ts\.net(:\d+)?",
    connected=r"^https://[a-z0-9.-]+\.ts\.net",
    approval=r"https://login\.tailscale\.com/[\w/?=&%-]+",
    problems={
        r"is not enabled|Funnel not available": "Funnel must first be allowed in your tailnet.",
        r"Logged out|NeedsLogin|Tailscale is stopped|(?i:failed to connect to local tailscale)": (
            "Tailscale is not running or not logged in. Open its app, or run “tailscale up”."
        ),
        r"Access denied": (
            "Tailscale does not let this user share. Run “sudo tailscale set --operator=$USER”."
        ),
        r"already exists|already serving": (
            "Tailscale already serves something else on port 443. "
            "“tailscale funnel status” shows what."
        ),
        r"shields-up": "Tailscale is set to block incoming connections. Allow them in its app.",
    },
    about="The address stays the same. The first time, it may take 10 minutes to start working.",
)

PROGRAMS = {each.name: each for each in (CLOUDFLARED, TAILSCALE)}


def installed() -> list[Program]:
    """The one that needs no account comes first."""
    return [each for each in PROGRAMS.values() if each.path()]


def environment() -> dict[str, str]:
    """cloudflared reads TUNNEL_… as flags, and Tailscale's Mac app must be told to be a command."""
    private = ("TUNNEL_", "VTT_", "DATABASE_URL", "REDIS_URL")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(private)}
    return kept | {"TAILSCALE_BE_CLI": "1"}


def _usual_path() -> str:
    """An installer cannot change the PATH of a server that is already running."""
    folders = os.get_exec_path()
    if sys.platform == "darwin":
        folders += ["/opt/homebrew/bin", "/usr/local/bin"]
        folders += ["/Applications/Tailscale.app/Contents/MacOS"]
    elif sys.platform == "win32":
        usual = (
            r"%ProgramFiles(x86)%\cloudflared",
            r"%ProgramFiles%\cloudflared",
            r"%ProgramFiles%\Tailscale",
            r"%LOCALAPPDATA%\Microsoft\WinGet\Links",
        )
        folders += map(os.path.expandvars, usual)
    return os.pathsep.join(folders)


class Advice(NamedTuple):
    command: str | None
    page: str


def how_to_get(name: str, system: str = sys.platform) -> Advice:
    if name == TAILSCALE.name:
        known = {"win32": "windows", "darwin": "mac"}
        return Advice(None, f"https://tailscale.com/download/{known.get(system, 'linux')}")
    commands = {
        "win32": "winget install --id Cloudflare.cloudflared",
        "darwin": "brew install cloudflared",
    }
    if system in commands:
        return Advice(commands[system], "https://github.com/cloudflare/cloudflared/releases")
    return Advice(None, "https://pkg.cloudflare.com")

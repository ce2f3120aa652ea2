"""What `play` prints about the tunnel."""

import io

import segno
from django.core.management.base import OutputWrapper

from vtt.access.tunnel.programs import CLOUDFLARED, TAILSCALE, how_to_get
from vtt.access.tunnel.sharing import Status
from vtt.live.workers import in_worker
from vtt.models import Stage, Table
from vtt.web.pages.links import invite_path


def plain(name: str) -> str:
    """A terminal would obey some characters rather than show them."""
    return "".join(each if each.isprintable() else "\N{REPLACEMENT CHARACTER}" for each in name)


class Terminal:
    def __init__(self, out: OutputWrapper) -> None:
        self._out = out
        self._lines: list[str] = []  # of the last report

    async def report(self, status: Status) -> None:
        if status.phase == "up" and not status.problem:
            # An invite is a secret, and output that is no terminal may be kept in a log.
            played = Table.objects.filter(stage=Stage.IN_PLAY).order_by("-played_at")
            lines = _shared(status, await in_worker(played.first) if self._out.isatty() else None)
        elif status.phase == "failed":
            lines = _failed(status, explained=status.problem in self._lines)
        elif status.approval:
            lines = [f"Allow it at {status.approval}"]
        elif status.program:
            lines = [status.problem or f"Asking {status.program.service} for a public address…"]
        else:
            lines = ["Sharing has stopped."]
        self._lines = lines
        self._out.write("\n".join(lines))
        self._out.flush()


def _shared(status: Status, latest: Table | None) -> list[str]:
    assert status.program
    lines = [f"Shared on the internet at {status.address}/"]
    if latest:
        link, code = status.address + invite_path(latest), io.StringIO()
        segno.make_qr(link).terminal(code, border=2, compact=True)
        lines += [f"The invite to {plain(latest.name)}: {link}", code.getvalue().rstrip("\n")]
    return [*lines, "Send your players the link under Invite, at your table.", status.program.about]


def _failed(status: Status, explained: bool) -> list[str]:
    lines = ["Not shared." if explained else f"Not shared: {status.problem}"]
    if status.approval:
        lines.append(f"Allow it at {status.approval}")
    elif status.last_words and status.program:
        lines.append(f"The last that {status.program.name} said: {status.last_words}")
    if not status.program:
        (command, page), funnel = how_to_get(CLOUDFLARED.name), how_to_get(TAILSCALE.name)
        how = f"run “{command}”, or see {page}" if command else f"see {page}"
        lines.append(f"For cloudflared, which needs no account, {how}")
        lines.append(f"For Tailscale, whose address never changes, see {funnel.page}")
    return [*lines, "Local play goes on. You can try again under Invite."]

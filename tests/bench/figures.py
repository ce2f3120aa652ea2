"""The rows of the table that is printed."""

from math import ceil
from statistics import median
from typing import NamedTuple


class Row(NamedTuple):
    measure: str
    figure: str
    target: str = ""
    met: bool | None = None  # None for a row that only informs
    ratio: str = ""


def p95(times):
    return sorted(times)[ceil(len(times) * 0.95) - 1]


def timing(measure, samples, others, whose, most=None):
    """The p95 of some timed samples, as a multiple of that of others."""
    times, theirs = [each.ms for each in samples], p95([each.ms for each in others])
    if not times:
        return Row(measure, "0 of them")
    ratio = p95(times) / theirs
    return Row(
        measure,
        f"{p95(times):.1f} ms (median {median(times):.1f}, of {len(times):,})",
        f"at most {most}×" if most else "",
        ratio <= most if most else None,
        f"{ratio:.2f}× {whose} {theirs:.1f} ms",
    )


def memory(measure, mib, under):
    return Row(measure, f"{mib:.0f} MiB", f"under {under} MiB", mib < under)


def markdown(rows):
    verdicts = {True: "met", False: "**missed**", None: ""}
    lines = ["| Measure | Figure | Ratio | Target | Result |", "|---|---|---|---|---|"]
    for row in sorted(rows, key=lambda row: row.met is None):
        cells = row.measure, row.figure, row.ratio, row.target, verdicts[row.met]
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)

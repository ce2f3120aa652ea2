"""What the suite measures, and the table that it prints."""

from typing import NamedTuple


class Figure(NamedTuple):
    label: str
    value: float
    least: float | None = None
    most: float | None = None

    @property
    def good(self):
        return (self.least is None or self.value >= self.least) and (
            self.most is None or self.value <= self.most
        )

    @property
    def row(self):
        if self.most is not None:
            wanted = f"at most {self.most:,}" if self.most else "0"
        else:
            wanted = "" if self.least is None else f"at least {self.least:,}"
        value = f"{round(self.value, 2):,}" + ("" if self.good else " **FAILED**")
        return f"| {self.label} | {value} | {wanted} |"


def zero(label, value):
    return Figure(label, value, most=0)


def summed(figures):
    """One figure for each label."""
    totals = {}
    for figure in figures:
        earlier = totals[figure.label].value if figure.label in totals else 0
        totals[figure.label] = figure._replace(value=earlier + figure.value)
    return list(totals.values())


def markdown(figures):
    return "\n".join(["| What | Found | Wanted |", "|---|--:|---|", *(f.row for f in figures)])

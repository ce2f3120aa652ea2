"""Limits that a test can reach."""

from combat.table.checks import totals


def lower_limit(monkeypatch, what, most):
    assert what in [each.what for each in totals.LIMITS + totals.PLAY_LIMITS]
    for table in ("LIMITS", "PLAY_LIMITS"):
        limits = getattr(totals, table)
        lowered = [each._replace(most=most) if each.what == what else each for each in limits]
        monkeypatch.setattr(totals, table, lowered)

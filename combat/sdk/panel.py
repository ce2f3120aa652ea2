"""A side panel for the GM."""

from combat.table.engine.panel import Band, Blank, Comparison, Figure, Item, Panel, Press, Section

__all__ = [
    "Band",
    "Blank",
    "Comparison",
    "Figure",
    "Item",
    "Panel",
    "Press",
    "Section",
]  # fmt: skip

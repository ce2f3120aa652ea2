"""The icons, styles and browser kit that a rule set brings in its package's `static` folder."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from combat.table.engine.ruleset import Listing


class RuleFiles(NamedTuple):
    """What a rule set brings to its tables' pages. Paths are under the static address."""

    path: str
    icons: list[str]
    css: str | None
    kit: str | None


def folder_of(rules: Listing) -> Path | None:
    """The `static` folder in the package of its class, if there is one."""
    module = sys.modules[type(rules).__module__]
    # Beside a module that is in no package lie other projects' files.
    if not (module.__package__ and module.__file__):
        return None
    folder = Path(module.__file__).parent / "static"
    return folder if folder.is_dir() else None


def rule_files(rules: Listing) -> RuleFiles:
    path, folder = f"rules/{rules.name}/", folder_of(rules)
    css, kit = (
        path + name if folder and (folder / name).is_file() else None
        for name in ("rules.css", "kit.js")
    )
    return RuleFiles(path, icons_in(folder) if folder else [], css, kit)


def icons_in(folder: Path) -> list[str]:
    return sorted(path.stem for path in folder.glob("icons/*.svg"))


def static_folders(own: Path, rule_sets: Iterable[Listing]) -> list[tuple[str, Path]]:
    """Each with its prefix, as Django's STATICFILES_DIRS takes them."""
    brought = ((f"rules/{rules.name}", folder_of(rules)) for rules in rule_sets)
    return [("", own), *((prefix, folder) for prefix, folder in brought if folder)]

"""Records of older formats, brought up to date as they are read. Nothing else knows of them.

The table's own data and each rule set's have separate versions. A new field with a default needs
no upgrade. An entity is upgraded from itself alone, since undo compares old copies with new.
An edit has no whole entity, so an upgrade of a field that `edits` may store must rewrite it too.
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from combat.dice.fields import Reads, meant
from combat.dice.limits import MAX_LENGTH
from combat.dice.notation import parse
from combat.dice.terms import Term
from combat.model import Json
from combat.refusal import Refusal
from combat.table.state.zones import AREA, TRAP, Outline
from combat.table.storage.codec import FORMAT, inflated
from combat.table.storage.edits import TURN_FIELDS, Edit

Stored = tuple[str, Json]  # an entity, with its collection


class Upgrade:
    """Turns a rule set's stored data of one version into the next. Override what has changed."""

    def sheet(self, sheet: Json) -> Json:
        return sheet

    def settings(self, settings: Json) -> Json:
        return settings

    def token(self, token: Json) -> Json:
        """For its `details` and `conditions`. It lacks its place, and what it has spent or used."""
        return token

    def fight(self, details: Json) -> Json:
        return details

    def reference(self, key: str, figures: Json) -> Json:
        return figures

    def zone(self, zone: Json) -> Json:
        return zone

    def step(self, step: Json) -> Json:
        """Its tag is under `step`."""
        return step

    def pending(self, pending: Json) -> Json:
        kept = pending["declared"].items()
        return pending | {
            "steps": list(map(self.step, pending["steps"])),
            "declared": {token: self.kept(each) for token, each in kept},
        }

    def kept(self, kept: Json) -> Json:
        """Its sheet may have only some of the fields."""
        return kept | {"sheet": self.sheet(dict(kept["sheet"]))}

    def entity(self, collection: str, entity: Json) -> Stored:
        match collection:
            case "tables":
                entity = entity | {"settings": self.settings(entity["settings"])}
            case "tokens":
                turn = {name: entity[name] for name in TURN_FIELDS if name in entity}
                rest = {name: value for name, value in entity.items() if name not in turn}
                entity = self.token(rest | {"sheet": self.sheet(entity["sheet"])}) | turn
            case "library":
                entity = entity | {"token": self.entity("tokens", entity["token"])[1]}
            case "fights":
                entity = entity | {"details": self.fight(entity.get("details", {}))}
            case "zones" if entity["kind"] not in (TRAP, AREA):
                entity = self.zone(entity)
            case "references":
                entity = entity | {"figures": self.reference(entity["id"], entity["figures"])}
            case "pending":
                entity = self.pending(entity)
        return collection, entity

    def edit(self, collection: str, edit: Edit) -> Edit:
        """A fight's details are all that an edit can hold of a rule set's data."""
        return [
            [
                name,
                *(map(self.fight, step) if (collection, name) == ("fights", "details") else step),
            ]
            for name, *step in edit
        ]


def upgraded(record: Json, upgrades: Sequence[Upgrade]) -> Json:
    """An entry or a snapshot, given the upgrades of its table's rule set."""
    version = record.get("rules_version", 1)
    check_format(record)
    if version > len(upgrades) + 1:
        raise TooNew("version of its rule set")
    record = inflated(record)
    if record["format"] == 1:
        record = _each_entity(record, _from_format_1, lambda _, edit: edit)
        if retraction := record.get("retraction"):
            hidden = [[_MOVED.get(name, name), key] for name, key in retraction.get("hidden", ())]
            record["retraction"] = retraction | {"hidden": hidden}
    for upgrade in upgrades[version - 1 :]:
        try:
            record = _each_entity(record, upgrade.entity, upgrade.edit)
        except Exception as error:
            what = f"{type(upgrade).__name__} failed with {type(error).__name__}"
            raise Refusal(
                "unavailable", f"Its rule set cannot upgrade this table: {what}."
            ) from error
    return record | {"format": FORMAT, "rules_version": len(upgrades) + 1}


def check_format(record: Json) -> None:
    if record["format"] > FORMAT:
        raise TooNew("Battlemat")


class TooNew(Refusal):
    def __init__(self, what: str) -> None:
        super().__init__("unavailable", f"A newer {what} saved this table. Upgrade to open it.")


def rules_named_in(first_entry: Json) -> str:
    for collection, *_, table in inflated(first_entry)["changes"]:
        if collection == "tables" and table:
            return str(table["rules"])
    raise Refusal("invalid", "Its history makes no table.")


def _each_entity(
    record: Json, upgrade: Callable[[str, Json], Stored], of_edit: Callable[[str, Edit], Edit]
) -> Json:
    if "changes" in record:
        changes = []
        for name, key, *sides in record["changes"]:
            pairs = [
                (name, of_edit(name, side))
                if isinstance(side, list)
                else side and upgrade(name, side)
                for side in sides
            ]
            name = next((pair[0] for pair in pairs if pair), name)
            changes.append([name, key, *(pair and pair[1] for pair in pairs)])
        return record | {"changes": changes}
    entities: dict[str, list[Json]] = {}
    for name, stored in record["entities"].items():
        for collection, entity in (upgrade(name, each) for each in stored):
            entities.setdefault(collection, []).append(entity)
    history = [_each_entity(item, upgrade, of_edit) for item in record["history"]]
    return record | {"entities": entities, "history": history}


# Format 1 had three kinds of zone, and left the shape of a waiting action to its rule set. Anything
# after a roll's first word was a label: what today's reader would refuse is rewritten so that it
# goes on rolling, with no word lost.

_MOVED = dict.fromkeys(("traps", "areas", "fixtures"), "zones")


def _from_format_1(collection: str, old: Json) -> Stored:
    if collection in ("tables", "tokens", "library", "pending", "fights", "blows"):
        old = _with_dice_relabelled(old)
    new = dict(old)
    if collection == "scenes":
        new["lighting"] = "dark" if new.pop("dark", False) else "bright"
    elif collection == "traps":
        details = {"text": new.pop("text"), "armed": new.pop("armed")}
        new |= {"kind": TRAP, "hidden": not new.pop("shown"), "details": details}
    elif collection == "areas":
        outline = {name: new.pop(name) for name in Outline.model_fields if name in new}
        new |= {"kind": AREA, "outline": outline, "details": {"name": new.pop("name")}}
    elif collection == "pending":
        details, claims, new["declared"] = new.pop("details"), new.pop("claims"), {}
        new["steps"] = [{"step": new.pop("kind"), "actor": new.pop("actor")} | details]
        new["replies"] = [
            [token, _reply(dict(it), claims.get(token))] for token, it in old["replies"]
        ]
    return _MOVED.get(collection, collection), new


def _reply(fields: Json, claim: Json | None) -> Json:
    known = {name: fields.pop(name) for name in ("choice", "rolled", "by_gm") if name in fields}
    return known | {"fields": fields, "claim": claim}


_DICE_FIELDS: dict[str, Reads] = {
    "attack": "check",
    "reaction": "check",
    "initiative": "check",
    "damage": "amount",
    "heals": "amount",
    "power": "amount",
    "dice": None,
}


_EXPLODES = re.compile(r"(?<=[0-9%])\s*x\s*(?=[0-9])", re.IGNORECASE)


def _with_dice_relabelled(value: Any, name: str = "") -> Any:
    if isinstance(value, dict):
        return {key: _with_dice_relabelled(each, key) for key, each in value.items()}
    if isinstance(value, list):
        return [_with_dice_relabelled(each) for each in value]
    return (
        _relabelled(value, _DICE_FIELDS[name])
        if name in _DICE_FIELDS and isinstance(value, str)
        else value
    )


@lru_cache(256)
def _relabelled(text: str, reads: Reads) -> str:
    if len(text) > MAX_LENGTH or _term(text, reads):
        return text
    cuts = [gap.start() for gap in re.finditer(r"[\s#]+", text)] + [len(text)]
    for form in ("{}", "({})"):
        rewritten = (
            f"{form.format(_EXPLODES.sub('!', text[:cut]))} # {text[cut + 1 :]}"[
                :MAX_LENGTH
            ].rstrip("# ")
            for cut in cuts
        )
        if terms := {each: term for each in rewritten if (term := _term(each, reads))}:
            # As much of it as can be rolled, with the # as early as that allows.
            most = [*terms.values()][-1]
            return next(each for each, term in terms.items() if term == most)
    return text


def _term(text: str, reads: Reads) -> Term | None:
    try:
        return parse(meant(text, reads)).term
    except Refusal:
        return None

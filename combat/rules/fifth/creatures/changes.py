"""One change to a sheet, stored as what then differs from the class or creature."""

from typing import Any, get_origin

from combat.rules.fifth.blocks.features import Feature
from combat.rules.fifth.blocks.sheet import MERGED_BY_KEY, Casting, Item, Pool, Prepared, Sheet
from combat.rules.fifth.blocks.terms import key_of
from combat.rules.fifth.creatures.compendium import referred_by, sheet_of, text_of
from combat.sdk import Json, Model, Refusal, Token, World

# These say what the sheet refers to, so they differ from nothing.
REFERRING = "creature", "hero_class", "level"
_NAMED: dict[str, type[Model]] = {"spells": Prepared, "inventory": Item}
_BY_NAME = "features", "pools"  # a sheet's own are laid over those that it refers to
_SETS = "proficient", "expert", "resistances", "immunities", "vulnerabilities", "immune_to"
_SLOTS = "slots"  # by level, so that two changes in quick succession both hold
FIELDS = (*Sheet.model_fields, _SLOTS)


def name_of(entry: Json) -> str:
    return str(entry.get("label") or entry["name"])


def _place(entries: list[Json], name: str | None) -> int | None:
    keys = [key_of(name_of(each)) for each in entries]
    return keys.index(key_of(name)) if name and key_of(name) in keys else None


def _replaced(entries: list[Json], name: str | None, new: Json | None) -> list[Json]:
    """With `new` in the place of the one with that name, or at the end."""
    place = _place(entries, name)
    if name and place is None:
        raise Refusal("not_found", f"The sheet has no “{name}”. Someone may have just removed it.")
    if new and _place(entries, name_of(new)) not in (None, place):
        raise Refusal("invalid", f"name: the sheet already has “{name_of(new)}”.")
    if place is None and new is None:
        raise Refusal("invalid", "value: give one to add, or the `entry` to remove.")
    place = len(entries) if place is None else place
    return [*entries[:place], *filter(None, [new]), *entries[place + 1 :]]


def _is_mapping(field: str) -> bool:
    return field == "casting" or get_origin(Sheet.model_fields[field].annotation) is dict


def _in_full(sheet: Sheet) -> Json:
    casting = Casting.read(vars(sheet.casting)).as_json()
    return sheet.model_dump(mode="json") | {"casting": casting}


class Editor:
    """Its methods give fields of the token's own sheet, with None for those to store no longer."""

    def __init__(self, world: World, token: Token) -> None:
        token = token.but(conditions=())  # one of them may lend it another's shape
        self.token, self.own = token, token.sheet
        self.base = _in_full(referred_by(world, token))
        self.whole = _in_full(sheet_of(world, token))

    def changed(self) -> list[str]:
        """What can be put back: fields, and `field.entry`."""
        fields = [field for field in self.own if field not in REFERRING]
        mappings = (field for field in fields if _is_mapping(field))
        entries = [
            f"{field}.{key}"
            for field in mappings
            for key in self.whole[field] | self.base[field]
            if self.whole[field].get(key) != self.base[field].get(key)
        ]
        named = [(field, name_of(it)) for field in _BY_NAME for it in self.own.get(field, ())]
        named += [("features", name) for name in self.own.get("without", ())]
        built_in = (it for it in named if _place(self.base[it[0]], it[1]) is not None)
        return [*fields, *entries, *map(".".join, built_in)]

    def set(self, field: str, entry: str | None, value: Any) -> Json:
        if field == _SLOTS:
            return self.set("casting", _SLOTS, self._slots(entry, value))
        if field == "features" and entry is None and value and isinstance(value, list):
            return self._features(value)
        if field == "features":
            return self._feature(entry, value)
        if field == "pools":
            return self._pool(entry, value)
        if field in _NAMED:
            new = None if value is None else _NAMED[field].read(value).as_json()
            return self._differing(field, _replaced(self.whole[field], entry, new))
        if entry is None:
            return {field: None} if value is None else self._differing(field, value)
        if field in _SETS:
            if not isinstance(value, bool):
                raise Refusal("invalid", "value: should be true or false.")
            Sheet.read({field: [entry]})
            others = [each for each in self.whole[field] if each != entry]
            return self._differing(field, [*others, *[entry] * value])
        if not _is_mapping(field):
            raise Refusal("invalid", f"entry: {field} has none.")
        Sheet.read({field: {entry: vars(Casting()).get(entry) if field == "casting" else 1}})
        rest = {key: each for key, each in self.whole[field].items() if key != entry}
        return self._differing(field, rest if value is None else rest | {entry: value})

    def put_back(self, field: str, entry: str | None) -> Json:
        if field == _SLOTS:
            raise Refusal("invalid", "field: put back `casting`, with the entry `slots`.")
        if entry is None:
            return {field: None}
        if field in _SETS:
            return self.set(field, entry, entry in self.base[field])
        if field not in (*_BY_NAME, *_NAMED):
            return self.set(
                field, entry, self.base[field].get(entry) if _is_mapping(field) else None
            )
        place = _place(self.base[field], entry)
        if place is None:
            raise Refusal("not_found", f"“{entry}” is the sheet’s own, so it can only be removed.")
        had = None if _place(self.whole[field], entry) is None else entry
        return self.set(field, had, self.base[field][place])

    def _slots(self, level: str | None, count: Any) -> list[Any]:
        levels = [str(each) for each in range(1, 10)]
        if level not in levels:
            raise Refusal("invalid", "entry: give a level of slot, from 1 to 9.")
        slots = [*self.whole["casting"].get(_SLOTS, ()), *[0] * 9][:9]
        slots[levels.index(level)] = 0 if count is None else count
        Casting.read({_SLOTS: slots})
        while len(slots) > len(self.base["casting"].get(_SLOTS, ())) and slots[-1] == 0:
            slots.pop()
        return slots

    def _differing(self, field: str, value: Any) -> Json:
        value, base = Sheet.read({field: value}).as_json()[field], self.base[field]
        if field in REFERRING:
            # A class has no level 0.
            first = field == "hero_class" and not self.own.get("level")
            return {field: value} | ({"level": 1} if first else {})
        if field in (*MERGED_BY_KEY, "casting"):
            return {field: {key: it for key, it in value.items() if it != base.get(key)} or None}
        same = set(value) == set(base) if field in _SETS else value == base
        return {field: None if same else value}

    def _laid_over(self, field: str, name: str | None, new: Json | None) -> list[Json]:
        _replaced(self.whole[field], name, new)
        own, differs = self.own.get(field, []), None if new in self.base[field] else new
        if _place(own, name) is None:
            return [*own, *filter(None, [differs])]
        return _replaced(own, name, differs)

    def _pool(self, name: str | None, value: Any) -> Json:
        new = None if value is None else Pool.read(value).as_json()
        if (
            _place(self.base["pools"], name) is not None
            and _place([new] if new else [], name) is None
        ):
            raise Refusal(
                "invalid", f"{name} comes with its class or creature. Give it 0 uses instead."
            )
        return {"pools": self._laid_over("pools", name, new) or None}

    def _features(self, values: list[Any]) -> Json:
        """Several to add, such as a weapon's ways of attacking."""
        own: Json = {}
        for feature in Sheet.read({"features": values}).as_json()["features"]:
            own = self._feature(None, feature)
            self.own = self.own | {name: value or [] for name, value in own.items()}
        return own

    def _feature(self, name: str | None, value: Any) -> Json:
        new = None if value is None else Feature.read(value).as_json()
        if new and new.get("text") == text_of(self.token, new["name"]):
            del new["text"]
        own = self._laid_over("features", name, new)
        gone = {key_of(each) for each in (*self.own.get("without", ()), name or "")}
        gone -= {key_of(new["name"])} if new else set()
        without = [each["name"] for each in self.base["features"] if key_of(each["name"]) in gone]
        return {"features": own or None, "without": without or None}

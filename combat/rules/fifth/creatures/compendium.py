"""What a sheet refers to. A table keeps the figures of each entry from its first use of it.

So it plays on as it was, whatever a later package says. The text is never stored.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Generic, TypeVar

from combat.rules.fifth.blocks.features import Feature
from combat.rules.fifth.blocks.sheet import MERGED_BY_KEY, Sheet
from combat.rules.fifth.blocks.terms import key_of, proficiency_at
from combat.rules.fifth.content import bestiary, heroes, spells
from combat.sdk import Draft, Json, Reference, Refusal, Token, World

T = TypeVar("T")


class _Same(Generic[T]):
    """A key that goes by identity, since stored JSON is never changed in place."""

    def __init__(self, value: T) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.value is self.value


def _key_of(sheet: Json) -> str | None:
    if name := sheet.get("creature"):
        return f"creature:{key_of(name)}"
    if hero_class := sheet.get("hero_class"):
        return f"hero:{hero_class}:{sheet.get('level') or 1}"
    return None


def _spell_key(name: str) -> str:
    return f"spell:{key_of(name)}"


def _entry(key: str) -> Sheet | Feature | None:
    """As the compendium has it today."""
    kind, _, name = key.partition(":")
    if kind == "hero":
        hero_class, _, level = name.partition(":")
        return heroes.hero(hero_class, int(level))
    return spells.spell(name) if kind == "spell" else bestiary.creature(name)


def _without_text(feature: Json) -> Json:
    return {name: value for name, value in feature.items() if name != "text"}


@lru_cache(512)
def _todays_figures(key: str) -> Json | None:
    figures = entry.as_json() if (entry := _entry(key)) else None
    if figures and "features" in figures:
        figures["features"] = list(map(_without_text, figures["features"]))
    return figures and _without_text(figures)


def _figures(world: World, key: str | None) -> Json | None:
    return (world.reference(key) or _todays_figures(key)) if key else None


def sheet_of(world: World, token: Token) -> Sheet:
    """Whole: what it refers to, with its own changes, in whatever shape it has taken."""
    own = _whole(_Same(token.sheet), _Same(_figures(world, _key_of(token.sheet))))
    form = _figures(world, _form_key(token)) if token.conditions else None
    whole = _shifted(_Same(own), _Same(form)) if form else own
    for body in filter(None, (held.details.get("body") for held in token.conditions)):
        whole = _with_gait(_Same(whole), _Same(body)) if "gait" in body else whole
    return whole


@lru_cache(64)
def _with_gait(own: _Same[Sheet], body: _Same[Json]) -> Sheet:
    """Flight that is given also hovers."""
    sheet, gait = own.value, body.value["gait"]
    feet = max(body.value.get("speed_ft", sheet.speeds.get("walk", 30)), sheet.speeds.get(gait, 0))
    changes = {"speeds": sheet.speeds | {gait: feet}, "hovers": sheet.hovers or gait == "fly"}
    return sheet.model_copy(update=changes)


def _form_key(token: Token) -> str | None:
    forms = (held.details.get("form") for held in reversed(token.conditions))
    return next((f"creature:{key_of(name)}" for name in forms if name), None)


@lru_cache(64)
def _shifted(mind: _Same[Sheet], figures: _Same[Json]) -> Sheet:
    """The other's body and attacks. It keeps its mind, its training and its class features."""
    own, body = mind.value, Sheet.read(figures.value)
    bodily = ("ac", "speeds", "hovers", "senses", "attacks", "immune_to")
    defences = ("resistances", "immunities", "vulnerabilities")
    changes = {name: getattr(body, name) for name in (*bodily, *defences)}
    changes["abilities"] = own.abilities | {it: body.score(it) for it in ("str", "dex", "con")}
    changes["skills"] = own.skills | {
        skill: bonus for skill, bonus in body.skills.items() if skill not in own.proficient
    }
    kept = (each for each in own.features if {"weapon", "armour"}.isdisjoint(each.tags))
    return own.model_copy(update=changes | {"features": (*body.features, *kept)})


@lru_cache(512)
def _whole(own: _Same[Json], referred: _Same[Json | None]) -> Sheet:
    sheet, base = Sheet.recall(own.value), _base(referred)
    if base is None:
        follows = sheet.level and "proficiency" not in sheet.model_fields_set
        return (
            sheet.model_copy(update={"proficiency": proficiency_at(sheet.level)})
            if follows
            else sheet
        )
    changes = {name: getattr(sheet, name) for name in sheet.model_fields_set}
    changes |= {name: getattr(base, name) | getattr(sheet, name) for name in MERGED_BY_KEY}
    casting = {name: getattr(sheet.casting, name) for name in sheet.casting.model_fields_set}
    pools = {key_of(each.name): each for each in (*base.pools, *sheet.pools)}
    changes |= {"casting": base.casting.model_copy(update=casting), "pools": tuple(pools.values())}
    lacks = set(map(key_of, sheet.without))
    kept = (each for each in base.features if key_of(each.name) not in lacks)
    features = {key_of(each.name): each for each in (*kept, *sheet.features)}
    return base.model_copy(update=changes | {"features": tuple(features.values())})


@lru_cache(512)
def _base(figures: _Same[Json | None]) -> Sheet | None:
    return None if figures.value is None else Sheet.read(figures.value)


def referred_by(world: World, token: Token) -> Sheet:
    """What its sheet would be with no changes of its own."""
    base = _base(_Same(_figures(world, _key_of(token.sheet))))
    return base or Sheet(proficiency=proficiency_at(token.sheet.get("level", 0)))


def spell_of(world: World, name: str) -> Feature | None:
    figures = _figures(world, _spell_key(name))
    return None if figures is None else _spell(_Same(figures))


@lru_cache(512)
def _spell(figures: _Same[Json]) -> Feature:
    return Feature.read(figures.value)


def text_of(token: Token, name: str, spell: bool = False) -> str:
    """The compendium's, for a spell or for a feature of what the token's sheet refers to."""
    key = _spell_key(name) if spell else _key_of(token.sheet)
    entry = _entry(key) if key else None
    features = entry.features if isinstance(entry, Sheet) else [entry] if entry else []
    return next((each.text for each in features if key_of(each.name) == key_of(name)), "")


def is_unknown(world: World, token: Token) -> bool:
    """Whether its sheet refers to something that is neither kept nor in the compendium."""
    key = _key_of(token.sheet)
    return key is not None and _figures(world, key) is None


def _keys(world: World, token: Token, more: tuple[str, ...] = ()) -> list[str]:
    names = (*more, *(each.name for each in sheet_of(world, token).spells))
    keys = [_key_of(token.sheet), _form_key(token), *map(_spell_key, names)]
    return list(dict.fromkeys(filter(None, keys)))


def _unkept(world: World, token: Token, more: tuple[str, ...]) -> Iterator[Reference]:
    for key in _keys(world, token, more):
        if world.reference(key) is None and (figures := _todays_figures(key)):
            yield Reference(id=key, figures=figures)


def keep_references(draft: Draft, token: Token, *spell_names: str) -> None:
    """Whenever a token is made or edited, and when it casts what is not on its sheet."""
    draft.put(*_unkept(draft, token, spell_names))


def references_of(world: World, token: Token) -> dict[str, Json]:
    return {key: figures for key in _keys(world, token) if (figures := _figures(world, key))}


def take_references(draft: Draft, token: Token, brought: Mapping[str, Json]) -> None:
    """A file only supplies what the server lacks, or it could change everyone's goblins."""

    def supply(key: str | None, kind: type[Sheet | Feature]) -> None:
        if key and _figures(draft, key) is None:
            if key not in brought:
                entry = key.partition(":")[2]
                raise Refusal("invalid", f"{token.name} needs “{entry}”, which the file lacks.")
            draft.put(Reference(id=key, figures=kind.read(brought[key]).as_json()))

    supply(_key_of(token.sheet), Sheet)
    for key in (_spell_key(each.name) for each in sheet_of(draft, token).spells):
        if key in brought:
            supply(key, Feature)
    keep_references(draft, token)

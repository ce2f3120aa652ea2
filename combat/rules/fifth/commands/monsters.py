"""The bestiary, and stat blocks that are pasted."""

from difflib import get_close_matches
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from combat import sdk
from combat.rules.fifth.blocks.terms import CreatureType, key_of
from combat.rules.fifth.content import bestiary
from combat.rules.fifth.content.bestiary import read_stat_block
from combat.rules.fifth.content.icons import icon_for
from combat.rules.fifth.content.package import entries
from combat.rules.fifth.creatures.combatant import Combatant
from combat.rules.fifth.creatures.compendium import keep_references, text_of
from combat.rules.fifth.creatures.encounters import encounter
from combat.rules.fifth.creatures.tokens import follow_sheet
from combat.rules.fifth.play.marks import with_its_rules
from combat.rules.fifth.reading.stat_block import MAX_LENGTH, StatBlock
from combat.rules.fifth.reading.statistics import XP
from combat.rules.fifth.reading.summary import part_of, summary_of
from combat.rules.fifth.reading.traits.patterns import GLOWS, INVISIBLE
from combat.sdk import Command, Draft, Json, Known, Query, Refusal, Token, World
from combat.sdk.sheets import Initiative, Placing, Saved, as_lower

USUAL_MOVE_POINTS = 6
MOST_LIGHT_FT = 200
_PLURALS = {
    **{"lves": "lf", "zombies": "zombie", "ies": "y", "ches": "ch", "sses": "ss", "xes": "x"},
    **{"uses": "us", "ss": "ss", "us": "us", "s": ""},
}
MOST_NOTES = 2000  # characters
Pasted = Annotated[str, Field(description=f"A stat block, of up to {MAX_LENGTH:,} characters.")]


def _singular(word: str) -> str:
    """Or enough of it to search by."""
    for plural, one in _PLURALS.items():
        if word.endswith(plural) and word != "s":
            return word.removesuffix(plural) + one
    return word


def _found(search: str) -> list[Json]:
    """Best first: the whole name, then a whole word of it, its start, and any part."""
    wanted = key_of(search)
    words = list(map(_singular, wanted.split()))

    def rank(key: str) -> tuple[bool, bool, bool, bool, str]:
        own = key.split()
        # "Goblin" most likely means the ordinary one.
        usual = key == f"{' '.join(words)} warrior"
        whole = all(word in own for word in words)
        return (
            key not in (wanted, " ".join(words)),
            not usual,
            not whole,
            not key.startswith(wanted),
            key,
        )

    known = entries("creatures")
    keys = [
        key
        for key, entry in known.items()
        if all(word in f"{key} {entry['creature_type']}" for word in words)
    ]
    keys = sorted(keys, key=lambda key: (not all(word in key for word in words), rank(key)))
    return [known[key] for key in keys or get_close_matches(wanted, known, cutoff=0.7)]


def _token(world: World, read: StatBlock, sheet: Json) -> Token:
    icon = icon_for(read.name, read.sheet.type)
    unseen = any(INVISIBLE in each.tags for each in read.sheet.features)
    fields: Json = {"id": "", "scene": "", "at": (0, 0), "name": read.name, "size": read.size}
    fields |= {"hp": read.max_hp, "max_hp": read.max_hp, "move_points": USUAL_MOVE_POINTS}
    more: Json = {"icon": icon, "sheet": sheet, "notes": "\n".join(read.loose)[:MOST_NOTES]}
    glows = (each.range_ft or 0 for each in read.sheet.features if GLOWS in each.tags)
    more["light_ft"] = min(max(glows, default=0), MOST_LIGHT_FT)
    conditions = [with_its_rules(sdk.condition("Invisible"))] if unseen else []
    return follow_sheet(world, Token.read(fields | more | {"conditions": conditions}))


def named_token(known: Known, name: str) -> Token:
    """Of the bestiary, or else of the library. A plural will do."""
    own = {key_of(it.name): it for it in known.library().values()}
    wanted = key_of(name)
    head, of, rest = wanted.partition(" of ")
    first, space, last = head.rpartition(" ")
    for key in (wanted, f"{first}{space}{_singular(last)}{of}{rest}"):
        if bestiary.entry_of(key):
            read = bestiary.stat_block(key)
            return _token(known, read, {"creature": read.name})
        if key in own:
            return own[key]
    names = [own[key].name for key in get_close_matches(wanted, own, cutoff=0.7)]
    names += [each["name"] for each in _found(name)]
    near = " or ".join(f"“{each}”" for each in list(dict.fromkeys(names))[:3])
    lacking = f"name: neither the bestiary nor the library has “{name}”."
    raise Refusal("invalid", f"{lacking}{f' Did you mean {near}?' * bool(near)}")


def pasted_token(world: World, text: str) -> Token:
    read = read_stat_block(text)
    return _token(world, read, read.sheet.as_json())


def _summary(world: World, token: Token) -> Json:
    me = Combatant(world, token)
    summary = summary_of(token.name, token.size, token.max_hp, me.sheet, dict(me.own_values))
    for each in (*summary["actions"], *summary["traits"]):
        each["text"] = each.get("text") or text_of(token, each["name"])
    return summary | {"icon": token.icon}


class PlaceCreature(Placing):
    """Add a creature from the bestiary or the library, or a numbered group around a cell."""

    label = "placing a creature"
    type: Literal["place_creature"] = "place_creature"
    name: sdk.Name = Field(description="Of the bestiary, or else of the library.")
    initiative: Initiative | None = None
    side: sdk.Name | None = None

    def perform(self, draft: Draft) -> Json:
        model = named_token(draft.known(), self.name)
        usual = model.side or sdk.MONSTERS
        side = self.side or (sdk.HEROES if self.is_played and usual == sdk.MONSTERS else usual)
        model = model.but(side=side, initiative=self.initiative)
        keep_references(draft, model)
        return self.place(draft, model)


class ReadCreature(Command):
    """Save a pasted stat block in the library, in place of any creature there of the same name."""

    label = "reading a stat block"
    type: Literal["read_creature"] = "read_creature"
    text: Pasted
    name: sdk.Name | None = Field(None, description="To save it as, if not its own.")

    def perform(self, draft: Draft) -> Json:
        read = read_stat_block(self.text)
        read = read._replace(name=self.name or read.name)
        token, old = _token(draft, read, read.sheet.as_json()), _namesake(draft.known(), read)
        saved = Saved(id=old or draft.new_id(), token=token)
        keep_references(draft, token)
        draft.put(saved)
        return {
            "saved": saved.id,
            "unread": read.unread,
            "notes": list(read.notes),
            "replaced": bool(old),
        }


def _namesake(known: Known, read: StatBlock) -> str | None:
    return next((key for key, it in known.library().items() if it.name == read.name), None)


class _ForTheGm(Query):
    def check(self, known: Known) -> None:
        if not known.seat.is_gm:
            raise Refusal("forbidden", "Only the GM can look up monsters.")


class LookUpCreature(_ForTheGm):
    """A creature's numbers, from the library or from the bestiary."""

    type: Literal["creature"] = "creature"
    saved: sdk.Id | None = None
    name: sdk.Name | None = Field(None, description="Of the bestiary, or else of the library.")

    def answer(self, known: Known) -> Json:
        self.check(known)
        library = known.library()
        if (self.saved is None) == (self.name is None):
            raise Refusal("invalid", "Give either saved or name.")
        if self.name:
            return _summary(known, named_token(known, self.name))
        if self.saved not in library:
            raise Refusal("not_found", "There is no such creature in the library.")
        return _summary(known, library[self.saved or ""])


def _as_rating(value: object) -> object:
    fractions = {0.125: "1/8", 0.25: "1/4", 0.5: "1/2"}
    if isinstance(value, float):
        return fractions.get(value, f"{value:g}")
    return str(value) if type(value) is int and abs(value) < 100 else value


class SearchBestiary(_ForTheGm):
    """The bestiary's creatures, the best match first."""

    type: Literal["bestiary"] = "bestiary"
    search: Annotated[str, Field(max_length=80)] = ""
    kind: Annotated[CreatureType, BeforeValidator(as_lower)] | None = None
    challenge: Annotated[str, Field(max_length=8), BeforeValidator(_as_rating)] | None = None

    def answer(self, known: Known) -> Json:
        self.check(known)
        if self.challenge is not None and self.challenge not in XP:
            raise Refusal("invalid", "challenge: give 1/8, 1/4, 1/2, or a whole number up to 30.")
        creatures = [
            {
                **{name: it[name] for name in ("name", "xp", "ac")},
                **{"type": it["creature_type"], "challenge": it["cr"], "max_hp": it["hp"]},
                **{"size": bestiary.size_of(it), "icon": icon_for(it["name"], it["creature_type"])},
            }
            for it in _found(self.search)
            if self.kind in (None, it["creature_type"]) and self.challenge in (None, it["cr"])
        ]
        return {"creatures": creatures, "attribution": bestiary.ATTRIBUTION}


class TryReading(_ForTheGm):
    """What `read_creature` would save, with each part beside the text that it came from."""

    type: Literal["reading"] = "reading"
    text: Pasted

    def answer(self, known: Known) -> Json:
        self.check(known)
        read = read_stat_block(self.text)
        return {
            "creature": _summary(known, _token(known, read, read.sheet.as_json())),
            "statistics": list(read.statistics),
            "parts": list(map(part_of, read.parts)),
            "unread": read.unread,
            "notes": list(read.notes),
            "replaces": _namesake(known, read),
        }


class WeighEncounter(_ForTheGm):
    """The XP of the scene's living monsters, against the party's three budgets."""

    type: Literal["encounter"] = "encounter"

    def answer(self, known: Known) -> Json:
        self.check(known)
        return encounter(known)


COMMANDS: tuple[type[Command], ...] = (PlaceCreature, ReadCreature)
QUERIES: tuple[type[Query], ...] = (LookUpCreature, SearchBestiary, TryReading, WeighEncounter)

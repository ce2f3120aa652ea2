"""A stat block's entries, as the features and spells of a sheet. One entry may refer to another."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from combat.rules.fifth.blocks.features import MAX_TEXT, Feature
from combat.rules.fifth.blocks.terms import key_of
from combat.rules.fifth.reading.actions import attack_in, is_sound, save_in
from combat.rules.fifth.reading.aims import aim_in, fit_targets
from combat.rules.fifth.reading.by_hand import by_hand_of
from combat.rules.fifth.reading.circumstances import both
from combat.rules.fifth.reading.clauses import outcomes_of
from combat.rules.fifth.reading.entries import Compendium, Entry, Reading, heading_of
from combat.rules.fifth.reading.multiattack import Names, multiattack_in, stem
from combat.rules.fifth.reading.shorthand import in_full, is_shorthand
from combat.rules.fifth.reading.spellcasting import Spells, spells_in
from combat.rules.fifth.reading.traits import trait_in
from combat.rules.fifth.reading.traits.patterns import MAGIC_WEAPONS
from combat.rules.fifth.reading.wording import DAMAGE_TYPE, Sentence, plain, sentences
from combat.sdk import Json, Refusal

_ONCE_A_ROUND = "can't take this action again until the start of its next turn"
_CHOICES = re.compile(r"\bone of the following\b(?! spells)|\bas detailed below\b")
_BORROWS = re.compile(
    r"\b(?:makes (?:one|an?) (?:attack with its )?|uses (?:its )?)"
    r"(#\d+(?:(?: attack)?,? or (?:uses its )?#\d+){0,3})(?: attack)?"
)
_OWN = ("name", "text", "cost", "limit", "spends", "price", "triggers", "modifiers")


@dataclass
class Part:
    """An entry, and what it was read as."""

    entry: Entry
    written: str
    name: str
    text: list[Sentence]
    use: Json  # its cost and its limit
    readings: dict[str, Reading] = field(default_factory=dict)  # by the name of each feature
    spells: Spells | None = None
    features: list[Feature] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    context: str = ""  # the words of the entry that it is one choice of
    choices: list[str] = field(default_factory=list)


class Features:
    def __init__(self, entries: Sequence[Entry], book: Compendium) -> None:
        self._book = book
        self.casting: Json = {}
        self.spells: list[Json] = []
        self.pools: list[Json] = []
        self.parts = list(_parts(entries))
        self._words = ". ".join(each.plain for part in self.parts for each in part.text)
        self._share_limits()
        for part in self.parts:
            self._read_alone(part)
        # Lists first, since the other entries say "the same ability as Spellcasting".
        for part in sorted(self.parts, key=lambda it: not (it.spells and it.spells.listed)):
            if part.spells:
                self._prepare(part, part.spells)
        names = self._names()
        for part in self.parts:
            if not part.readings:
                self._read_with(part, names)
        readings = (each for part in self.parts for each in part.readings.values())
        magic = any(MAGIC_WEAPONS in each.fields.get("tags", ()) for each in readings)
        for part in self.parts:
            self._finish(part, magic)

    @property
    def features(self) -> list[Feature]:
        return [feature for part in self.parts for feature in part.features]

    def _share_limits(self) -> None:
        """As a dragon's breaths share the recharge of Breath Weapons."""
        for index, part in enumerate(self.parts):
            words = ". ".join(each.plain for each in part.text)
            if not _CHOICES.search(words):
                continue
            kin = {stem(word) for word in part.name.split()}
            choices = [
                each
                for each in self.parts[index + 1 :]
                if kin & {stem(word) for word in each.name.split()}
                and each.entry.section == part.entry.section
                and not each.use.keys() & {"limit", "spends"}
            ]
            if choices:
                shared, part.choices = self._pool(part), [each.name for each in choices]
                part.readings[part.name] = Reading({"cost": "passive", "included": True})
                for each in choices:
                    each.use, each.context = each.use | shared, words

    def _pool(self, part: Part) -> Json:
        limit = part.use.pop("limit", None)
        self.pools += [{"name": part.name} | limit] if limit else []
        return {"spends": part.name} if limit else {}

    def _read_alone(self, part: Part) -> None:
        name, text = part.name, part.text
        if part.readings or part.entry.section == "other" or _is_multiattack(part):
            return
        if is_shorthand(text) and not spells_in(part.entry.text, self._book):
            full = in_full(name, text)
            reading = full and full.checked(
                attack_in(name, full.text) or save_in(name, full.text, part.context)
            )
            part.readings |= {name: reading} if reading and is_sound(reading) else {}
            return
        reading = attack_in(name, text) or trait_in(name, text)
        part.spells = None if reading else spells_in(part.entry.text, self._book)
        borrows = text and re.search(r"\bmakes one [a-z ]{3,30} attack against", text[0].plain)
        if not (reading or part.spells or borrows):
            reading = save_in(name, text, part.context) or _swallow(part)
        if reading and not is_sound(reading):
            return
        if reading and "takes" in reading.fields:
            reading.fields["effects"] = list(self._taken(reading.fields))
        if reading:
            part.readings[name] = reading
        if reading and reading.second:
            part.readings[reading.second["name"]] = Reading(reading.second)

    def _taken(self, fields: Json) -> Iterator[Json]:
        """The effects of the common actions that it takes, each under its own option."""
        names = fields.pop("takes")
        for action in (each for each in self._book.common_actions if each.name in names):
            option = {"tags": [action.name.lower()]} if fields["options"] else {}
            for effect in action.as_json()["effects"]:
                yield effect | {"when": both(effect.get("when", {}), option) or None}

    def _prepare(self, part: Part, read: Spells) -> None:
        self.casting = read.casting | self.casting
        numbers = {it: read.casting[it] for it in ("dc", "attack") if it in read.casting}
        own = {it: value for it, value in numbers.items() if value != self.casting[it]}
        use: Json = {}
        if not read.listed:
            several = len(read.spells) > 1
            use = part.use | (self._pool(part) if several else {})
            use = {it: value for it, value in use.items() if not (several and it == "limit")}
            use = {it: value for it, value in use.items() if value != "free"}
        for spell in read.spells:
            taken = {key_of(_listed_as(it)) for it in self.spells}
            alone = len(read.spells) == 1 and part.entry.section == "legendary"
            if alone or key_of(spell["name"]) in taken:
                spell["label"] = part.name if alone else f"{spell['name']} ({part.name})"[:80]
            self.spells.append(spell | own | use)
        by_hand = ["spells that the compendium lacks"] * bool(read.unknown)
        left = (Sentence(part.entry.text, read.more),) if read.more else ()
        part.unread += read.unknown
        part.use = {}
        fields = {"cost": "passive", "included": bool(read.spells)}
        part.readings[part.name] = Reading(fields, left, tuple(by_hand))

    def _names(self) -> Names:
        spells = [_listed_as(it) for it in self.spells if it.get("cost") != "legendary"]
        meanings: dict[str, list[str]] = {name: [name] for name in spells} | {"spell": spells}
        kinds: dict[str, list[str]] = {"attack": [], "melee": [], "ranged": []}
        acts = [it for it in self.parts if it.entry.section in ("action", "bonus")]
        for part in (it for it in acts if not _is_multiattack(it)):
            cast = [_listed_as(it) for it in part.spells.spells] if part.spells else []
            meanings[part.name] = cast or part.choices or [part.name]
            fields = part.readings[part.name].fields if part.readings else {}
            if fields.get("cost") == "attack":
                kinds["attack"].append(part.name)
                kinds["melee"] += [part.name] * ("reach_ft" in fields)
                kinds["ranged"] += [part.name] * ("range_ft" in fields)
        # "Its breath" is its Fire Breath, and "its stinger" its Tail Stinger.
        short = {name.split()[-1]: names for name, names in meanings.items() if name not in spells}
        return Names(
            {it: names for it, names in (short | meanings).items() if stem(it) != "attack"}, kinds
        )

    def _read_with(self, part: Part, names: Names) -> None:
        if _is_multiattack(part):
            heads = re.search(r"\bhas ([a-z]{3,5}) heads", self._words)
            many = rf"{heads[1]} \1" if heads else r"\g<0>"
            text = [
                it._replace(plain=re.sub(r"as many (.{3,40}) as it has heads", many, it.plain))
                for it in part.text
            ]
            if reading := multiattack_in(text, names):
                part.readings[part.name] = reading._replace(
                    fields=reading.fields | {"cost": "passive"}
                )
        elif part.text and part.entry.section not in ("trait", "other"):
            self._borrow(part, names)

    def _borrow(self, part: Part, names: Names) -> None:
        """An entry that has the creature use another, as most legendary actions do."""
        words = names.marked(". ".join(each.plain for each in part.text[:2]))
        found = _BORROWS.search(words)
        wanted = names.within(found[1]) if found else []
        lenders = [it for it in self.parts if it.name in wanted and it.name in it.readings]
        for lender in (it for it in lenders if it is not part and not it.spells):
            assert found
            lent = lender.readings[lender.name]
            fields = {name: value for name, value in lent.fields.items() if name not in _OWN}
            fields["tags"] = [*fields.get("tags", ()), key_of(lender.name)]
            before, after = words[: found.start()], words[found.end() :].partition(". ")[0]
            left = [it for it in part.text[1:] if _ONCE_A_ROUND not in it.plain]
            if after.startswith(" against") and lent.fields.get("cost") == "attack":
                fields, left = _with_more_on_a_hit(part, fields, after)
                lent = Reading(fields)
            elif after or len(before.split()) > len(("the", "mummy", "lord")):
                left.append(part.text[0])
            name = part.name if len(lenders) == 1 else f"{part.name} ({lender.name})"[:80]
            part.readings[name] = Reading(fields, (*lent.left, *left), lent.by_hand)

    def _finish(self, part: Part, magic: bool) -> None:
        entry = part.entry
        counts = (it for it in heading_of(entry.heading).unread if re.search(r"\d", it))
        aside = tuple(f"“{it}”" for it in counts)
        for name, reading in part.readings.items():
            left = tuple(it for it in reading.left if _ONCE_A_ROUND not in it.plain)
            whole = reading._replace(left=left, by_hand=reading.by_hand + aside)
            fields = {"name": name, "text": entry.text[:MAX_TEXT]}
            fields |= self._completed(_placed(part, whole), magic)
            try:
                part.features.append(Feature.read(fields))
            except Refusal:
                continue  # A number is past what the rules allow, so it stays as text.
            part.unread += [it.written for it in left]
            part.unread += [part.written] * bool(reading.by_hand and not (left or part.spells))
        if not part.features:
            part.features.append(_as_text(part))
            part.unread = [f"{entry.heading}. {part.written}".strip()]
        part.unread = list(dict.fromkeys(part.unread))

    def _completed(self, fields: Json, magic: bool) -> Json:
        """With what the creature's traits say of its actions."""
        if magic and "weapon" in fields["tags"]:
            fields["tags"].append("magic")
        if fields.get("options") == []:
            fields["options"] = self._chosen_types
        return fields

    @cached_property
    def _chosen_types(self) -> list[str]:
        listed = re.search(r"following damage types[^:]{0,30}:([^.]{3,200})", self._words)
        return [each.title() for each in re.findall(DAMAGE_TYPE, listed[1] if listed else "")]


def _as_text(part: Part) -> Feature:
    """An action still has a button, which spends it."""
    idle = _is_multiattack(part) or (part.use.get("cost") == "free" and "limit" not in part.use)
    fields = {"name": part.name, "text": part.entry.text[:MAX_TEXT], "tags": [part.entry.section]}
    return Feature.read(fields | ({"cost": "passive"} if idle else part.use))


def _parts(entries: Sequence[Entry]) -> Iterator[Part]:
    taken: set[str] = set()
    for entry in entries:
        heading, text = heading_of(entry.heading), sentences(entry.text)
        section, name, number = heading.section or entry.section, heading.name, 1
        if key_of(name) in taken:
            name = f"{name[:60]} ({', '.join(heading.unread)[:17].strip() or section})"
        while key_of(name) in taken:
            number += 1
            name = f"{heading.name[:70]} {number}"
        taken.add(key_of(name))
        use: Json = {"cost": "free" if section in ("trait", "other") else section}
        if heading.limit or _ONCE_A_ROUND in plain(entry.text):
            use["limit"] = heading.limit or {"back": "round"}
        use |= {"price": max(heading.price, 1)} if section == "legendary" else {}
        part = Part(entry._replace(section=section), entry.text, name, text, use)
        if heading.unread:
            part.entry = part.entry._replace(text=f"({'; '.join(heading.unread)}) {entry.text}")
            part.unread.append(entry.heading)
        yield part


def _listed_as(spell: Json) -> str:
    return str(spell.get("label", spell["name"]))


def _is_multiattack(part: Part) -> bool:
    return re.sub(r"[ -]", "", part.name.lower()).startswith("multiattack")


def _placed(part: Part, reading: Reading) -> Json:
    """With the cost that its heading gives it, unless its own words say otherwise."""
    section, own = part.entry.section, reading.fields
    fields: Json = part.use | own | {"tags": [*own.get("tags", ())], "by_hand": by_hand_of(reading)}
    if own.get("cost") == "attack" and section in ("bonus", "reaction", "legendary"):
        fields["cost"] = section
    elif "cost" not in own and section == "trait":
        fields["cost"] = "passive" if own.get("triggers") else "free"
    elif "cost" not in own and own.get("triggers") and section != "reaction":
        fields["triggers"] = []
    if section == "legendary" and own.get("effects", [{}])[0].get("do") == "gain":
        # Outside its turn it has no movement to add to.
        walks = {"aim": "place", "effects": [*own["effects"][1:], {"do": "walk"}]}
        fields |= walks if own["effects"][0]["what"] == "dash" else {"effects": []}
    if fields["cost"] == "passive" or (section == "trait" and fields["cost"] != "attack"):
        fields["tags"].append(section)
    return fields


def _with_more_on_a_hit(part: Part, fields: Json, whom: str) -> tuple[Json, list[Sentence]]:
    opening = r"^if the attack hits, (?:[a-z ]{3,20} takes the [a-z]+'s damage(?:,| and) )?"
    text = [it._replace(plain=re.sub(opening, "", it.plain)) for it in part.text[1:]]
    more, [attack] = outcomes_of(part.name, text), fields["effects"]
    hit = [it for it in attack["hit"] if it["do"] == "damage"] + more.finished()
    return fields | {
        "effects": [attack | {"hit": hit}],
        "when": fit_targets(whom) or None,
    }, more.left


def _swallow(part: Part) -> Reading | None:
    """One that takes no roll."""
    if not (
        part.text and re.match(r"the [a-z ]{2,30} (?:swallows|engulfs) an? ", part.text[0].plain)
    ):
        return None
    outcomes = outcomes_of(part.name, part.text)
    fields = aim_in(part.text[0].plain)[0] | {"effects": outcomes.finished()}
    return Reading(fields, tuple(outcomes.left))

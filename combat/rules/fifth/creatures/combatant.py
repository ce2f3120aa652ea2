"""A token as the rules read it: its sheet, with all that its conditions and traits add."""

from collections.abc import Iterable, Iterator, Set
from functools import cached_property
from typing import NamedTuple

from combat import sdk
from combat.rules.fifth.blocks.features import Feature, Limit
from combat.rules.fifth.blocks.formulas import OWN_NAMES, Values, filled, least
from combat.rules.fifth.blocks.modifiers import Changed, Modifier, Rule, When
from combat.rules.fifth.blocks.sheet import Prepared, Sheet
from combat.rules.fifth.blocks.terms import ABILITIES, SKILLS, Ability, Tested, key_of
from combat.rules.fifth.content.common_actions import COMMON_ACTIONS
from combat.rules.fifth.creatures.compendium import sheet_of, spell_of
from combat.rules.fifth.creatures.conditions import (
    CONDITIONS,
    Does,
    condition_named,
    exhausted,
    exhaustion_in,
)
from combat.rules.fifth.creatures.stored import DID, Mark, Tally, mark_of, tally_of
from combat.sdk import EVERYONE, Audience, Condition, Token, World
from combat.sdk.mat import CELL_FT, SPAN, sizes_larger

MAX_SIGHT_FT, _USUAL_SIGHT_FT = 600, 120
Tags = Set[str]
_NO_TAGS: Tags = frozenset()


class InForce(NamedTuple):
    """A modifier that a creature has, and where from."""

    modifier: Modifier
    name: str
    known_to: Audience = EVERYONE  # a trait is as secret as its sheet
    source: str | None = None
    mark: str | None = None  # the condition to end, if it works only once


class Held(NamedTuple):
    """A feature that a creature has, and how it came by it."""

    feature: Feature
    prepared: Prepared | None = None
    granted: tuple[str, Mark] | None = None  # by the condition of this name

    @property
    def name(self) -> str:
        return (self.prepared and self.prepared.label) or self.feature.name

    @property
    def takes_a_slot(self) -> bool:
        paid = self.feature.level or self.feature.spends_slot
        return bool(paid) and not (self.prepared and self.prepared.free)


def in_force_by(conditions: Iterable[Condition]) -> Iterator[tuple[Condition, str, Does]]:
    """What each condition does, by its name and that of each that it implies."""
    for held in conditions:
        mark = mark_of(held)
        if mark:
            yield held, mark.use.name, Does(mark.modifiers, rules=mark.rules)
        names = [*(mark.conditions if mark else filter(None, [condition_named(held.name)]))]
        for name in names:
            level = exhaustion_in(held.name)
            yield held, name, exhausted(level) if level else CONDITIONS[name]
            names += [each for each in CONDITIONS[name].implies if each not in names]


def modifiers_by(conditions: Iterable[Condition]) -> Iterator[tuple[Condition, str, Modifier]]:
    """Each under a name that all who see its bearer can read. An effect twice over counts once."""
    seen: set[object] = set()
    for held, cause, does in in_force_by(conditions):
        standard = cause in CONDITIONS
        name = cause if standard else held.name.partition(" (")[0]
        key = cause, name, source_of(held) if standard else None
        if does.modifiers and key not in seen:
            seen.add(key)
            yield from ((held, name, modifier) for modifier in does.modifiers)


def source_of(held: Condition) -> str | None:
    mark = mark_of(held)
    return mark.use.token if mark else held.source


def near(world: World, token: Token, feet: float) -> list[Token]:
    """The creatures within so many feet of it, itself too."""
    boxed = world.tokens_near(token.at, int(feet // CELL_FT) + 2 * max(SPAN.values()))
    return [t for t in boxed if not (t.thing or t.away) and world.feet_between(token, t) <= feet]


class Combatant:
    """It is of one moment: make another after any change."""

    def __init__(self, world: World, token: Token) -> None:
        self.world, self.token = world, token

    @classmethod
    def of(cls, world: World, token: str | Token) -> "Combatant":
        return cls(world, world[token])

    @classmethod
    def find(cls, world: World, token_id: str | None) -> "Combatant | None":
        return cls(world, token) if (token := world.find(token_id)) else None

    @cached_property
    def sheet(self) -> Sheet:
        return sheet_of(self.world, self.token)

    @cached_property
    def tally(self) -> Tally:
        return tally_of(self.token)

    @property
    def is_hero(self) -> bool:
        """It makes death saves, and rolls its own dice."""
        sheet = self.sheet
        monster = sheet.creature or sheet.challenge
        return bool(sheet.level or sheet.hero_class or (self.token.owner and not monster))

    @property
    def is_played(self) -> bool:
        """By a player, or as a hero by the GM. Its rolls are asked for."""
        return bool(self.token.owner) or self.is_hero

    @cached_property
    def _by_conditions(self) -> list[tuple[Condition, str, Does]]:
        return list(in_force_by(self.token.conditions))

    @cached_property
    def _names(self) -> set[str]:
        return {key_of(it) for held, name, _ in self._by_conditions for it in (name, held.name)} | {
            key_of(held.name) for held in self.token.conditions
        }

    def has(self, *names: str) -> bool:
        """Any of these conditions or effects."""
        return not self._names.isdisjoint(map(key_of, names))

    def has_from(self, source: str, *names: str) -> bool:
        wanted = set(map(key_of, names))
        return any(
            source_of(held) == source and not wanted.isdisjoint(map(key_of, (name, held.name)))
            for held, name, _ in self._by_conditions
        )

    @cached_property
    def rules(self) -> set[Rule]:
        own = (rule for feature in self.sheet.features for rule in feature.rules)
        return {*own, *(rule for _, _, does in self._by_conditions for rule in does.rules)}

    @property
    def able(self) -> bool:
        return not (self.token.helpless or "no_actions" in self.rules)

    @cached_property
    def values(self) -> Values:
        """For formulas."""
        sheet = self.sheet
        level = sheet.casting.level or sheet.level
        values: dict[str, int] = {ability: sheet.modifier(ability) for ability in ABILITIES}
        tier = 1 + sum(level >= step for step in (5, 11, 17))
        return values | {"pb": sheet.proficiency, "level": sheet.level, "tier": tier}

    @cached_property
    def own_values(self) -> Values:
        """For formulas that are now worked out for this creature, whoever wrote them."""
        values = self.values
        unknown = dict.fromkeys(("slot", "up", "spent", "damage", "ticks"), 0)
        mod = {"mod": values[self.sheet.casting.ability]}
        return {**unknown, **mod, **values, **{f"own_{name}": values[name] for name in OWN_NAMES}}

    @cached_property
    def _in_force(self) -> list[InForce]:
        secret = sdk.dice.sums_known_to(self.token)
        found = [
            InForce(modifier, feature.name, secret)
            for feature in self.sheet.features
            for modifier in feature.modifiers
        ]
        given = modifiers_by(self.token.conditions)
        return found + [
            InForce(it, name, EVERYONE, source_of(by), by.name) for by, name, it in given
        ]

    def modifiers(
        self, to: Changed, tags: Tags = _NO_TAGS, other: "Combatant | None" = None
    ) -> list[InForce]:
        return [
            each
            for each in self._in_force
            if each.modifier.to == to
            and not (each.modifier.of and tags.isdisjoint(each.modifier.of))
            and self.meets(each.modifier.when, other, tags, each.source)
        ]

    def amount(self, in_force: InForce) -> str:
        return filled(in_force.modifier.amount, self.own_values)

    def changed(self, base: int, to: Changed, tags: Tags = _NO_TAGS) -> int:
        """A number that no dice go into."""
        in_force = [(it.modifier.change, least(self.amount(it))) for it in self.modifiers(to, tags)]
        return adjusted(base, in_force)

    @cached_property
    def ac(self) -> int:
        return self.changed(self.sheet.ac, "ac")

    def save_bonus(self, ability: Ability) -> int:
        sheet = self.sheet
        trained = sheet.proficiency * (ability in sheet.proficient)
        return sheet.saves.get(ability, sheet.modifier(ability) + trained)

    def check_bonus(self, tested: Tested) -> int:
        sheet, ability = self.sheet, ability_of(tested)
        times = 2 if tested in sheet.expert else tested in SKILLS and tested in sheet.proficient
        return sheet.skills.get(tested, sheet.modifier(ability) + sheet.proficiency * times)

    def is_immune_to(self, name: str) -> bool:
        return name in self.sheet.immune_to or bool(self.modifiers("condition", {name.lower()}))

    @cached_property
    def features(self) -> list[Held]:
        """Its sheet's, its spells, those that its conditions grant, and what anyone can do."""
        own = [Held(feature) for feature in self.sheet.features]
        own += filter(None, map(self.casting, self.sheet.spells))
        for held in self.token.conditions:
            if mark := mark_of(held):
                own += [Held(feature, granted=(held.name, mark)) for feature in mark.grants]
        names = {key_of(each.name) for each in own}
        # One that needs a condition is there only while it has that.
        common = (
            it
            for it in COMMON_ACTIONS
            if not (it.when and it.when.i_have) or self.has(*it.when.i_have)
        )
        return own + [Held(each) for each in common if key_of(each.name) not in names]

    def casting(self, prepared: Prepared) -> Held | None:
        spell = spell_of(self.world, prepared.name)
        if spell is None:
            return None
        own = {name: getattr(prepared, name) for name in ("limit", "spends", "price")}
        changes = own | {"cost": prepared.cost or spell.cost}
        if spell.range_doubles and spell.range_ft:
            changes["range_ft"] = spell.range_ft * 2 ** (self.values["tier"] - 1)
        return Held(spell.model_copy(update=changes), prepared)

    def pool_of(self, held: Held) -> tuple[str, Limit] | None:
        """What a feature spends, by the name that it is counted under."""
        if spends := held.feature.spends:
            pool = next((p for p in self.sheet.pools if key_of(p.name) == key_of(spends)), None)
            return (pool.name, pool) if pool else (spends, Limit(most="0"))
        return (held.name, held.feature.limit) if held.feature.limit else None

    @cached_property
    def pools(self) -> dict[str, Limit]:
        own = filter(None, map(self.pool_of, self.features))
        return {pool.name: pool for pool in self.sheet.pools} | dict(own)

    def most(self, limit: Limit) -> int:
        return max(0, least(filled(limit.most, self.own_values)))

    def sees(self, other: "Combatant") -> bool:
        viewer, target = self.token, other.token
        if viewer.id == target.id:
            return True
        if target.hidden and target.side != viewer.side:
            return False
        # A monster's senses are on its sheet, so a seat that cannot read it goes by conditions.
        if isinstance(self.world, sdk.Known) and not self.world.reads(viewer):
            return not (viewer.blind or target.invisible)
        # Just far enough, which is quick. The usual range is for fog, and a longbow outshoots it.
        enough = int(2 * self.feet_to(other)) + CELL_FT * (SPAN[viewer.fills] + SPAN[target.fills])
        most = MAX_SIGHT_FT if viewer.sight_ft >= _USUAL_SIGHT_FT else viewer.sight_ft
        # What a player's token sees at its own range is already worked out.
        if enough > viewer.sight_ft or not viewer.owner:
            viewer = viewer.model_copy(update={"sight_ft": min(enough, most)})
        return self.world.sight_of(viewer, target) != "unseen"

    @property
    def feet_moved(self) -> float:
        """This turn, by what it has spent."""
        return (self.token.spent - self.token.used.get("stood", 0)) * CELL_FT

    def feet_to(self, other: "Combatant") -> float:
        return self.world.feet_between(self.token, other.token)

    def _senses_keenly(self, other: "Combatant") -> bool:
        senses = self.sheet.senses
        feet = max(senses.get("blindsight", 0), senses.get("truesight", 0))
        return bool(feet) and self.feet_to(other) <= feet

    def _is(self, health: str) -> bool:
        hp, most = self.token.hp, self.token.max_hp
        if health == "no_temporary_hp":
            return not self.token.temp_hp
        return {"hurt": hp < most, "bloodied": 2 * hp <= most, "down": hp == 0}[health]

    def _has_ally_beside(self, other: "Combatant") -> bool:
        pair = self.token.id, other.token.id
        beside = (it for it in near(self.world, other.token, CELL_FT) if it.id not in pair)
        # One that is hidden would be betrayed by the advantage that it gave.
        allies = (it for it in beside if it.side == self.token.side and not it.hidden)
        return any(Combatant(self.world, it).able for it in allies)

    def meets(
        self,
        when: When | None,
        other: "Combatant | None" = None,
        tags: Tags = _NO_TAGS,
        source: str | None = None,
    ) -> bool:
        """`source` gave this creature the effect that asks."""
        if when is None:
            return True
        return (
            tags >= set(when.tags)
            and not (when.any_tag and tags.isdisjoint(when.any_tag))
            and tags.isdisjoint(when.no_tag)
            and all(self._of_myself(when, source))
            and all(self._of_the_other(when, other, source))
            and not (
                when.either and not any(self.meets(w, other, tags, source) for w in when.either)
            )
            and not (when.unless and self.meets(when.unless, other, tags, source))
        )

    def _of_myself(self, when: When, source: str | None) -> Iterator[bool]:
        yield not when.i_have or self.has(*when.i_have)
        yield not self.has(*when.i_lack)
        yield not when.did or any(DID + tag in self.token.used for tag in when.did)
        yield when.fighting is None or self.world.fights(self.token) == when.fighting
        yield not when.my_health or self._is(when.my_health)
        yield not when.moved_ft or self.feet_moved >= when.moved_ft
        if when.sees_source is not None:
            giver = Combatant.find(self.world, source)
            # One that was given by hand has no source to hide from.
            yield (self.sees(giver) if giver else source is None) == when.sees_source

    def _of_the_other(
        self, when: When, it: "Combatant | None", source: str | None
    ) -> Iterator[bool]:
        if it is None:
            yield all(getattr(when, name) in (None, ()) for name in _NEED_ANOTHER)
            return
        me, token = self.token, it.token
        yield not when.types or it.sheet.type in when.types
        yield not when.not_types or it.sheet.type not in when.not_types
        yield not when.max_size or sizes_larger(token.size, when.max_size) <= 0
        yield when.larger_by is None or sizes_larger(token.size, me.size) <= when.larger_by
        yield not when.has or it.has(*when.has)
        yield not it.has(*when.lacks)
        yield not when.has_mine or it.has_from(me.id, *when.has_mine)
        yield not when.health or it._is(when.health)
        yield not when.immune_to or any(map(it.is_immune_to, when.immune_to))
        yield when.keen is None or it._senses_keenly(self) == when.keen
        yield when.max_hp is None or token.hp <= when.max_hp
        yield when.within_ft is None or self.feet_to(it) <= when.within_ft
        yield when.beyond_ft is None or self.feet_to(it) > when.beyond_ft
        yield when.seen is None or self.sees(it) == when.seen
        yield when.ally is None or (token.side == me.side) == when.ally
        yield when.ally_beside is None or self._has_ally_beside(it) == when.ally_beside
        yield when.is_source is None or (token.id == source) == when.is_source


_NEED_ANOTHER = (
    *("types", "max_size", "larger_by", "has", "has_mine", "health", "max_hp"),
    *("within_ft", "beyond_ft", "immune_to", "keen", "seen", "ally", "ally_beside", "is_source"),
)


def ability_of(tested: Tested) -> Ability:
    abilities: dict[str, Ability] = {**SKILLS, **{it: it for it in ABILITIES}}  # type: ignore[dict-item]
    return abilities.get(tested, "dex")


def adjusted(base: int, changes: Iterable[tuple[str, int]]) -> int:
    """The best floor first, then the bonuses, then doubling and halving, each once."""
    changes = list(changes)
    kinds = {kind for kind, _ in changes}
    total = max([base, *(amount for kind, amount in changes if kind == "at_least")])
    total += sum(amount for kind, amount in changes if kind == "bonus")
    total = total * (2 if "double" in kinds else 1) // (2 if "halve" in kinds else 1)
    return 0 if "fail" in kinds else max(0, total)

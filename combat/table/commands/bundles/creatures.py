"""Fitting a bundle's creatures to the rules of the table that they come to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from combat.model import Json
from combat.refusal import Refusal
from combat.table.commands.bundles.bundle import Bundle
from combat.table.commands.bundles.notes import noted
from combat.table.commands.bundles.saving import as_typed, some_of
from combat.table.commands.tokens.library import out_of_play
from combat.table.engine.conditions import MAX_CONDITIONS
from combat.table.engine.draft import Draft
from combat.table.engine.facts import Fact, has_hint, title_of
from combat.table.state.entities import Condition, Token

_MOST_TITLES = 16


class Arrivals:
    """It notes what each has lost on the way."""

    def __init__(self, draft: Draft, bundle: Bundle, pictures: Mapping[str, str]) -> None:
        self._draft, self._bundle, self._pictures = draft, bundle, pictures
        self._references = bundle.references
        self._lost: dict[str, list[str]] = defaultdict(list)  # by the name of a creature
        self._not_noted: list[str] = []  # titles of facts
        self._in_part: list[str] = []
        self._shortened: list[str] = []  # names of creatures
        self._in_notes: list[str] = []
        self.foreign = bundle.rules != draft.rules.name

    def fitted(self, key: str, token: Token) -> Token:
        """`key` is what its facts are filed under."""
        draft, rules = self._draft, self._draft.rules
        facts, conditions = self._bundle.facts.get(key, ()), token.conditions
        token = out_of_play(token).but(
            picture=self._pictures.get(token.picture or ""),
            hp=min(token.hp, token.max_hp),
            conditions=(),
        )
        if self.foreign:
            token = token.but(sheet=rules.blank_sheet)
        else:
            token = rules.take_in(draft, self._as_allowed(token), self._references)
            # A table names its own gauges, so even under the same rules they go by name.
            facts = tuple(fact for fact in facts if fact.means == "gauge")
        token = self._with_facts(token, facts)
        return token.but(conditions=[*self._conditions(token, conditions[:MAX_CONDITIONS])])

    def _as_allowed(self, token: Token) -> Token:
        """A player brings nothing that only the GM could have written on a sheet."""
        rules = self._draft.rules
        token = rules.with_sheet(token)
        for name, field in () if self._draft.seat.is_gm else rules.sheet.model_fields.items():
            if has_hint(field, "gm_only") and token.sheet.get(name) != rules.blank_sheet.get(name):
                self._lost[token.name].append(title_of(name, field))
                token = rules.with_sheet(token, **{name: rules.blank_sheet[name]})
        return token

    def _with(self, token: Token, fact: Fact) -> Token | None:
        with suppress(Refusal):
            return self._draft.rules.with_fact(self._draft, token, fact) if fact.means else None
        return None

    def _with_facts(self, token: Token, facts: Iterable[Fact]) -> Token:
        """What the sheet does not take whole goes in the notes."""
        to_note, lost = [], []
        for fact in facts:
            changed = self._with(token, fact)
            token = changed or token
            to_note += [fact] * (not changed or fact.does_more)
            lost += [fact] * (not changed)
        if lost:
            self._lost[token.name] += [fact.title for fact in lost]
        notes, shortened, left_out = noted(token.notes, self._bundle.rules_title, to_note)
        self._shortened += [token.name] * shortened
        self._not_noted += [fact.title for fact in left_out]
        for fact in (each for each in to_note if each not in left_out):
            (self._in_notes if fact in lost else self._in_part).append(fact.title)
        return token.but(notes=notes)

    def _conditions(self, token: Token, held: Iterable[Condition]) -> Iterator[Condition]:
        for each in held:
            try:
                yield self._draft.rules.condition(self._draft.known(), as_typed(each))
            except Refusal:
                self._lost[token.name].append(each.name[:80])

    def lost(self) -> list[Json]:
        return [{"name": name, "what": [*dict.fromkeys(it)]} for name, it in self._lost.items()]

    def warnings(self) -> Iterator[str]:
        draft, bundle = self._draft, self._bundle
        missing = [it for each in self._lost.values() for it in each]
        if self.foreign and (missing or self._in_part):
            yield f"It was made for {bundle.rules_title}, and this is {draft.rules.title}."
        elsewhere = {*self._in_notes, *self._not_noted}
        for words, names in (
            ("These attacks work, and what else they do is in the notes", self._in_part),
            ("Kept only as text in the notes", self._in_notes),
            ("Rules text is shortened at each “…”, to fit the notes of", self._shortened),
            ("There was no room in the notes for", self._not_noted),
            ("Not taken onto the sheet here", [it for it in missing if it not in elsewhere]),
        ):
            if names:
                yield f"{words}: {some_of(names, _MOST_TITLES)}."
        brought = () if self.foreign else self._references.items()
        if other := [key for key, it in brought if draft.reference(key) not in (None, it)]:
            differing = some_of(key.partition(":")[2] or key for key in other)
            yield f"This table has other figures for these, and uses its own: {differing}."

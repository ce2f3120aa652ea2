"""Changing a sheet, and what its editor asks."""

from functools import cache
from typing import Any, Literal, get_args

from pydantic import Field

from combat import sdk
from combat.rules.fifth.blocks.formulas import MEANINGS
from combat.rules.fifth.blocks.sheet import Sheet
from combat.rules.fifth.blocks.terms import ABILITIES, SKILLS, Tested, key_of, ordinal, title_of
from combat.rules.fifth.commands import creature_tab
from combat.rules.fifth.commands.as_typed import as_meant
from combat.rules.fifth.content.weapons import weapon_names
from combat.rules.fifth.creatures.changes import FIELDS, Editor
from combat.rules.fifth.creatures.combatant import Combatant, Held
from combat.rules.fifth.creatures.compendium import spell_of, text_of
from combat.rules.fifth.play import costs
from combat.rules.fifth.play.preparing import prepared
from combat.rules.fifth.play.summaries import by_hand, joined, numbers_of
from combat.rules.fifth.screens.choice_names import with_choices_named
from combat.rules.fifth.screens.patterns import PATTERNS
from combat.sdk import Command, Draft, Json, Known, Query, Refusal
from combat.sdk.sheets import edit_sheet


class ChangeSheet(sdk.OnToken):
    """Change one field of a sheet, or one entry of it. Only what then differs is stored."""

    label = "a change to a sheet"
    for_players = True
    type: Literal["change_sheet"] = "change_sheet"
    field: sdk.Name = Field(description="Of the sheet, or `slots` with a level as its entry.")
    entry: sdk.Name | None = Field(
        None, description="A key, a member, or the name in a list. Left out, a list is added to."
    )
    value: Any = Field(None, description="True or false for a member. Null removes an entry.")
    put_back: sdk.Flag = Field(False, description="To its class’s or its creature’s.")

    def perform(self, draft: Draft) -> None:
        token = draft.own_token(self.token)
        if self.field not in FIELDS:
            raise Refusal("invalid", f"field: the sheet has no “{self.field}”.")
        if self.put_back == ("value" in self.given()):
            raise Refusal("invalid", "Give either `value` or `put_back`.")
        editor = Editor(draft, token)
        if self.put_back:
            own = editor.put_back(self.field, self.entry)
        else:
            own = editor.set(self.field, self.entry, as_meant(self.field, self.entry, self.value))
        kept = {name: value for name, value in own.items() if value is not None}
        edit_sheet(draft, token, *own.keys() - kept.keys(), **kept)


def _about(me: Combatant, held: Held) -> str:
    level = held.feature.level
    use, feature = prepared(me, costs.plan_of(me, held, level))
    rank = level is not None and (f"{ordinal(level)} level" if level else "cantrip")
    return joined(rank, numbers_of(me.world, use, feature), by_hand(held.feature))


class SheetForm(Query):
    """For the editor: a whole sheet, what it refers to, and what of that has been changed."""

    type: Literal["sheet_form"] = "sheet_form"
    token: sdk.Id

    def answer(self, known: Known) -> Json:
        editor = Editor(known, known.own_token(self.token))
        me = Combatant(known, editor.token)
        usual = me.sheet.modifier(me.sheet.casting.ability) + me.sheet.proficiency
        return {
            "whole": editor.whole,
            "referred": {name: it for name, it in editor.base.items() if not isinstance(it, list)},
            "changed": editor.changed(),
            "bonuses": {
                "saves": {ability: me.save_bonus(ability) for ability in ABILITIES},
                "skills": {it: me.check_bonus(it) for it in get_args(Tested)},
                "casting": {"dc": 8 + usual, "attack": usual},
            },
            "about": {
                f"{'spells' if it.prepared else 'features'}.{it.name}": _about(me, it)
                for it in me.features
            },
        }


@cache
def _blocks() -> Json:
    return {
        "schema": with_choices_named(Sheet.model_json_schema()),
        "names": MEANINGS,
        "patterns": list(PATTERNS),
        "weapons": weapon_names(),
        "abilities": list(ABILITIES),
        "skills": list(SKILLS),
        "titles": {name: title_of(name) for name in (*ABILITIES, *SKILLS)},
    }


class SheetBlocks(Query):
    """For the editor: the sheet's JSON Schema, the weapons, and patterns for features."""

    type: Literal["sheet_blocks"] = "sheet_blocks"

    def answer(self, known: Known) -> Json:
        return _blocks()


class FeatureQuery(Query):
    """One of a sheet's features, or a spell, as blocks and with its text, to change or copy."""

    type: Literal["feature"] = "feature"
    token: sdk.Id
    name: sdk.Name
    spell: sdk.Flag = False

    def answer(self, known: Known) -> Json:
        me = Combatant(known, known.own_token(self.token).but(conditions=()))
        own = (each for each in me.sheet.features if key_of(each.name) == key_of(self.name))
        feature = spell_of(known, self.name) if self.spell else next(own, None)
        if feature is None:
            raise Refusal("not_found", f"name: there is no “{self.name}”.")
        text = feature.text or text_of(me.token, feature.name, self.spell)
        return feature.as_json() | {"text": text}


COMMANDS: tuple[type[Command], ...] = (ChangeSheet,)
QUERIES: tuple[type[Query], ...] = (SheetForm, SheetBlocks, FeatureQuery, *creature_tab.QUERIES)

"""Rolling a check or a save from the sheet, and the GM's asking for one."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from combat import sdk
from combat.rules.fifth.blocks.features import Check, Save
from combat.rules.fifth.blocks.terms import ABILITIES, SKILLS, Ability, Edge, Tested, title_of
from combat.rules.fifth.commands.features import Ids
from combat.rules.fifth.creatures.combatant import Combatant
from combat.rules.fifth.play.checks import Testing, plain_trial
from combat.rules.fifth.play.d20 import EDGE_INPUT
from combat.sdk import Draft, Known, Refusal, Reply, Step, dice

_KEYS = {title_of(each).lower(): each for each in (*ABILITIES, *SKILLS)}


def _as_key(value: object) -> object:
    """So that "Sleight of Hand" and "Dexterity" will do."""
    return _KEYS.get(name := value.strip().lower(), name) if isinstance(value, str) else value


class _Roll(sdk.Model):
    of: Annotated[Tested, BeforeValidator(_as_key)] | None = Field(
        None, description="An ability, a skill or initiative."
    )
    save: Annotated[Ability, BeforeValidator(_as_key)] | None = None
    private: dice.Private = False

    @model_validator(mode="after")
    def _is_one_roll(self) -> Self:
        if (self.of is None) == (self.save is None):
            raise ValueError("give either `of` or `save`")
        return self

    @property
    def test(self) -> Check | Save:
        return Check(of=(self.of,)) if self.of else Save.read({"ability": self.save})


class MakeCheck(_Roll, sdk.Action):
    """Roll a check or a save. Initiative is kept for the coming fight, or taken into this one."""

    label = "a roll"
    type: Literal["check"] = "check"
    token: sdk.Id
    edge: Edge | None = Field(None, description="In place of what is worked out.")
    rolled: dice.Rolled = ()

    def check(self, known: Known) -> None:
        me = Combatant(known, known.own_token(self.token))
        d20 = plain_trial(me, self.test).d20._replace(chosen=self.edge)
        dice.check_faces(known, d20.dice, self.rolled)
        if self.of == "initiative" and known.fights(me.token) and not known.seat.is_gm:
            known.breach("forbidden", f"{me.token.name} already has its place in the fight.")

    def preview(self, known: Known) -> sdk.Preview:
        trial = plain_trial(Combatant(known, known.own_token(self.token)), self.test)
        d20 = trial.d20._replace(chosen=self.edge)
        rows = [
            (label, ", ".join(dict.fromkeys(each.name for each in reasons)))
            for change, label in _REASONS.items()
            if (reasons := d20.having(change))
        ]
        edge = "" if d20.edge == "none" else f" with {d20.edge}"
        headline = "Fails with no roll" if d20.having("fail") else f"{d20.sum}{edge}"
        return sdk.Preview(headline=headline, rows=rows, inputs=(EDGE_INPUT, sdk.PRIVATE))

    def steps(self, draft: Draft) -> list[Step]:
        own = Reply(choice="roll", rolled=self.rolled, fields={"edge": self.edge})
        # In a fight, finding someone takes the Search action.
        more = {"own": own, "seeks": not draft.fights(draft[self.token])}
        return [Testing(test=self.test, targets=(self.token,), private=self.private, **more)]


_REASONS = {
    "advantage": "Advantage",
    "disadvantage": "Disadvantage",
    "bonus": "Added",
    "fail": "It fails",
}


class AskRoll(_Roll, sdk.Command):
    """Ask players for a check or a save, all at once. Monsters roll by themselves."""

    label = "asking for a roll"
    type: Literal["ask_roll"] = "ask_roll"
    tokens: Ids = Field((), description="By default, every hero on the scene who is up.")
    dc: Annotated[sdk.Whole, Field(ge=1, le=100)] | None = Field(None, description="Never shown.")

    def perform(self, draft: Draft) -> sdk.Json:
        named = [draft.token(each) for each in dict.fromkeys(self.tokens)]
        tokens = named or [each for each in party_of(draft) if not each.down]
        if not tokens:
            raise Refusal("invalid", "tokens: there is no hero here to ask.")
        if self.dc and self.of == "initiative":
            raise Refusal("invalid", "dc: initiative has none.")
        for token in tokens:
            draft.check_free(token)
        ids = [each.id for each in tokens]
        asked = Testing(test=self.test, targets=ids, dc=self.dc, private=self.private)
        return sdk.play(draft, [asked])


def party_of(world: sdk.World) -> list[sdk.Token]:
    here = (each for each in world.tokens() if not each.thing)
    return [it for it in here if it.side == sdk.HEROES or it.owner]

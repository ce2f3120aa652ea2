"""Running away."""

from collections.abc import Sequence
from typing import Literal

from combat import sdk
from combat.rules.ffd6.actions.checks import DIFFICULTY, Attempt, Checking
from combat.rules.ffd6.basics.rolls import added, chance_to_meet, check_modifiers
from combat.rules.ffd6.character.fighter import Fighter, has_status, note
from combat.sdk import Draft, Refusal, Step, Token, quiet
from combat.sdk.dice import percent

_FORFEIT = "no gil, experience or Destiny for this fight"


class RunAway(Checking):
    """The Escape skill against the table's difficulty, or one that the GM gives."""

    label = "running away"
    type: Literal["run_away"] = "run_away"

    def title(self, fighter: Fighter) -> str:
        return "Run away"

    def check_means(self, fighter: Fighter) -> None:
        check_way_out(fighter)
        super().check_means(fighter)

    def _needs(self, fighter: Fighter) -> int:
        return _difficulty_for(fighter) if self.difficulty is None else self.difficulty

    def card(self, fighter: Fighter) -> sdk.Preview:
        needs = self._needs(fighter)
        return sdk.Preview(
            headline=f"{percent(chance_to_meet(fighter, 'escape', needs))} to escape",
            rows=(
                ("Roll", f"2d6{added(check_modifiers(fighter, 'escape'))} against {needs}"),
                ("Then", _FORFEIT),
            ),
            inputs=(DIFFICULTY,) if fighter.world.seat.is_gm else (),
        )

    def effects(self, draft: Draft, fighter: Fighter) -> Sequence[Step]:
        needs = self._needs(fighter)
        attempt = TryToFlee(token=fighter.id, roll="escape", difficulty=needs, rolled=self.rolled)
        return [attempt.but(bent_by=draft.bent_by)]


class TryToFlee(Attempt):
    tag = "ffd6.try_to_flee"
    bent_by: sdk.BentBy = None

    @property
    def doing(self) -> str:
        return "tries to run away"

    def succeed(self, draft: Draft) -> None:
        flee(draft, self.token, self.bent_by)


def _is_shut_in(fighter: Fighter) -> bool:
    return fighter.settings.no_escape and not fighter.token.waived


def check_way_out(fighter: Fighter) -> None:
    if not fighter.world.fights(fighter.token):
        raise Refusal("invalid", "There is no fight to run from.")
    if _is_shut_in(fighter):
        ruling = "The GM has ruled that there is no way out of this fight."
        fighter.world.breach("forbidden", ruling, gm_only=True)


def _is_formidable(foe: Fighter) -> bool:
    """A hidden one does not count, or the difficulty and the summary would betray it."""
    return (foe.is_("notorious") or foe.is_("boss")) and not (foe.token.down or foe.token.hidden)


def _difficulty_for(fighter: Fighter) -> int:
    world, settings = fighter.world.known(), fighter.settings
    foes = (Fighter(world, t) for t in world.tokens() if t.side != fighter.token.side)
    pursued = any(_is_formidable(foe) and not foe.has("Fled") for foe in foes)
    return settings.escape_boss if pursued else settings.escape


def flee(draft: Draft, token_id: str, bent_by: sdk.BentBy) -> None:
    fighter = Fighter(draft, token_id)
    if not draft.fights(fighter.token) or fighter.has("Fled"):
        return
    if _is_shut_in(fighter) and bent_by != "gm":
        draft.tell(fighter.token, " finds no way out")
        return
    note(draft, token_id, slow=None)
    token = draft[token_id]
    fled = (*token.conditions, sdk.condition("Fled"))
    draft.put(token.but(conditions=fled[-sdk.MAX_CONDITIONS :]))
    draft.tell(token, " escapes")


def all_have_fled(draft: Draft, fight: sdk.Fight) -> bool:
    """All the heroes who could, that is."""
    standing = []
    for scene in fight.scenes:
        with draft.on(scene):
            standing += [it for it in draft.tokens(_is_standing_hero) if it.id in fight.fighters]
    return bool(standing) and all(has_status(token, "Fled") for token in standing)


def _is_standing_hero(token: Token) -> bool:
    return token.side == sdk.HEROES and not token.down


def tell_summary(draft: Draft, fight: sdk.Fight, all_fled: bool) -> None:
    heroes = [t for t in draft.tokens() if t.side == sdk.HEROES and t.id in fight.fighters]
    for hero in heroes:
        if has_status(hero, "Fled"):
            draft.tell(hero, " fled", quiet(f" · {_FORFEIT}"))
        elif all_fled:
            draft.tell(hero, " is left behind")
    if not (all_fled and heroes):
        return
    foes = (Fighter(draft, token) for token in draft.tokens() if token.side != sdk.HEROES)
    lurking = [foe.token for foe in foes if _is_formidable(foe)]
    for token in lurking:
        draft.tell(token, " is still out there")
    if not lurking:
        draft.tell("All have fled, and the encounter is void")

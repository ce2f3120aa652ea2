"""A player with no hero takes one that waits, or makes one."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from combat.mat.geometry.grid import Cell
from combat.model import Id, Json, Name
from combat.refusal import Refusal, objection
from combat.table.commands.tokens.fields import DEFAULT_HP
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.indexes.seating import heroes_of
from combat.table.play.travel import travel
from combat.table.state.entities import HEROES, Seat, Token
from combat.table.state.log import strong
from combat.table.state.names import visible
from combat.table.state.state import State, on_scene

_FRIENDS_TRIED = 3  # since the first may stand in a closet


def unclaimed_on(state: State, scene: str) -> list[Token]:
    """In the order that they go to those who do not choose, which is that of their turns."""
    slots = fight.slots if (fight := state.fight_on(scene)) else ()
    in_order = [state.tokens[slot.token] for slot in slots] + on_scene(state.tokens, scene)
    return list({it.id: it for it in in_order if it.unclaimed and it.scene == scene}.values())


def on_offer(state: State, scene: str) -> list[Token]:
    """Whoever has the invite may know their names and faces, in sight or not."""
    return [token for token in unclaimed_on(state, scene) if not token.hidden]


def check_needs_hero(state: State, seat: Seat) -> None:
    if not seat.is_player:
        raise Refusal("forbidden", "Only a player can take a hero. A GM adds a token.")
    if heroes_of(state, seat):
        raise Refusal("forbidden", "You have a hero already. Ask the GM for another.")


def check_may_make(state: State) -> None:
    if state.table.sheets_locked:
        raise Refusal("forbidden", "The GM has locked the sheets, so only they can make a hero.")


def take(draft: Draft, token: Token) -> None:
    draft.put(token.played_by([draft.seat.id, *token.players]).but(unclaimed=False))
    draft.tell(strong(draft.seat.name), " plays ", draft[token], kind="notice")


class ClaimToken(Command):
    """Play a hero who waits for a player on your scene. For a player who has none."""

    label = "taking a hero"
    for_players = True
    type: Literal["claim_token"] = "claim_token"
    token: Id

    def perform(self, draft: Draft) -> None:
        check_needs_hero(draft.state, draft.seat)
        offered = {token.id: token for token in on_offer(draft.state, draft.seat.scene)}
        if self.token not in offered:
            raise Refusal(
                "conflict", "That hero is not free. Someone may have just taken it. Choose again."
            )
        # Or a player could read each sheet in turn, and look through each hero's eyes.
        draft.leave_undo_to_gm()
        take(draft, offered[self.token])


def _as_text(value: object) -> object:
    return str(value) if type(value) is int else value


Choices = Annotated[
    dict[Name, Annotated[Name, BeforeValidator(_as_text)]],
    Field(max_length=20, description="What the rules ask about a new hero, such as its class."),
]


def _whole(draft: Draft, choices: dict[str, str]) -> dict[str, str]:
    """With the usual option for whatever is left out."""
    inputs, whole = draft.rules.hero_inputs(draft.table), {}
    if stray := choices.keys() - {each.name for each in inputs}:
        raise Refusal("invalid", f"choices: these rules do not ask for “{min(stray)}”.")
    for each in inputs:
        options = {value.casefold(): value for value, _ in each.options}
        given = choices.get(each.name, each.value or each.options[0][0]).casefold()
        if given not in options:
            raise Refusal("invalid", f"{each.name}: choose from {', '.join(options.values())}.")
        whole[each.name] = options[given]
    return whole


class MakeHero(Command):
    """Add a token of your own, beside the party or at the entrance. For a player who has none."""

    label = "making a hero"
    for_players = True
    type: Literal["make_hero"] = "make_hero"
    name: Name = Field(title="Your hero’s name")
    choices: Choices = Field(default_factory=dict)

    def perform(self, draft: Draft) -> Json:
        check_needs_hero(draft.state, draft.seat)
        check_may_make(draft.state)
        if not visible(self.name):
            raise Refusal("invalid", "name: this cannot be empty.")
        hero = Token(
            id=draft.new_id(),
            scene=draft.scene.id,
            name=self.name,
            at=(0, 0),
            side=HEROES,
            owner=draft.seat.id,
            hp=DEFAULT_HP,
            max_hp=DEFAULT_HP,
            move_points=draft.table.options.move_points,
            sheet=draft.rules.blank_sheet,
        )
        hero = draft.rules.new_hero(draft, hero, _whole(draft, self.choices))
        bring_in(draft, hero)
        draft.tell(strong(draft.seat.name), " plays ", draft[hero], kind="notice")
        return {"id": hero.id}


def bring_in(draft: Draft, hero: Token) -> None:
    """A party that is deep in a dungeon has left its entrance far behind."""
    played = draft.state.tokens.in_order(token.id for token in draft.owned_tokens())
    party = [t for t in played if not (t.hidden or t.away or t.players == (draft.gm,))]
    party.sort(key=lambda token: token.side != HEROES)
    waiting = [token for token in on_offer(draft.state, hero.scene) if not token.away]
    places: list[Cell | None] = [token.at for token in party[:_FRIENDS_TRIED]]
    places += [draft.scene.entrance] if draft.scene.entrance else [t.at for t in waiting[:1]]
    if not (places or played):
        places = [None]  # for travel to find an open room; else it would go by a hidden token
    for at in places:
        if not objection(travel, draft, [hero], hero.scene, at):
            return
    raise Refusal("occupied", "There is no place for a new hero to arrive. Ask the GM for a token.")

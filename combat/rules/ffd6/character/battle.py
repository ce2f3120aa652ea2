"""What these rules keep about a fight, beside its slots."""

from pydantic import Field

from combat.sdk import Draft, Fight, Json, Model, Slot, World
from combat.sdk.waiting import Declared

SURPRISE = 0  # the number of the pre-emptive round


class Member(Model):
    token: str
    strike: Json
    slow: bool = False  # the team waits for the start of its next turn
    declared: Declared = Field(default_factory=dict)


class Team(Model):
    """A Teamwork Attack that has been declared and has not yet landed."""

    target: str
    members: tuple[Member, ...]
    awaited: tuple[str, ...]


class Guard(Model):
    """A team whose attack worked, and whose members can take attacks for one another."""

    members: tuple[str, ...]
    last_round: int


class Interruption(Model):
    """A turn bought with Destiny, and how things stood before it."""

    token: str
    slot: str | None
    used: dict[str, int]
    spent: float


class Battle(Model):
    sides: tuple[str, ...] = ("heroes",)  # those that go first; any others follow
    side: str = "heroes"  # whose turn it is
    teams: tuple[Team, ...] = ()
    guards: tuple[Guard, ...] = ()
    grappling: tuple[str, ...] = ()  # under Stop until the round ends
    interruptions: tuple[Interruption, ...] = ()


def battle_of(fight: Fight | None) -> Battle:
    return Battle.read(fight.details if fight else {})


def amended(fight: Fight, **changes: object) -> Fight:
    """As it was stored, if nothing differs, since undo compares it with old copies."""
    old = battle_of(fight)
    new = old.but(**changes)
    return fight if new == old and fight.details else fight.but(details=new.as_json())


def amend(draft: Draft, **changes: object) -> None:
    if draft.fight:
        draft.put(amended(draft.fight, **changes))


def slot_of(fight: Fight, token: str) -> Slot:
    return next(slot for slot in fight.slots if slot.token == token)


def in_surprise(world: World) -> bool:
    return bool(world.fight and world.fight.round == SURPRISE)

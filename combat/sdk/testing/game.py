"""A table with a fixed cast, played without a server."""

import json
from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from random import Random
from typing import Any, Self

from combat.dice.chance import Chance
from combat.mat.geometry.grid import Cell
from combat.model import Json
from combat.refusal import Refusal
from combat.table.checks.integrity import IntegrityFault
from combat.table.commands.table.seats import Join
from combat.table.engine.requests import read_request
from combat.table.engine.ruleset import RuleSet
from combat.table.engine.vantage import Vantage
from combat.table.session import NewTable, Session
from combat.table.state.entry import Entry
from combat.table.state.log import hears
from combat.table.state.state import State
from combat.table.storage.codec import write_entry
from combat.table.views.view import view


def over_the_wire(value: object) -> Any:
    return json.loads(json.dumps(value))


class LoadedDice(Chance):
    """Shows the faces that a test asks for, then seeded ones."""

    def __init__(self, seed: int) -> None:
        super().__init__(Random(seed))
        self.faces: list[int] = []

    def die(self, sides: int) -> int:
        return self.faces.pop(0) if self.faces else super().die(sides)


class Game:
    """A GM, and unless `players` is false, Ana and Ben. `plan` is as for `POST /api/tables`."""

    def __init__(self, rules: RuleSet, seed: int = 0, players: bool = True, **plan: Any) -> None:
        self.session = Session(rules, LoadedDice(seed))
        self.entries: list[Entry] = []
        self.behind: dict[str, int] = {}  # the last `seq` sent to each seat that has not had all
        new = NewTable.read({"name": "Test", "width": 20, "height": 14} | plan)
        self.commit(self.session.first_entry(new))
        self.gm = Player(self, self.entries[0].seat)
        if players:
            self.ana, self.ben = self.join("Ana"), self.join("Ben")

    @property
    def state(self) -> State:
        return self.session.state

    def commit(self, entry: Entry) -> Any:
        self.entries.append(entry)
        self.session = self.session.after(entry)
        return over_the_wire(entry.result)

    def past(self, seq: int) -> Iterator[Json]:
        return (
            over_the_wire(write_entry(each)) for each in reversed(self.entries) if each.seq > seq
        )

    def join(self, name: str) -> "Player":
        seat = self.session.newcomer(name)
        self.commit(self.session.decide(seat, Join()))
        return Player(self, seat.id)

    def branch(self) -> Self:
        """A copy to try something on, with dice of its own. Its seats are `Player`s of the copy."""
        other = copy(self)
        other.entries = [*self.entries]
        other.session = replace(self.session, chance=LoadedDice(self.state.seq + 10_000))
        for name, player in vars(self).items():
            if isinstance(player, Player):
                setattr(other, name, Player(other, player.id))
        return other

    def add(self, name: str, at: Cell, owner: "Player | None" = None, **fields: object) -> str:
        """A token, with any field of `add_token`. Gives its id."""
        added = self.gm.do("add_token", name=name, at=at, owner=owner and owner.id, **fields)
        return str(added["id"])

    def rolls(self, *faces: int) -> None:
        """What the next dice will show."""
        assert isinstance(self.session.chance, LoadedDice)
        self.session.chance.faces = list(faces)

    def hp(self, token: str) -> int:
        return self.state.tokens[token].hp

    def at(self, token: str) -> Cell:
        return self.state.tokens[token].at

    def sheet(self, token: str) -> Json:
        return self.state.tokens[token].sheet

    def conditions(self, token: str) -> list[str]:
        return [each.name for each in self.state.tokens[token].conditions]

    @property
    def waiting(self) -> list[str]:
        """The names of the tokens that have a prompt open."""
        return sorted(self.state.tokens[each.token].name for each in self.state.prompts.values())


class Player:
    """One seat, which sends and is sent what a browser would."""

    def __init__(self, game: Game, seat: str) -> None:
        self.game, self.id = game, seat

    @property
    def vantage(self) -> Vantage:
        return self.game.session.known(self.id)

    @property
    def view(self) -> Any:
        return over_the_wire(view(self.vantage))

    @property
    def log(self) -> list[str]:
        return [line["text"] for line in self.view["log"]]

    @property
    def cues(self) -> list[Json]:
        return [cue for entry in self.game.entries for cue in self.cues_of(entry)]

    def cues_of(self, entry: Entry) -> list[Json]:
        return [cue.play for cue in entry.cues if hears(self.vantage.seat, cue.audience)]

    def do(self, type: str, **fields: object) -> Any:
        """Send a command, and give its result."""
        game, message = self.game, over_the_wire(fields | {"type": type})
        command = read_request(message, game.session.commands)
        try:
            entry = game.session.decide(self.vantage.seat, command, game.past, lambda: game.behind)
        except IntegrityFault as fault:
            # Not a refusal, which random play would pass over.
            raise AssertionError(f"{message} should have been refused sooner: {fault}") from fault
        return game.commit(entry)

    def refused(self, code: str, type: str, **fields: object) -> str:
        """Assert that a command is refused with this code, and give the message."""
        try:
            self.do(type, **fields)
        except Refusal as refusal:
            if refusal.code != code:
                raise AssertionError(f"{refusal.code}, not {code}: {refusal.message}") from None
            return refusal.message
        raise AssertionError(f"{type} was not refused")

    def ask(self, type: str, **fields: object) -> Any:
        """Send a query."""
        query = read_request(fields | {"type": type}, self.game.session.queries)
        return over_the_wire(query.answer(self.vantage))

    def prompt(self, token: str) -> Any:
        """The token's open prompt as this seat sees it, with its id."""
        for name, prompt in self.view["prompts"].items():
            if prompt["token"] == token:
                return prompt | {"id": name}
        raise AssertionError(f"This seat sees no prompt for {self.game.state.tokens[token].name}.")

    def choices(self, token: str) -> Json:
        """Those of the token's prompt, by name. Of several with one name, the first."""
        return {each["reply"]["choice"]: each for each in reversed(self.prompt(token)["choices"])}

    def answer(self, token: str, choice: str, **fields: object) -> Any:
        return self.do("answer", prompt=self.prompt(token)["id"], choice=choice, **fields)

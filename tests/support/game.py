"""A table with a fixed cast, played without a server."""

import json
from copy import copy
from random import Random

import pytest

from combat.dice.chance import Chance
from combat.refusal import Refusal
from combat.rules import rule_set
from combat.table.checks.integrity import Unsound
from combat.table.commands import COMMANDS
from combat.table.commands.table.seats import AddSpectator
from combat.table.commands.table.settings import Join
from combat.table.engine.requests import read_request
from combat.table.engine.vantage import Vantage
from combat.table.session import NewTable, decide, found, newcomer
from combat.table.state.log import hears
from combat.table.state.state import State
from combat.table.storage import codec
from combat.table.views.gestures import GESTURES, seen_by
from combat.table.views.queries import QUERIES
from combat.table.views.view import view


def over_the_wire(value):
    return json.loads(json.dumps(value))


class LoadedDice(Chance):
    """Shows the faces that a test asks for, then seeded ones."""

    def __init__(self, seed):
        super().__init__(Random(seed))
        self.faces = []

    def die(self, sides):
        return self.faces.pop(0) if self.faces else super().die(sides)


class Game:
    def __init__(self, seed=0, players=True, **plan):
        self.chance = LoadedDice(seed)
        plan = NewTable(**{"name": "Test", "width": 20, "height": 14} | plan)
        self.rules = rule_set(plan.rules)
        self.state, self.entries = State(), []
        self.behind = {}  # the last `seq` sent to each seat that has not had them all
        self.commit(found(plan, self.rules, self.chance))
        self.gm = Sitter(self, self.entries[0].seat)
        if players:
            self.ana, self.ben = self.join("Ana"), self.join("Ben")

    @property
    def waiting(self):
        """The names of the tokens that have a prompt open."""
        return sorted(self.state.tokens[each.token].name for each in self.state.prompts.values())

    def hp(self, token):
        return self.state.tokens[token].hp

    def lost(self, *tokens):
        losses = [self.state.tokens[token].max_hp - self.hp(token) for token in tokens]
        return losses if len(losses) > 1 else losses[0]

    def sheet(self, token):
        return self.state.tokens[token].sheet

    def at(self, token):
        return self.state.tokens[token].at

    def conditions(self, token):
        return [each.name for each in self.state.tokens[token].conditions]

    statuses = conditions  # as FFd6 calls them

    def player_of(self, token):
        """The GM, if it has no owner."""
        owner = self.state.tokens[token].owner
        return next((each for each in (self.ana, self.ben) if each.id == owner), self.gm)

    def set(self, **settings):
        self.gm.do("configure", settings=settings)

    def trial(self):
        """A copy with dice of its own, and its GM."""
        trial = copy(self)
        trial.entries, trial.chance = [], LoadedDice(self.state.seq + 10_000)
        return trial, Sitter(trial, self.gm.id)

    def commit(self, entry):
        self.entries.append(entry)
        self.state = self.state.after(entry)
        return over_the_wire(entry.result)

    def past(self, seq):
        return (over_the_wire(codec.write_entry(each)) for each in reversed(self.entries[seq:]))

    def join(self, name):
        seat = newcomer(self.state, name, self.chance)
        self.commit(decide(self.state, seat, Join(), self.rules, self.chance))
        return Sitter(self, seat.id)

    def watch(self):
        entry = decide(self.state, self.gm.vantage.seat, AddSpectator(), self.rules, self.chance)
        return Sitter(self, self.commit(entry)["id"])

    def add(self, name, at, owner=None, **fields):
        return self.gm.do("add_token", name=name, at=at, owner=owner and owner.id, **fields)["id"]

    def token(self, token):
        return self.gm.view["tokens"][token]

    def rolls(self, *faces):
        self.chance.faces = list(faces)

    @property
    def turn(self):
        turn = self.gm.view["turn"]
        return turn["round"], self.token(turn["token"])["name"]


class Sitter:
    def __init__(self, game, seat):
        self.game, self.id = game, seat

    @property
    def vantage(self):
        return Vantage(self.game.state, self.game.state.seats[self.id], self.game.rules)

    @property
    def view(self):
        return over_the_wire(view(self.vantage))

    @property
    def log(self):
        return [line["text"] for line in self.view["log"]]

    def do(self, type, **fields):
        game = self.game
        message = over_the_wire(fields | {"type": type})
        command = read_request(message, (*game.rules.commands, *COMMANDS))
        context = game.rules, game.chance, game.past, lambda: game.behind
        try:
            return game.commit(decide(game.state, self.vantage.seat, command, *context))
        except Unsound as fault:
            # Not a refusal, which random play would pass over.
            raise AssertionError(f"{message} should have been refused sooner") from fault

    def prompt(self, token):
        """The token's open prompt as this seat sees it, with its id."""
        [found] = [p | {"id": i} for i, p in self.view["prompts"].items() if p["token"] == token]
        return found

    def answer(self, token, choice, **fields):
        return self.do("answer", prompt=self.prompt(token)["id"], choice=choice, **fields)

    def choices(self, token):
        """Those of the token's prompt, by name. Of several with one name, the first."""
        return {each["reply"]["choice"]: each for each in reversed(self.prompt(token)["choices"])}

    @property
    def cues(self):
        return [cue for entry in self.game.entries for cue in self.cues_of(entry)]

    def cues_of(self, entry):
        return [cue.play for cue in entry.cues if hears(self.vantage.seat, cue.audience)]

    def ask(self, type, **fields):
        query = read_request(fields | {"type": type}, (*self.game.rules.queries, *QUERIES))
        return over_the_wire(query.answer(self.vantage))

    def gesture(self, type, **fields):
        gesture = read_request(fields | {"type": type}, GESTURES)
        return over_the_wire(seen_by(gesture, self.vantage, self.game.state.seats))

    def refused(self, code, type, **fields):
        """Assert the refusal, and return its message."""
        with pytest.raises(Refusal) as caught:
            self.do(type, **fields)
        assert caught.value.code == code, caught.value.message
        return caught.value.message

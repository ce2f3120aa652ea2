"""The test kit's table, with the shorthand that these tests use."""

from dataclasses import replace

from combat.rules import rules_for_new_table
from combat.sdk import testing
from combat.sdk.testing.game import over_the_wire
from combat.table.commands.table.seats import AddSpectator
from combat.table.engine.draft import Draft, Truth
from combat.table.engine.requests import read_request
from combat.table.state.zones import in_section
from combat.table.views.gestures import GESTURES, seen_by


class Game(testing.Game):
    def __init__(self, seed=0, players=True, rules=None, **plan):
        super().__init__(rules_for_new_table(rules), seed, players, **plan)

    @property
    def rules(self):
        return self.session.rules

    @testing.Game.state.setter
    def state(self, state):
        self.session = replace(self.session, state=state)

    @property
    def chance(self):
        return self.session.chance

    @chance.setter
    def chance(self, chance):
        self.session = replace(self.session, chance=chance)

    def lost(self, *tokens):
        losses = [self.state.tokens[token].max_hp - self.hp(token) for token in tokens]
        return losses if len(losses) > 1 else losses[0]

    def player_of(self, token):
        """The GM, if it has no owner."""
        owner = self.state.tokens[token].owner
        return next((each for each in (self.ana, self.ben) if each.id == owner), self.gm)

    def set(self, **settings):
        self.gm.do("configure", settings=settings)

    def watch(self):
        entry = self.session.decide(self.gm.vantage.seat, AddSpectator())
        return testing.Player(self, self.commit(entry)["id"])

    def token(self, token):
        return self.gm.view["tokens"][token]

    @property
    def turn(self):
        turn = self.gm.view["turn"]
        return turn["round"], self.token(turn["token"])["name"]


def gesture(player, type, **fields):
    """What each seat is shown of it."""
    made = read_request(fields | {"type": type}, GESTURES)
    return over_the_wire(seen_by(made, player.vantage, player.game.state.seats))


def draft_of(game):
    """The GM's, for what no command does."""
    return Draft(Truth(game.state, game.gm.vantage.seat, game.session.rules), game.session.chance)


def zones(state, section):
    return [zone.id for zone in in_section(state.zones, section)]

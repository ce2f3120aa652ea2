"""Two heroes and two monsters, all within Short range, for the tests of turns and rounds."""

from tests.support.game import Game

FIRE = {"name": "Fire", "mp": 6, "element": "fire"}
SPARK = {"name": "Spark", "mp": 2, "speed": "standard"}
TAUNT = {"name": "Taunt", "speed": "instant", "effect": "none", "to_hit": False, "dice": False}
SHEET = {"pwr": 10, "mp": 20, "spells": [FIRE, SPARK], "abilities": [TAUNT]}

# Against the usual AVD of 7. A hit deals 19.
HIT, MISS, CRITICAL = [4, 5], [1, 2], [6, 6]


class Skirmish(Game):
    def __init__(self, **plan):
        super().__init__(rules="ffd6", **plan)
        self.mira = self.enter("Mira", [2, 2], self.ana)
        self.sel = self.enter("Sel", [2, 4], self.ben)
        self.wolf = self.enter("Wolf", [4, 2])
        self.imp = self.enter("Imp", [4, 4])

    def enter(self, name, at, owner=None, **fields):
        return self.add(name, at, owner, **{"hp": 200, "sheet": SHEET} | fields)

    def start(self, **fields):
        self.gm.do("start_combat", **fields)
        return self

    def act(self, token, command, **fields):
        return self.player_of(token).do(command, token=token, **fields)

    def cannot(self, code, token, command, **fields):
        return self.player_of(token).refused(code, command, token=token, **fields)

    def write(self, token, **sheet):
        self.gm.do("edit_token", token=token, sheet=sheet)

    def edit(self, token, **fields):
        self.gm.do("edit_token", token=token, **fields)

    def give(self, token, status, rounds=None):
        self.gm.do("add_condition", token=token, name=status, rounds=rounds)

    def configure(self, **settings):
        self.gm.do("configure", settings=settings)

    def turn_to(self, token):
        """End turns, the one in progress too, until that token may act."""
        if self.gm.view["turn"]["token"]:
            self.gm.do("end_turn")
        while token not in self.gm.view["turn"]["up"]:
            self.gm.do("end_turn")

    def next_round(self):
        now = self.round
        while self.round == now:
            self.gm.do("end_turn")

    def send_away(self, token):
        here = self.gm.view["scene"]["id"]
        there = self.gm.do("add_scene")["id"]
        self.gm.do("view_scene", scene=here)
        self.gm.do("send_token", token=token, scene=there)

    @property
    def round(self):
        return self.gm.view["turn"]["round"]

    @property
    def up(self):
        return [self.state.tokens[token].name for token in self.gm.view["turn"]["up"]]

    def mp(self, token):
        return self.state.tokens[token].sheet["mp"]

    def points(self, token):
        return self.token(token)["move_points_left"]

    def told(self, words):
        return any(words in line for line in self.ana.log)

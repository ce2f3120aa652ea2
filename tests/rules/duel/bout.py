"""A bout drawn as in `tests.mat.drawing`. Ana plays A and C, Ben B, and the GM the rest."""

from tests.mat.drawing import draw
from tests.support.game import Game

HP, DAMAGE = 100, 10
NAMES = {"A": "Mira", "B": "Sel", "C": "Tam", "g": "Ogre", "i": "Imp", "r": "Rat"}
FACE_TO_FACE = """
    . . . . . . . . . .
    . A g . . . . . . .
    . . . . . . . . . .
    B . . . . . . . . i
"""
APART = """
    . . . . . . . . . .
    A . . . . g . . . .
    . . . . . . . . . .
"""

ATTACK, BLOCK, DODGE = {"do": "attack"}, {"do": "block"}, {"do": "dodge"}
FOLLOW = {"do": "move", "after": "foe"}


def move(x, y):
    return {"do": "move", "to": [x, y]}


def talk(words):
    return {"do": "talk", "words": words}


def when(trigger, then):
    return {"do": "if", "when": trigger, "then": then}


def skill(name, **fields):
    return {"do": "skill", "name": name, **fields}


def item(name, **fields):
    return {"do": "item", "name": name, **fields}


def special(name, **fields):
    return {"do": "special", "name": name, **fields}


class Bout(Game):
    """`mira={"reach": 2}` adds to a sheet, or to the token for such fields as `hp`. Mira begins."""

    def __init__(self, picture=FACE_TO_FACE, fight=True, grid="square", **cast):
        mat = draw(picture).mat
        super().__init__(rules="duel", grid=grid, width=16, height=10)
        for segment in mat.walls.near((0, 0), 30):
            self.gm.do("add_wall", points=[segment.a, segment.b], kind=segment.wall)
        for cell, ground in mat.terrain.items():
            self.gm.do("paint", cells=[cell], features=ground.features)
        for creature in sorted(mat.creatures, key=lambda each: each.id):
            name = NAMES[creature.id]
            owner = {"A": self.ana, "B": self.ben, "C": self.ana}.get(creature.id)
            given = {"damage": DAMAGE} | cast.pop(name.lower(), {})
            own = {"hp", "max_hp", "size", "hidden", "shown", "initiative", "side"} & given.keys()
            fields = {"hp": HP, "max_hp": HP, "initiative": 9 * (name == "Mira")}
            fields |= {field: given.pop(field) for field in own}
            fields["max_hp"] = max(fields["hp"], fields["max_hp"])
            setattr(self, name.lower(), self.add(name, creature.at, owner, sheet=given, **fields))
        assert not cast
        if fight:
            self.gm.do("start_combat")

    def declare(self, actor=None, target=None):
        """By default Mira targets the ogre."""
        if actor is None:
            actor, target = self.mira, self.ogre
        while self.gm.vantage.fight and self.gm.vantage.fight.token != actor:
            self.gm.do("end_turn")
        return self.player_of(actor).do("declare", token=actor, target=target)

    def lock(self, token, *actions):
        return self.player_of(token).answer(token, "lock", actions=actions)

    def exchange(self, plan, counter=(), actor=None, target=None, dice=()):
        """Plays it, and gives the beats."""
        self.declare(actor, target)
        self.rolls(*dice)
        self.lock(actor or self.mira, *plan)
        for prompt in self.state.prompts.values():
            self.lock(prompt.token, *counter)
        return self.beats()

    def alone(self, *plan):
        """Mira's turn, with no target."""
        return self.exchange(plan, actor=self.mira)

    def refused(self, token, *actions, code="invalid"):
        """The rule that is named. The editor foretold it, and the prompt is still open."""
        sitter = self.player_of(token)
        prompt = sitter.prompt(token)["id"]
        rule = sitter.refused(code, "answer", prompt=prompt, choice="lock", actions=actions)
        assert self.planner(token, *actions)["refusal"]["message"] == rule
        assert prompt in sitter.view["prompts"]
        return rule

    def planner(self, token, *actions):
        sitter = self.player_of(token)
        return sitter.ask(
            "planner", token=token, prompt=sitter.prompt(token)["id"], actions=actions
        )

    def latest(self, kind, sitter=None):
        """The cues of one kind that the latest command gave a seat."""
        return [cue for cue in (sitter or self.gm).cues_of(self.entries[-1]) if cue["kind"] == kind]

    def beats(self, sitter=None):
        return [cue["text"] for cue in self.latest("beat", sitter)]

    def edit(self, token, **fields):
        self.gm.do("edit_token", token=token, **fields)

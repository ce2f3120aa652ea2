"""Ana's hero against the GM's ogre. Until a fight starts, either acts as often as it likes."""

from tests.support.game import Game

GRIDS = ("square", "hex_pointy", "hex_flat")
HP = 200

FIRE = {"name": "Fire", "mp": 6, "element": "fire", "speed": "standard"}
BOW = {"name": "Bow", "range": "ranged"}


class Bout(Game):
    def __init__(self, hero=None, ogre=None, at=(2, 5), grid="square", **ogre_fields):
        super().__init__(rules="ffd6", grid=grid)
        sheet = {"pwr": 15, "mp": 20} | (hero or {})
        self.hero = self.add("Hero", [1, 5], self.ana, hp=HP, sheet=sheet)
        self.ogre = self.add("Ogre", at, **{"hp": HP, "sheet": ogre or {}} | ogre_fields)

    def attack(self, *faces, **fields):
        return self.act("attack", *faces, **fields)

    def cast(self, name, *faces, **fields):
        return self.act("use", *faces, name=name, **fields)

    def maneuver(self, kind, *faces, **fields):
        return self.act("maneuver", *faces, kind=kind, **fields)

    def act(self, type, *faces, **fields):
        self.rolls(*faces)
        return self.ana.do(type, **self._aimed(fields))

    def ogre_acts(self, type, *faces, **fields):
        self.rolls(*faces)
        return self.gm.do(type, **{"token": self.ogre, "target": self.hero} | fields)

    def card(self, type="attack", **fields):
        return self.ana.ask("preview", command={"type": type} | self._aimed(fields))

    def refused(self, code, type="attack", **fields):
        """Its message, which the preview must have foretold."""
        message = self.ana.refused(code, type, **self._aimed(fields))
        assert self.card(type, **fields)["refusal"]["message"] == message
        return message

    def _aimed(self, fields):
        return {"token": self.hero, "target": self.ogre} | fields

    def edit(self, token, **sheet):
        self.gm.do("edit_token", token=token, sheet=sheet)

    def give(self, token, *statuses):
        for name in statuses:
            self.gm.do("add_condition", token=token, name=name)

    def wall(self, a, b, **fields):
        return self.gm.do("add_wall", points=[a, b], **fields)["id"]

    def fight(self):
        self.gm.do("start_combat")
        return self

    def next_round(self):
        now = self.gm.view["turn"]["round"]
        while self.gm.view["turn"]["round"] == now:
            self.gm.do("end_turn")

    def overrule(self, damage):
        blow = [line["blow"] for line in self.gm.view["log"] if "blow" in line][-1]
        self.gm.do("overrule", blow=blow, damage=damage)

    @property
    def lying(self):
        """The ids of the objects on the mat, by name."""
        fixtures = self.ana.view["fixtures"].items()
        return {each["name"]: key for key, each in fixtures if each["kind"] == "object"}

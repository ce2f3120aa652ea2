"""Map files of the three formats: random layouts, which are then often damaged."""

import json

from combat.importers.reading import read_map
from combat.table.commands.map.scenes import ImportMap
from combat.table.storage import codec
from tests.fuzz.damage import spoil_bytes, spoil_json
from tests.importers import files
from tests.support.game import Game


def uvtt(random):
    def point():
        # On and just off the grid, where walls meet or nearly do.
        return [random.randint(-1, 11) + random.choice([0, 0, 0, 0.5, 1e-4, -0.03]) for _ in "xy"]

    def lines(most):
        found = _some(random, most, lambda: _some(random, 7, point))
        return [line + line[: random.randrange(2)] for line in found]

    file = files.uvtt(
        *lines(8),
        size=random.choice([(10, 8), (1, 1), (9.5, 0.3), (40, 3)]),
        origin=random.choice([(0, 0), (0, 0), point()]),
        objects_line_of_sight=[files.spots(*line) for line in lines(2)],
        portals=_some(random, 5, lambda: files.portal(point(), point(), random.random() < 0.7)),
        lights=_some(
            random, 2, lambda: {"position": files.spots(point())[0], "range": 3, "color": "ffeecc"}
        ),
    )
    return _written(random, file | random.choice([{}, {"image": ""}]))


def watabou(random):
    def near():
        return random.randint(-6, 6), random.randint(-6, 6)

    def room():
        return *near(), random.randint(0, 7), random.randint(0, 7), random.random() < 0.3

    file = files.watabou(
        room(),
        *_some(random, 7, room),
        doors=_some(random, 7, lambda: (*near(), random.randint(0, 10))),
        notes=_some(random, 3, lambda: {"pos": files.spots(near())[0], "text": "A", "ref": "1"}),
        columns=files.spots(*_some(random, 4, near)),
        water=files.spots(*_some(random, 4, near)),
        story="Long ago",
    )
    return _written(random, file)


def donjon(random):
    width, height = random.randint(1, 12), random.randint(1, 12)

    def place():
        return {"row": random.randint(-1, height), "col": random.randint(-1, width)}

    def room():
        box = {side: random.randint(0, 12) for side in ("north", "south", "west", "east")}
        door = place() | {"desc": "Locked", "trap": random.choice(["", "Darts"])}
        about = {"id": 1, "contents": {"detail": {"monster": ["Rats", "--"]}}}
        return box | about | {"shape": random.choice(["circle", ""]), "doors": {"east": [door]}}

    rows = ("".join(random.choices("######......,,,ADLTSPvu", k=width)) for _ in range(height))
    file = files.donjon(
        " ".join(rows),
        settings={"name": "Mint", "bleed": random.randrange(3)},
        rooms=[None, *_some(random, 4, room)],
        egress=_some(random, 2, lambda: place() | {"dir": random.choice(["north", "east"])}),
        corridor_features={"a": {"detail": random.choice(["Trap", "Dust"]), "marks": [place()]}},
        details={"history": "Old"},
    )
    return _written(random, file)


def _some(random, most, make):
    return [make() for _ in range(random.randint(0, most))]


def _written(random, file):
    content = json.dumps(spoil_json(random, json.loads(json.dumps(file)))).encode()
    return spoil_bytes(random, content) if random.random() < 0.1 else content


def check(content):
    """What a reader accepts, a table can take, store and show."""
    plan = read_map(content, "map.json")
    game = Game(players=False)
    entry = game.session.decide(game.gm.vantage.seat, ImportMap(plan=plan))
    game.commit(codec.read_entry(codec.write_entry(entry), game.state))
    assert game.gm.view["scene"]["width"] == plan.width

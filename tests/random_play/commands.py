"""Random commands from random seats, many of them illegal."""

from combat.mat.board.terrain import FEATURES
from combat.mat.board.walls import WALL_KINDS
from combat.mat.geometry.size import SIZES
from combat.sdk.testing.game import over_the_wire
from combat.table.views.view import view
from tests.random_play import fog, heights, markers, pictures, rooms, scenes, space
from tests.random_play.picking import pickers
from tests.support.game import zones

PRESETS = ["standard", "standard", "d20", "pool"]
NONSENSE = ["stay", "clear", "shield", "save", "defend", "decline", "accept", "dance"]

MAP_MAKING = [scenes, pictures, *[markers, rooms, fog] * 3]


def gms_view(game, scene):
    """Wherever the GM may be looking."""
    vantage = game.gm.vantage
    return over_the_wire(view(vantage.of(vantage.seat.but(scene=scene))))


def random_sheet(random):
    pick = random.choice
    return {
        "defence": pick([0, 3, 12]),
        "reach_ft": pick([5, 60, 60]),
        "attack": pick(["1d20+5", "12", "2d6!"]),
        "reaction": pick(["1d20", "1d20+10"]),
        "shield": pick([True, False]),
        "shield_durability": pick([None, 1, 3]),
        "essence": pick([0, 1, 4, 4]),
        "might": pick([0, 3]),
        "active_defence": pick(["ask", "ask", "ask", "always", "never"]),
        "skills": [{"name": "Dodge", "rating": 2, "additional": 1, "minimum": 2}],
        "abilities": [{"name": "Blur", "cost": 2, "replaces": pick([True, False])}],
        "attacks": [
            {"name": "Mend", "heals": True, "reach_ft": 60},
            {"name": "Lull", "nature": "mental", "reach_ft": 60, "condition": "Asleep"},
        ],
    }


def random_command(game, random):
    """A sitter, a command's type, and its fields."""
    if game.state.prompts and random.random() < 0.6:
        return random.choice([_random_answer, _random_answer, _random_upset])(game, random)
    state, pick = game.state, random.choice
    fight = next(iter(state.fights.values()), None)
    one_of, cell = pickers(random)

    def flag():
        return random.random() < 0.3

    token = fight.token if fight and not flag() else one_of(state.tokens)
    owner = pick([None, game.ana.id, game.ben.id])
    slots = [slot.id for slot in fight.slots] if fight else []
    aim = {"shape": pick(["burst", "cone", "line", "cube"]), "centre": cell(), "toward": cell()}
    born = {"size": pick(SIZES[:4]), "owner": owner, "hidden": flag(), "count": pick([1, 1, 2])}
    born["sheet"] = random_sheet(random)
    edit = pick([{"hp_change": -6}, {"hp": 9}, {"hidden": flag()}, {"owner": owner}])
    rolled = [random.randint(1, pick([6, 20])) for _ in range(flag() * 3)]
    attack = {"token": token, "target": one_of(state.tokens), "rolled": rolled}
    blast = {"radius_ft": pick([10, 25]), "difficulty": pick([2, 12]), "damage": pick(["1d6", "4"])}
    condition = {"token": one_of(state.tokens), "name": pick(["Dazed", "Asleep"])}
    options = [
        *[("attack", attack | {"name": pick([None, None, "Mend", "Lull", "Kick"])})] * 5,
        ("attack", attack | pick([{"hit": flag()}, {"cover": "half"}, {"edge": "advantage"}])),
        *[("blast", {"token": pick([token, None]), "rolled": rolled, **aim, **blast})] * 3,
        ("blast", {"centre": cell(), **blast}),
        ("run", {"token": token}),
        ("act", {"token": token, "text": "Waves", "instant": flag()}),
        ("add_condition", condition | {"rounds": pick([1, 1, None])}),
        ("remove_condition", condition),
        ("overrule", {"blow": one_of(state.blows), "damage": pick(["none", "half", "full", 99])}),
        ("edit_token", {"token": one_of(state.tokens), "sheet": random_sheet(random)}),
        ("edit_token", {"token": token, "waived": True}),
        ("configure", {"preset": pick(PRESETS), "real_dice": not flag()}),
        ("configure", {"settings": {"instant_actions": pick([None, 1]), "footing_penalty": 1}}),
        ("roll", {"dice": pick(["2d6+1", "2d6qq"]), "private": flag(), "rolled": rolled}),
        ("say", {"text": pick(["/r 1d20", "/gr 1d6 = 4", "/r"])}),
        ("answer", {"prompt": one_of(state.prompts), "choice": pick(NONSENSE)}),
        ("answer_all", {}),
        ("cancel", {"pending": pick([None, one_of(state.pending)])}),
        *[("add_token", {"name": "Imp", "at": cell(), **born})] * 2,
        *[("move", {"token": token, "to": cell(), "via": [cell()] * flag()})] * 4,
        *[("end_turn", {}), ("undo", {"anyone": flag()})] * 2,
        ("redo", {}),
        ("edit_token", {"token": token, **edit}),
        ("edit_token", {"token": token, "size": pick(SIZES[:5]), "shown": flag()}),
        ("remove_token", {"token": one_of(state.tokens) if flag() else "none"}),
        ("place", {"token": token, "to": cell()}),
        ("paint", {"cells": [cell(), cell()], "features": [pick(list(FEATURES))], "layer": flag()}),
        ("paint", {"cells": [cell()], "features": ["low_obstacle"], "durability": 1}),
        ("add_wall", {"points": [cell(), cell()], "kind": pick(list(WALL_KINDS)), "replace": True}),
        ("add_wall", {"points": [cell(), cell()], "durability": 1}),
        ("set_door", {"wall": one_of(state.walls), "open": flag()}),
        ("remove_wall", {"wall": one_of(state.walls)}),
        ("add_area", {"token": token, "radius_ft": 10, "follows": flag(), **aim}),
        ("remove_area", {"area": one_of(zones(state, "areas"))}),
        ("start_combat", {}),
        ("end_combat" if flag() else "start_combat", {}),
        ("reorder", {"slot": one_of(slots), "before": pick([None, *slots])}),
        (
            "configure",
            {"diagonals": pick(["equal", "alternating", "exact"]), "paused": flag() and flag()},
        ),
        ("say", {"text": "<b>Hello</b>"}),
    ]
    return pick([game.gm, game.gm, game.gm, game.ana, game.ben]), *pick(options)


def random_crowding(game, random):
    """Mounts and stacks, amid fighting or map making."""
    if random.random() < 0.45:
        return random.choice([game.gm] * 3 + [game.ana]), *random.choice(
            space.commands(game, random)
        )
    return random.choice([random_command, random_map_command])(game, random)


def random_heights(game, random):
    """Cliffs, flight and lasting areas, amid fighting and riding."""
    pick, share = random.choice, random.random()
    if game.state.prompts or share < 0.3:
        return random_command(game, random)
    source = space if share < 0.45 else heights
    return pick([game.gm] * 4 + [game.ana]), *pick(source.commands(game, random))


def random_map_command(game, random):
    """Mostly the GM's work on the map, while the players walk about on it and fight."""
    pick, share = random.choice, random.random()
    if share < 0.2:
        return random_command(game, random)
    if share < 0.3:
        return game.gm, *pick([("undo", {}), ("undo", {"anyone": True}), ("redo", {})])
    if share < 0.45:
        return _random_exploring(game, random)
    return pick([game.gm] * 19 + [game.ana]), *pick(pick(MAP_MAKING).commands(game, random))


def _random_exploring(game, random):
    pick = random.choice
    sitter = pick([game.ana, game.ben])
    seen = sitter.view
    own = pick([id for id, token in seen["tokens"].items() if token["yours"]] or ["none"])
    door = pick([id for id, wall in seen["walls"].items() if wall["kind"] == "door"] or ["none"])
    walk = "move", {"token": own, "to": [random.randint(0, 9), random.randint(0, 7)]}
    return sitter, *pick([*[walk] * 4, ("set_door", {"wall": door, "open": True}), ("undo", {})])


def _random_answer(game, random):
    """Mostly one that is on offer, from a seat that may give it."""
    pick = random.choice
    prompt = pick(list(game.state.prompts.values()))
    token = game.state.tokens[prompt.token]
    sitter = next((each for each in (game.ana, game.ben) if each.id == token.owner), game.gm)
    choice = pick(gms_view(game, token.scene)["prompts"][prompt.id]["choices"])
    reply = choice["reply"] | ({"to": pick(choice["places"])["at"]} if choice["places"] else {})
    proposal = {"choice": "defend", "skill": "Stealth", "reason": "Smoke"}
    twists = [
        *[{}] * 6,
        *[proposal] * 2,
        {"choice": pick(NONSENSE)},
        {"to": [random.randint(-1, 9), random.randint(0, 7)]},
        {"rolled": [random.randint(1, 22)]},
        {"ability": pick(["Blur", "Wings", 7])},
        {"success": pick([True, False, "yes"])},
    ]
    fields = {"prompt": prompt.id} | reply | pick(twists)
    return pick([sitter, sitter, sitter, game.gm, game.ben]), "answer", fields


def _random_upset(game, random):
    """Something that the GM does to an action while it waits."""
    pick = random.choice
    token = pick(pick(list(game.state.pending.values())).tokens)
    edit = pick([{"hp": 0}, {"hidden": True}, {"owner": None}, {"sheet": random_sheet(random)}])
    options = [
        *[("undo", {"anyone": True}), ("edit_token", {"token": token, **edit})] * 2,
        ("redo", {}),
        ("answer_all", {}),
        ("cancel", {}),
        ("remove_token", {"token": token}),
        ("configure", {"preset": pick(PRESETS)}),
    ]
    return game.gm, *pick(options)

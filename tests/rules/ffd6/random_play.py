"""Random FFd6 commands: mostly what the action bar offers, with junk and upsets among them."""

from random import Random
from typing import NamedTuple

from combat.refusal import Refusal
from combat.sdk.testing.game import Player
from tests.random_play.commands import NONSENSE
from tests.random_play.runs import GRIDS
from tests.support.game import Game
from tests.support.properties import played

WIDTH, HEIGHT = 9, 7

_STATUSES = ["Stop", "Seal", "Haste", "Haste", "Speed Break", "Asleep", "Cursed", "Fled"]
_SPELLS = [
    {"name": "Fire", "mp": 6, "element": "fire"},
    {"name": "Gust", "speed": "standard", "knockback": "short", "mp": 2},
    {"name": "Quake", "target": "local", "element": "earth", "knockback": "short"},
    {"name": "Mend", "speed": "instant", "effect": "healing", "target": "group"},
    {"name": "Hush", "speed": "standard", "effect": "none", "status": "Seal", "rounds": 1},
    {"name": "Exit", "effect": "escape", "target": "self"},
]
_JUNK = [
    {"rolled": [7]},
    {"target": "none"},
    {"band": "far"},
    {"teamwork": ["none"]},
    {"difficulty": 3},
    {"item": "Moon"},
    {"name": "Meteor"},
    {"to": [-1, 0]},
]


class Order(NamedTuple):
    sitter: Player
    type: str
    fields: dict
    promised: bool = False  # the bar, the preview or the prompt said that it would be accepted


def random_sheet(random):
    pick = random.choice
    weapon = {"range": pick(["short", "long"]), "knockback": pick([None, "short"])}
    return {
        "pwr": pick([1, 5]),
        "acc": pick([0, 6]),
        "avd": pick([2, 7]),
        "mp": pick([0, 8, 60]),
        "force": pick([0, 5]),
        "finesse": pick([0, 5]),
        "destiny": pick([0, 3]),
        "crit_from": pick([7, 12]),
        "weapon": pick([weapon | {"element": pick([None, "fire"])}] * 4 + [None]),
        "equipment": [{"name": "Buckler", "kind": "shield", "arm": 1}],
        "inventory": [{"name": "Dart", "kind": "weapon", "range": "medium"}],
        "items": [{"name": "Potion"}, {"name": "Smoke", "effect": "escape"}][: pick([1, 1, 2])],
        "spells": random.sample(_SPELLS, 3),
        "limit_break": pick([None, {"target": pick(["single", "group", "local", "self"])}]),
        "affinities": {"fire": pick(["weakness", "resistance", "immunity", "absorb"])},
        "properties": random.sample(["flying", "swarm", "boss", "rider"], pick([0, 1, 2])),
        "combat_abilities": pick([[], ["counterattack", "magical_counterattack"]]),
    }


def random_cell(random):
    return [random.randrange(WIDTH), random.randrange(HEIGHT)]


def random_hazard(random):
    pick = random.choice
    trigger = {"trigger": pick(["gm", "entering", "element"]), "victims": pick(["one", "group"])}
    kind, details = pick(
        [
            ("hindrance", {"rolls": "all"}),
            ("one_time", trigger | {"avoid": pick(["either", "none"])}),
            ("recurring", {"check": pick([None, "Force"])}),
        ]
    )
    cells = [random_cell(random) for _ in range(pick([0, 8, 16]))]
    return {"kind": kind, "details": details, "cells": cells, "hidden": random.random() < 0.2}


def random_order(game, random):
    view = game.gm.view
    if view["prompts"]:
        draws = [_answer] * 6 + [_upset, _meddling]
    elif not view["tokens"]:
        draws = [_meddling]
    elif view["turn"] is None:
        draws = [_start, _start, _meddling, _from_the_bar]
    else:
        draws = [_from_the_bar] * 9 + [_walk, _end_turn, _meddling, _meddling, _meddling]
    return random.choice(draws)(game, view, random)


def _sitter_for(game, token, random):
    """Mostly its owner."""
    owner = game.state.tokens[token].owner
    sitter = next((each for each in (game.ana, game.ben) if each.id == owner), game.gm)
    return random.choice([sitter] * 8 + [game.gm, game.ben])


def _someone_up(view, random):
    up = view["turn"]["up"] if view["turn"] and random.random() < 0.9 else []
    return random.choice(up or list(view["tokens"]))


def _filled_in(inputs, random):
    """As the browser would send them."""
    values = {}
    for each in inputs:
        offered = [key for key, _ in each["options"]] or [*each["hints"], ""]
        values[each["name"]] = random.choice([each["value"], random.choice(offered)])
    return {name: value for name, value in values.items() if value}


def _start(game, view, random):
    opening = random.choice([None, None, *view["table"]["openings"]])
    return Order(game.gm, "start_combat", {"opening": opening, "in_sight": random.random() < 0.5})


def _end_turn(game, view, random):
    token = _someone_up(view, random)
    fields = random.choice([{}, {"token": token}])
    return Order(_sitter_for(game, token, random), "end_turn", fields)


def _walk(game, view, random):
    token = _someone_up(view, random)
    to = [each + random.randint(-2, 2) for each in view["tokens"][token]["at"]]
    return Order(_sitter_for(game, token, random), "move", {"token": token, "to": to})


def _from_the_bar(game, view, random):
    pick, token = random.choice, _someone_up(view, random)
    sitter = _sitter_for(game, token, random)
    try:
        buttons = sitter.ask("actions", token=token)["buttons"]
    except Refusal:
        return Order(sitter, "defend", {"token": token})
    button = _pressed(game, buttons, random)
    if button is None:
        return Order(sitter, "end_turn", {"token": token})
    seen = sitter.view
    # As a player would, it tries another target if the card says no.
    for _ in range(3):
        command = {"token": token} | _aimed(button, seen, token, random) | button["command"]
        command, promised = _through_the_card(sitter, button, command, random)
        if promised or button["why_not"]:
            break
    if command["type"] in ("attack", "use") and random.random() < 0.8:
        # Dice that match, so that Teamwork Attacks often work.
        command["rolled"] = [5, random.randint(1, 6)]
    if random.random() < 0.08:
        command, promised = command | pick(_JUNK), False
    return Order(sitter, command.pop("type"), command, promised)


def _pressed(game, buttons, random):
    """Any button at times, but mostly one that gets on with the fight. None ends the turn."""
    ready = [each for each in buttons if not each["why_not"]]
    blows = [each for each in ready if each["command"]["type"] in ("attack", "use")]
    urgent = [each for each in ready if each["urgent"]]
    together = [each for each in blows if "teamwork" in each["command"]]
    new = _untried(game)
    untried = [each for each in ready if each["command"]["type"] in new]
    maneuvers = [each for each in ready if each["group"] == "Maneuvers"]
    keen = [urgent or together or blows, urgent or untried or blows, urgent or blows, maneuvers]
    return random.choice(random.choice([*keen, *keen, ready, ready, buttons]) or [None])


def _untried(game):
    done = {entry.label for entry in game.entries}
    return [c.model_fields["type"].default for c in game.rules.commands if c.label not in done]


def _through_the_card(sitter, button, command, random):
    """The command with its card filled in, and whether the page would let it be sent."""
    if button["needs"] in (None, "text"):
        return command, not button["why_not"]
    try:
        command = command | _filled_in(sitter.ask("preview", command=command)["inputs"], random)
        return command, not sitter.ask("preview", command=command)["refusal"]
    except Refusal:
        return command, False


def _aimed(button, view, token, random):
    pick, side = random.choice, view["tokens"][token]["side"]
    foes = [name for name, each in view["tokens"].items() if each["side"] != side]
    target = {"target": pick([*foes * 4, *view["tokens"], *view["fixtures"]])}
    place = pick([target, {"to": random_cell(random)}])
    return {"target": target, "place": place, "text": {"text": "Waves"}}.get(button["needs"], {})


def _answer(game, view, random):
    name, prompt = random.choice(list(view["prompts"].items()))
    choice = random.choice(prompt["choices"])
    inputs = _filled_in([*prompt["inputs"], *choice["inputs"]], random)
    fields = {"prompt": name} | choice["reply"] | inputs
    if random.random() < 0.15:
        fields |= random.choice([{"choice": random.choice(NONSENSE)}, *_JUNK])
        return Order(random.choice([game.gm, game.ana]), "answer", fields)
    sitter = game.gm if prompt["for_gm"] else _sitter_for(game, prompt["token"], random)
    offered = "choices" in sitter.view["prompts"].get(name, {})
    complete = all(each["name"] in inputs for each in choice["inputs"])
    return Order(sitter, "answer", fields, offered and complete)


def _upset(game, view, random):
    """What the GM does to an action while it waits."""
    options = [("cancel", {}), ("answer_all", {}), ("undo", {"anyone": True}), ("undo", {})]
    options += _on_a_token(game, random.choice(list(view["tokens"])), random)
    return Order(game.gm, *random.choice(options))


def _on_a_token(game, token, random):
    pick = random.choice
    edits = [
        {"hp": 0},
        {"hp": 60},
        {"hp": 60},
        {"hidden": pick([True, False])},
        {"owner": pick([None, game.ana.id])},
        {"side": pick(["heroes", "monsters", "bandits"])},
        {"sheet": random_sheet(random)},
        {"waived": True},
    ]
    return [
        *(("edit_token", {"token": token, **pick(edits)}) for _ in range(4)),
        *(("add_condition", _status(token, random)) for _ in range(2)),
        ("remove_token", {"token": token}),
        ("send_token", {"token": token, "scene": pick(list(game.state.scenes))}),
        ("destiny", {"token": token}),
        ("add_condition", {"token": token, "name": "Prone"}),
    ]


def _status(token, random):
    return {"token": token, "name": random.choice(_STATUSES), "rounds": random.choice([1, 2, None])}


def _meddling(game, view, random):
    pick, cell = random.choice, random_cell(random)
    token, fixture = pick([*view["tokens"]] or ["none"]), pick([*view["fixtures"]] or ["none"])
    born = {"size": pick(["medium", "large"]), "owner": pick([None, game.ben.id]), "hp": 40}
    settings = {
        "measured": random.random() < 0.6,
        "judged": pick(["narrated", "all"]),
        "no_escape": random.random() < 0.2,
        "statuses": [{"name": "Cursed", "rounds": 2, "avd": -9, "pwr": -9, "percent": 50}],
    }
    if random.random() < 0.15:
        return Order(pick([game.ana, game.ben]), pick(["undo", "undo", "redo", "end_combat"]), {})
    options = [
        *_on_a_token(game, token, random),
        *[("add_token", {"name": "Imp", "at": cell, "sheet": random_sheet(random), **born})] * 3,
        *[("configure", {"settings": settings}), ("set_off", {"hazard": fixture})] * 2,
        ("configure", {"fog": pick(["off", "off", "sight", "manual"])}),
        ("add_fixture", random_hazard(random)),
        ("edit_fixture", {"fixture": fixture, "hidden": True}),
        ("remove_fixture", {"fixture": fixture}),
        ("add_wall", {"points": [cell, random_cell(random)], "kind": pick(["wall", "low_wall"])}),
        ("place", {"token": token, "to": cell}),
        ("undo", {"anyone": pick([True, False])}),
        ("redo", {}),
        (pick(["end_combat", "answer_all", "cancel"]), {}),
    ]
    return Order(game.gm, *pick(options))


def set_up(seed, random):
    game = Game(seed, rules="ffd6", width=WIDTH, height=HEIGHT, grid=GRIDS[seed % 4])
    first = game.state.stage
    game.gm.do("add_scene", width=WIDTH, height=HEIGHT)
    game.gm.do("view_scene", scene=first)
    cast = [("Mira", [2, 2], game.ana), ("Sel", [2, 4], game.ben), ("Tam", [1, 3], game.ana)]
    for name, at, owner in [*cast, ("Wolf", [4, 2], None), ("Bat", [4, 4], None)]:
        game.add(name, at, owner, hp=90, sheet=random_sheet(random))
    if seed % 2:
        # What follows from a Teamwork Attack would otherwise be rare.
        mira, sel, _, wolf, _ = game.state.tokens
        game.gm.do("start_combat")
        game.ana.do("attack", token=mira, target=wolf, teamwork=sel, rolled=[6, 5])
        game.ana.do("end_turn")
        game.ben.do("attack", token=sel, target=wolf, rolled=[6, 5])
    for _ in range(2):
        game.gm.do("add_fixture", **random_hazard(random))
    return game


def play(seed, steps=100):
    random = Random(seed)
    return played(set_up(seed, random), random, random_order, steps)

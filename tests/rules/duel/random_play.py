"""Random Duel commands: mostly plans laid as the editor offers them, with junk and upsets."""

from random import Random

from combat.mat.board.terrain import FEATURES
from combat.mat.board.walls import WALL_KINDS
from tests.random_play.runs import GRIDS
from tests.rules.duel.bout import (
    ATTACK,
    BLOCK,
    DODGE,
    FOLLOW,
    item,
    move,
    skill,
    special,
    talk,
    when,
)
from tests.rules.ffd6.random_play import HEIGHT, WIDTH, Order, random_cell
from tests.support.game import Game
from tests.support.properties import played

SPECIALS = [{"name": "Topple", "damage": 4, "radius": 1}, {"name": "Pray", "restores": 3}]
_SKILLS = [
    {"name": "Bash", "damage": "2d6", "radius": 2, "mana": 3, "reach": 4},
    {"name": "Drain", "damage": 5, "damage_type": "poison", "heals": "1d4", "mana": 2},
    {"name": "Lull", "inflicts": "Asleep", "reach": 6, "radius": 1},
    {"name": "Ward", "1trn": True, "safe": True, "heals": 2},
]
ACTIONS = [
    *(ATTACK, BLOCK, DODGE, FOLLOW, move(0, 0), move(-1, 0), talk("one two three")),
    *(skill("Bash"), skill("Lull", on="foe"), skill("Cure", on="none"), special("Topple")),
    *(item("Salve"), item("Rez stone"), when("Bash", FOLLOW), when("attack", ATTACK), {"do": 7}),
]


def random_sheet(random):
    pick = random.choice
    return {
        "class": pick([None, "javelineer"]),
        "level": pick([1, 4, 9]),
        "mana": pick([0, 5, 20]),
        "max_mana": 20,
        "damage": pick(["1d6", "9", "1d4-3"]),
        "reach": pick([1, 1, 6]),
        "shield": pick([True, False]),
        "weapon_broken": pick([True, False, False]),
        "defences": {pick(["physical", "magus", "poison"]): pick([2, "immune"])},
        "skills": random.sample(_SKILLS, 2),
        "spells": [{"spell": pick(["fire", "cure"]), "radius": pick([0, 1])}],
        "items": [{"name": "Salve", "heals": 5}, {"name": "Dart", "damage": 3, "count": 2}],
        "stones": random.sample(["health", "mana", "rez"], 2),
    }


def random_order(game, random):
    if game.state.prompts:
        draws = [_answer] * 7 + [_upset] * 2 + [_meddling]
    elif not game.state.tokens:
        draws = [_meddling]
    elif game.gm.vantage.fight is None:
        draws = [_start, _start, _meddling, _declare]
    else:
        draws = [_declare] * 6 + [_drag, _standing, _meddling, _meddling]
    return random.choice(draws)(game, random)


def _player_of(game, token, random):
    """Or at times the GM, who may act for anyone."""
    owner = game.state.tokens[token].owner
    sitter = next((each for each in (game.ana, game.ben) if each.id == owner), game.gm)
    return random.choice([sitter] * 5 + [game.gm])


def _someone_up(game, random):
    fight = game.gm.vantage.fight
    return fight.token if fight and random.random() < 0.9 else random.choice([*game.state.tokens])


def _start(game, random):
    return Order(game.gm, "start_combat", {"in_sight": random.random() < 0.3})


def _drag(game, random):
    token = _someone_up(game, random)
    return Order(
        _player_of(game, token, random), "move", {"token": token, "to": random_cell(random)}
    )


def _declare(game, random):
    token = _someone_up(game, random)
    sitter = _player_of(game, token, random)
    if sitter.ask("actions", token=token)["buttons"][0]["why_not"]:
        return Order(sitter, "end_turn", {})
    known = [each.id for each in sitter.vantage.in_view()]
    fields = {"token": token, "target": random.choice([*known, None])}
    card = sitter.ask("preview", command=fields | {"type": "declare"})
    return Order(sitter, "declare", fields, promised=not card["refusal"])


def _standing(game, random):
    token = random.choice([*game.state.tokens])
    sitter = _player_of(game, token, random)
    actions = random.choice([None, _laid(sitter, random, token=token)])
    return Order(sitter, "standing_counter", {"token": token, "actions": actions}, promised=True)


def _laid(sitter, random, **asked):
    """As the browser lays cards, with no rule of its own."""
    actions = []
    for _ in range(random.randint(1, 3)):
        if action := _picked(sitter.ask("planner", actions=actions, **asked)["deck"], random):
            actions.append(action)
    return actions


def _picked(deck, random):
    pick = random.choice([each for each in deck if not each["why_not"]] or [None])
    if pick is None:
        return None
    action = pick["action"]
    if pick["places"]:
        return action | {"to": random.choice(pick["places"])}
    if pick["token_field"]:
        return action | {pick["token_field"]: random.choice(pick["tokens"])}
    if pick["triggers"]:
        then = _picked(pick["responses"], random)
        return action | random.choice(pick["triggers"])["action"] | {"then": then}
    return action | ({"words": "Hah"} if pick["needs_words"] else {})


def _answer(game, random):
    prompt = random.choice([*game.state.prompts.values()])
    if prompt.for_gm:
        order = [card["id"] for card in game.gm.ask("line_up", prompt=prompt.id)["order"]]
        random.shuffle(order)
        game.gm.ask("line_up", prompt=prompt.id, order=order)
        return Order(
            game.gm, "answer", {"prompt": prompt.id, "choice": "play", "order": order}, True
        )
    sitter, share = _player_of(game, prompt.token, random), random.random()
    reply = {"prompt": prompt.id, "choice": "lock"}
    if share < 0.15:
        return Order(sitter, "answer", reply | {"actions": random.choices(ACTIONS, k=2)})
    if share < 0.35:
        reply |= random.choice(sitter.view["prompts"][prompt.id]["choices"])["reply"]
    else:
        reply["actions"] = _laid(sitter, random, token=prompt.token, prompt=prompt.id)
    return Order(sitter, "answer", reply, promised=True)


def _edit(game, token, random):
    pick = random.choice
    edits = [
        *(
            {"hp": pick([0, 1, 30])},
            {"hidden": pick([True, False])},
            {"waived": pick([True, False])},
        ),
        *({"sheet": random_sheet(random)}, {"owner": pick([None, game.ana.id, game.ben.id])}),
        *({"side": pick(["heroes", "monsters"])}, {"move_points": pick([0, 5])}),
    ]
    return "edit_token", {"token": token, **pick(edits)}


def _upset(game, random):
    """Something done to an exchange while it waits."""
    token = random.choice(random.choice([*game.state.pending.values()]).tokens)
    if random.random() < 0.3:
        return Order(_player_of(game, token, random), "unlock", {"token": token})
    options = [
        *[_edit(game, token, random)] * 4,
        *(("undo", {"anyone": True}), ("undo", {}), ("redo", {}), ("answer_all", {})),
        *(("cancel", {}), ("remove_token", {"token": token})),
        ("add_condition", {"token": token, "name": "Asleep", "rounds": 1}),
    ]
    return Order(game.gm, *random.choice(options))


def _meddling(game, random):
    pick = random.choice
    token, cells = pick([*game.state.tokens, "none"]), [random_cell(random) for _ in range(4)]
    born = {"name": "Imp", "at": cells[0], "size": pick(["medium", "large"]), "hp": 20}
    heroes = [each.id for each in game.state.tokens.values() if each.side == "heroes"]
    corner = [random.randint(0, WIDTH), random.randint(0, HEIGHT)]
    options = [
        _edit(game, token, random),
        *[("add_token", born | {"sheet": random_sheet(random), "hidden": pick([True, False])})] * 2,
        ("meant_for", {"token": token, "heroes": pick([None, heroes[:1]])}),
        ("refresh_stones", {}),
        ("configure", {"settings": {"rearrange": pick([True, False]), "specials": SPECIALS}}),
        ("configure", {"fog": pick(["off", "sight"]), "own_sight": pick([True, False])}),
        ("configure", {"diagonals": pick(["equal", "alternating", "exact", "none"])}),
        ("paint", {"cells": cells, "features": [pick([*FEATURES])]}),
        ("add_wall", {"points": [cells[0], corner], "kind": pick([*WALL_KINDS]), "durability": 1}),
        ("add_trap", {"cells": cells, "text": "A pit"}),
        ("rule_climb", {"token": token, "success": pick([True, False])}),
        *(("undo", {"anyone": True}), ("undo", {}), ("redo", {}), ("end_combat", {})),
    ]
    return Order(pick([game.gm] * 9 + [game.ben]), *pick(options))


def play(seed, steps=70):
    random = Random(seed)
    game = Game(seed, rules="duel", width=WIDTH, height=HEIGHT, grid=GRIDS[seed % 4])
    game.gm.do("configure", settings={"rearrange": seed % 3 == 0, "specials": SPECIALS})
    cast = [("Mira", [2, 2], game.ana), ("Sel", [2, 4], game.ben)]
    for name, at, owner in [*cast, ("Wolf", [3, 2], None), ("Bat", [5, 4], None)]:
        game.add(name, at, owner, hp=random.choice([8, 40]), sheet=random_sheet(random))
    return played(game, random, random_order, steps)

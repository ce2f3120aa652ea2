"""What waits in the fixtures: one situation to a scene, each with its own fight.

A situation is a generator of three stages. It sets out its tokens, plays up to the state that is
stored, and plays on from there in a copy. Every die is given, so the outcomes can be compared.
"""

from types import SimpleNamespace

GM = "GM"


def scene(t, name, heroes, monsters, **plan):
    """Heroes down one column and monsters down the next. Their player has the scene's name."""
    seat = t.join(name)
    added = t.gm.do("add_scene", name=name, width=12, height=8, **{"grid": "square"} | plan)
    t.do(GM, "send_players", scene=added["id"], seats=[seat])
    tokens = []
    for x, sheets, owner in ((3, heroes, seat), (4, monsters, None)):
        for y, (called, sheet) in enumerate(sheets.items(), 3):
            tokens.append(add(t, called, (x, y), 20 - len(tokens), sheet, owner=owner))
    return name, *tokens


def add(t, name, at, initiative, sheet, **fields):
    return t.gm.add_token(name, at, hp=90, max_hp=90, initiative=initiative, sheet=sheet, **fields)


def end_turns(t, count):
    for _ in range(count):
        t.do(GM, "end_turn")


# The first scene of every table


def crypt(t, mira, brann, ogre):
    ann, ben = t.join("Ann"), t.join("Ben")
    t.do(GM, "configure", scene_name="Crypt", fog="sight", real_dice=True)
    t.do(GM, "add_wall", points=[[12, 0], [12, 12]])
    cast = SimpleNamespace(
        ann=ann,
        mira=add(t, "Mira", (2, 4), 20, mira, owner=ann),
        brann=add(t, "Brann", (6, 5), 15, brann, owner=ben),
        ogre=add(t, "Ogre", (7, 3), 10, ogre),
        lurker=add(t, "Lurker", (8, 5), 5, {}, hidden=True),
        ghoul=add(t, "Ghoul", (14, 5), 4, {}),
    )
    t.give_picture(cast.mira)
    t.do(GM, "add_condition", token=cast.ogre, name="Enraged", rounds=3, badge="RA")
    cast.saved = t.gm.do("save_token", token=cast.ogre, name="Troll")["id"]
    t.do(GM, "start_combat")
    t.do(GM, "end_combat")
    return cast


def dress(t, cast):
    t.do(GM, "add_trap", cells=[[3, 4]], text="Darts")
    t.do(GM, "add_trap", cells=[[6, 8], [7, 8]], text="Pit")
    t.do(GM, "add_trap", cells=[[1, 9]], text="Spikes", shown=True)
    t.do("Ann", "move", token=cast.mira, to=[3, 4])
    t.do(GM, "add_area", name="Web", shape="cube", centre=[2, 1], radius_ft=10)
    t.do(GM, "add_area", name="Breath", shape="cone", token=cast.ogre, toward=[10, 0], radius_ft=15)
    t.do("Ben", "add_area", name="Ward", token=cast.brann, radius_ft=5, follows=True)
    t.do("Ben", "undo")
    t.do("Ben", "redo")
    t.do("Ann", "add_condition", token=cast.mira, name="Blessed", rounds=2)
    t.do(GM, "add_condition", token=cast.brann, name="Marked")
    t.do(GM, "add_condition", token=cast.ghoul, name="Bound", rounds=2, helpless=True)
    t.do(GM, "edit_token", token=cast.ogre, hp_change=-7)
    t.do(GM, "undo")
    t.do(GM, "redo")
    t.do("Ben", "roll", dice="2d6+1", rolled=[3, 4])
    t.do(GM, "roll", dice="1d20", rolled=[11], private=True)
    t.do(GM, "start_combat")


def explore(t, cast):
    """From the start of Brann's turn."""
    t.do("Ben", "move", token=cast.brann, to=[6, 8])
    t.do(GM, "undo", anyone=True)
    t.do(GM, "redo")
    end_turns(t, 14)
    t.do(GM, "end_combat")
    t.do("Ann", "move", token=cast.mira, to=[3, 5])
    t.do("Ann", "move", token=cast.mira, to=[3, 3], via=[[3, 4]])  # over the sprung trap
    t.do(GM, "place_saved", saved=cast.saved, at=[10, 10])


# Standard

DEFENDER = {
    "essence": 3,
    "skills": [{"name": "Dodge", "rating": 2}, {"name": "Endurance", "rating": 5}],
    "abilities": [{"name": "Blur", "bonus": 2}],
}
BITER = {"attacks": [{"name": "Bite", "damage": "2d6+1", "condition": "Poisoned", "rounds": 2}]}


def blast(t):
    cast = crypt(t, {}, {"reaction": "1d20+2"}, {"shield": True, "shield_durability": 5})
    hound = add(t, "Hound", (7, 5), 3, {}, owner=cast.ann)
    yield
    dress(t, cast)
    aim = {"centre": [7, 4], "radius_ft": 10, "difficulty": 12, "name": "Fireball"}
    t.do("Ann", "blast", token=cast.mira, damage="3d6+2", rolled=[6, 5, 4], **aim)
    t.answer("Ben", cast.brann, "reaction", "clear", to=[6, 6], rolled=[15])
    t.answer(GM, cast.ogre, "reaction", "shield", rolled=[17])
    yield
    t.answer("Ann", hound, "reaction", "clear", to=[6, 6], refused="occupied")
    t.answer("Ann", hound, "reaction", "clear", to=[8, 6], rolled=[2])
    t.answer(GM, cast.lurker, "reaction", "stay")
    t.do("Ann", "end_turn")
    explore(t, cast)


def active_defence(t):
    player, hero, wolf = scene(t, "Defence", {"Hero": DEFENDER}, {"Wolf": BITER})
    yield
    t.do(GM, "start_combat")
    t.do(player, "end_turn")
    t.do(GM, "attack", token=wolf, target=hero, name="Bite", edge="advantage", rolled=[3, 14, 2, 5])
    yield
    t.answer(player, hero, "active_defence", "defend", skill="Dodge", ability="Blur")
    t.do(GM, "attack", token=wolf, target=hero, refused="spent")
    end_turns(t, 4)


def edited_sheet(t):
    player, hero, wolf = scene(t, "Edited", {"Hero": DEFENDER}, {"Wolf": {"damage": "1d6+1"}})
    # All in the first stage, which undo does not reach: it is refused for such an edit.
    t.do(GM, "start_combat")
    t.do(player, "end_turn")
    t.do(GM, "attack", token=wolf, target=hero, rolled=[14, 4])
    t.do(GM, "edit_token", token=wolf, sheet={"attack": "1d20-9", "damage": "1d6+30"})
    t.do(player, "edit_token", token=hero, sheet={"essence": 5})
    yield
    yield
    t.answer(player, hero, "active_defence", "defend", skill="Dodge")


def blast_with_no_caster(t):
    player, hero, wolf = scene(t, "Hexes", {"Hero": {}}, {"Wolf": {}}, grid="hex_pointy")
    yield
    t.do(GM, "start_combat")
    aim = {"shape": "cone", "centre": [1, 3], "toward": [6, 3], "radius_ft": 25}
    t.do(GM, "blast", difficulty=10, damage="2d8", rolled=[8, 3], **aim)
    t.answer(GM, wolf, "reaction", "clear", success=True)
    yield
    t.answer(player, hero, "reaction", "stay")


def proposal(t):
    player, hero, wolf = scene(t, "Proposal", {"Hero": DEFENDER}, {"Wolf": BITER})
    yield
    t.do(GM, "start_combat")
    t.do(player, "end_turn")
    t.do(GM, "attack", token=wolf, target=hero, name="Bite", rolled=[14, 2, 5])
    t.answer(player, hero, "active_defence", "defend", skill="Endurance", reason="I brace.")
    yield
    t.answer(player, hero, "skill_ruling", "accept", refused="forbidden")
    t.answer(GM, hero, "skill_ruling", "accept")


# FFd6

MAGE = {"mp": 20, "spells": [{"name": "Fire", "mp": 4, "element": "fire", "multiplier": 2}]}
SWORD = {"weapon": {"name": "Sword", "multiplier": 2}}
HAMMER = {"weapon": {"name": "Hammer", "knockback": "short"}}
COUNTERS = {"combat_abilities": ["counterattack"]}
LIMIT = {"limit_break": {"name": "Braver", "multiplier": 3}}


def hazard(t, kind, cells, hidden=False, **details):
    return t.gm.do("add_fixture", kind=kind, cells=cells, hidden=hidden, details=details)["id"]


def hazards(t):
    cast = crypt(t, SWORD | MAGE, {"finesse": 2}, {})
    yield
    dress(t, cast)
    hazard(t, "hindrance", [], name="Winds", penalty=2, rolls="attack, Finesse")
    hazard(t, "recurring", [[6, 5], [5, 5]], name="Embers", element="fire", check="Finesse")
    hazard(t, "one_time", [[2, 3]], hidden=True, name="Rocks", avoid="force")
    oil = hazard(t, "one_time", [[7, 3]], name="Oil", trigger="element", avoid="none")
    t.do("Ann", "throw", token=cast.mira, to=[1, 2])
    t.do("Ann", "end_turn", token=cast.mira)
    t.do("Ben", "end_turn", token=cast.brann)
    [sword] = (key for key, f in t.gm.view()["fixtures"].items() if f["kind"] == "object")
    yield
    t.answer("Ben", cast.brann, "avoid", "finesse", rolled=[4, 4])  # enough, but for the winds
    end_turns(t, 3)
    explore(t, cast)
    t.do("Ann", "pick_up", token=cast.mira, target=sword)
    t.do(GM, "set_off", hazard=oil, rolled=[2, 3])
    t.do("Ann", "move", token=cast.mira, to=[2, 3])
    t.answer("Ann", cast.mira, "avoid", "force", rolled=[6, 6])


def slow_actions(t):
    heroes = {"Mage": MAGE, "Guard": {}, "Thief": {}}
    player, mage, guard, thief, imp = scene(t, "Slow", heroes, {"Imp": {}})
    yield
    t.do(GM, "start_combat")
    t.do(player, "use", token=mage, name="Fire", target=imp, rolled=[3, 4])
    t.do(player, "end_turn", token=mage)
    t.do(player, "defend", token=guard)
    t.do(player, "end_turn", token=guard)
    t.do(player, "act", token=thief, text="Picks the lock", takes="slow")
    yield
    t.do(player, "move", token=thief, to=[2, 5], refused="spent")
    t.do(player, "end_turn", token=thief)
    t.do(GM, "attack", token=imp, target=guard, rolled=[5, 4])
    end_turns(t, 4)


def teamwork(t):
    heroes = {"Mage": MAGE, "Knight": SWORD, "Monk": {}}
    player, mage, knight, monk, imp = scene(t, "Teamwork", heroes, {"Imp": {}})
    t.do(GM, "place", token=monk, to=[5, 3])  # with no cover in the way, which takes more dice
    yield
    t.do(GM, "start_combat")
    t.do(player, "use", token=mage, name="Fire", target=imp, teamwork="all", rolled=[4, 2])
    t.do(player, "end_turn", token=mage)
    t.do(player, "attack", token=knight, target=imp, rolled=[4, 5])
    yield
    t.do(player, "end_turn", token=knight)
    t.do(player, "attack", token=monk, target=imp, rolled=[5, 3])
    end_turns(t, 2)
    t.do(player, "begin_turn", token=mage)


def grapple_and_destiny(t):
    monsters = {"Imp": {}, "Boss": {"destiny": 2}}
    player, monk, knight, imp, boss = scene(t, "Destiny", {"Monk": {}, "Knight": {}}, monsters)
    yield
    t.do(GM, "start_combat")
    t.do(player, "maneuver", token=monk, kind="grapple", target=imp, rolled=[6, 5, 1, 2])
    t.do(player, "end_turn", token=monk)
    t.do(player, "attack", token=knight, target=boss, rolled=[5, 4])
    t.do(GM, "reward", token=boss, modifier=3)
    t.do(GM, "destiny", token=boss)
    yield
    t.do(GM, "attack", token=boss, target=knight, rolled=[2, 3])  # hits by the reward
    t.do(GM, "end_turn", token=boss)
    t.do(player, "attack", token=knight, target=boss, refused="spent")
    end_turns(t, 3)


def described(name, kind, **fields):
    def situation(t):
        player, hero, imp = scene(t, name, {"Hero": SWORD}, {"Imp": SWORD})
        yield
        t.do(GM, "start_combat")
        t.do(player, kind, token=hero, target=imp, narration="With a flourish.", **fields)
        yield
        t.answer(GM, hero, "description", "well_told")

    return situation


def counterattack(t):
    player, hero, imp = scene(t, "Counter", {"Hero": SWORD | COUNTERS}, {"Imp": {}})
    yield
    t.do(GM, "start_combat", opening="heroes")
    end_turns(t, 2)
    t.do(GM, "attack", token=imp, target=hero, rolled=[5, 4])
    yield
    t.answer(player, hero, "counterattack", "counter", rolled=[6, 3])


def limit_break(name, wanted):
    def situation(t):
        player, hero, imp = scene(t, name, {"Hero": LIMIT}, {"Imp": COUNTERS})
        yield
        t.do(GM, "start_combat")
        t.do(player, "attack", token=hero, target=imp, rolled=[6, 6])
        if not wanted:
            yield
        t.answer(player, hero, "limit_break", "unleash", rolled=[2, 5])
        if wanted:
            yield
        t.answer(GM, hero, "limit_ruling", "confirm")
        t.answer(GM, imp, "gm_decision", "counter", rolled=[4, 5])

    return situation


def resist(t):
    player, hero, imp = scene(t, "Resist", {"Hero": SWORD}, {"Imp": {}})
    yield
    t.do(GM, "start_combat", opening="monsters")
    t.do(GM, "maneuver", token=imp, kind="disarm", target=hero, rolled=[5, 4])
    yield
    t.answer(player, hero, "resist", "finesse", rolled=[4, 4])


def take_the_attack(t):
    player, knight, monk, imp = scene(t, "Guarding", {"Knight": {}, "Monk": {}}, {"Imp": {}})
    yield
    t.do(GM, "start_combat")
    t.do(player, "attack", token=knight, target=imp, teamwork="all", rolled=[4, 5])
    t.do(player, "end_turn", token=knight)
    t.do(player, "attack", token=monk, target=imp, rolled=[5, 3])
    t.do(player, "end_turn", token=monk)
    t.do(GM, "attack", token=imp, target=monk, rolled=[6, 4])
    yield
    t.answer(player, knight, "take_the_attack", "take")
    end_turns(t, 3)
    t.do(GM, "attack", token=imp, target=knight, rolled=[6, 3])
    t.answer(player, monk, "take_the_attack", "decline")


def skill_ruling(t):
    player, hero, _ = scene(t, "Check", {"Hero": {"skills": {"Climbing": 2}}}, {"Imp": {}})
    yield
    t.do(GM, "start_combat")
    t.do(player, "check", token=hero, skill="Climbing", rolled=[3, 4])
    yield
    t.answer(GM, hero, "skill_ruling", "standard", difficulty=9)


def forced_down(t):
    sheet = HAMMER | {"acc": 4}
    player, hero, bat = scene(t, "Flyer", {"Hero": sheet}, {"Bat": {"properties": ["flying"]}})
    yield
    t.do(GM, "start_combat")
    t.do(player, "attack", token=hero, target=bat, rolled=[5, 4])
    end_turns(t, 2)
    yield
    t.answer(GM, bat, "forced_down", "medium")
    end_turns(t, 2)


def catch(t):
    player, knight, monk = scene(t, "Catch", {"Knight": SWORD, "Monk": {"weapon": None}}, {})
    yield
    t.do(GM, "start_combat")
    t.do(player, "throw", token=knight, target=monk)
    yield
    t.answer(player, monk, "catch", "catch", rolled=[5, 4])


def half_avoided(t):
    player, knight, monk, _ = scene(t, "Rockfall", {"Knight": {}, "Monk": {}}, {"Imp": {}})
    yield
    t.do(GM, "start_combat")
    rocks = hazard(t, "one_time", [[3, 3], [3, 4]], trigger="gm")
    t.do(GM, "set_off", hazard=rocks, rolled=[3, 5])
    t.answer(player, knight, "avoid", "force", rolled=[6, 4])
    yield
    t.answer(player, monk, "avoid", "finesse", rolled=[1, 2])


# Duel

ATTACK, DODGE, BLOCK = {"do": "attack"}, {"do": "dodge"}, {"do": "block"}
VENOM = {"do": "skill", "name": "Venom"}
DUELLIST = {
    "mana": 10,
    "skills": [{"name": "Venom", "damage": "6", "mana": 3, "inflicts": "Poisoned", "turns": 2}],
    "items": [{"name": "Potion", "heals": "2d4"}],
}


def lock(t, seat, token, kind, *actions, rolled=()):
    t.answer(seat, token, kind, "lock", actions=actions, rolled=rolled)


def plan_locked(t):
    cast = crypt(t, DUELLIST, {}, {})
    t.do(GM, "configure", settings={"rearrange": True})
    yield
    dress(t, cast)
    t.do("Ann", "declare", token=cast.mira, target=cast.ogre)
    approach = {"do": "move", "to": [6, 3], "words": "Charges."}
    if_attacked = {"do": "if", "when": "attack", "then": DODGE}
    lock(t, "Ann", cast.mira, "plan", approach, ATTACK, if_attacked, rolled=[3])
    yield
    t.ask("Ann", "written", token=cast.mira)
    t.ask(GM, "written", token=cast.mira)
    lock(t, GM, cast.ogre, "counter", ATTACK, ATTACK, rolled=[2, 2])
    t.answer(GM, cast.mira, "arrange", "play")
    t.do(GM, "place", token=cast.mira, to=[3, 4])
    explore(t, cast)


def counter_locked(t):
    player, hero, imp = scene(t, "Unlock", {"Hero": DUELLIST}, {"Imp": {}})
    yield
    t.do(GM, "start_combat")
    t.do(player, "end_turn")
    t.do(GM, "declare", token=imp, target=hero)
    lock(t, player, hero, "counter", DODGE)
    yield
    t.ask(player, "written", token=hero)
    t.do(GM, "unlock", token=hero, refused="conflict")
    t.do(player, "unlock", token=hero)
    lock(t, player, hero, "counter", BLOCK, ATTACK, rolled=[4, 4])
    lock(t, GM, imp, "plan", ATTACK, ATTACK, rolled=[1, 1])
    t.answer(GM, imp, "arrange", "play")


def standing_counter(t):
    player, hero, imp = scene(t, "Standing", {"Hero": {"damage": "7"}}, {"Imp": {}})
    yield
    t.do(player, "standing_counter", token=hero, actions=[DODGE, ATTACK])
    t.do(GM, "start_combat")
    t.do(player, "end_turn")
    t.do(GM, "declare", token=imp, target=hero)
    yield
    t.ask(player, "written", token=hero)
    lock(t, GM, imp, "plan", ATTACK, ATTACK, rolled=[2, 2])
    t.answer(GM, imp, "arrange", "play")
    t.do(player, "end_turn")
    t.do(GM, "declare", token=imp, target=hero)


def helpless_target(t):
    player, hero, imp = scene(t, "Helpless", {"Hero": DUELLIST}, {"Imp": {}})
    yield
    t.do(GM, "add_condition", token=imp, name="Asleep", rounds=2)
    t.do(GM, "start_combat")
    t.do(player, "declare", token=hero, target=imp)
    yield
    lock(t, player, hero, "plan", VENOM)
    end_turns(t, 3)


def no_target(t):
    player, hero, _ = scene(t, "Alone", {"Hero": DUELLIST}, {"Imp": {}})
    yield
    t.do(GM, "edit_token", token=hero, hp=50)
    t.do(GM, "start_combat")
    t.do(player, "move", token=hero, to=[2, 3])
    t.do(player, "declare", token=hero)
    yield
    potion, away = {"do": "item", "name": "Potion"}, {"do": "move", "to": [0, 0]}
    t.answer(player, hero, "plan", "lock", actions=[potion, away, DODGE], refused="invalid")
    lock(t, player, hero, "plan", potion, away, rolled=[3, 4])


def arranging(t):
    player, hero, imp = scene(t, "Arrange", {"Hero": DUELLIST}, {"Imp": {}})
    yield
    t.do(GM, "start_combat")
    t.do(player, "declare", token=hero, target=imp)
    lock(t, player, hero, "plan", ATTACK, VENOM, rolled=[4])
    lock(t, GM, imp, "counter", DODGE, ATTACK, rolled=[1])
    yield
    t.answer(GM, hero, "arrange", "play")


def both_open(t):
    player, hero, imp = scene(t, "Open", {"Hero": DUELLIST}, {"Imp": {}})
    yield
    t.do(GM, "start_combat")
    t.do(player, "declare", token=hero, target=imp)
    yield
    t.answer(GM, imp, "counter", "decline")
    lock(t, player, hero, "plan", ATTACK, rolled=[2])


SITUATIONS = {
    "standard": [blast, active_defence, edited_sheet, proposal, blast_with_no_caster],
    "ffd6": [
        hazards,
        slow_actions,
        teamwork,
        grapple_and_destiny,
        described("Described", "attack", rolled=[3, 3]),
        counterattack,
        limit_break("Limit", wanted=False),
        limit_break("Confirming", wanted=True),
        resist,
        take_the_attack,
        skill_ruling,
        forced_down,
        catch,
        half_avoided,
        described("Sundering", "sunder", rolled=[4, 5, 6, 5]),
        described("Throwing", "throw", rolled=[4, 5, 6, 5]),
    ],
    "duel": [
        plan_locked,
        counter_locked,
        standing_counter,
        helpless_target,
        no_target,
        arranging,
        both_open,
    ],
}

"""A valid example of each command, query and gesture of every table, and who may send it.

Who may is written here by hand, and never read from the code under test.
"""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple


class May(Enum):
    GM = auto()
    OWNER = auto()  # of the token that it names, and the GM
    PLAYERS = auto()  # and the GM
    NEWCOMER = auto()  # a player with no hero, and not the GM
    ITS_MAKER = auto()  # and not even the GM
    SEATS = auto()  # even a spectator


# Who may, and who at the table may not.
SENDERS = {
    May.GM: (["gm"], ["ana", "spectator"]),
    May.OWNER: (["gm", "ana"], ["ben", "spectator"]),
    May.PLAYERS: (["gm", "ana"], ["spectator"]),
    May.NEWCOMER: (["ana"], ["gm", "spectator"]),
    May.ITS_MAKER: (["ana"], ["ben", "spectator"]),
    May.SEATS: (["gm", "ana", "spectator"], []),
}


class Example(NamedTuple):
    may: May
    fields: Callable  # of a `Cast`, which it may first arrange
    answer: str | None = None  # where the rules have no use for it, the refusal past the door
    to_others: str = "forbidden"  # what another player is told


def given(*arranged, **fields):
    """The fields, once the arguments before them have set the table up."""
    return fields


def examples(may, **table):
    return {name: Example(may, fields) for name, fields in table.items()}


BOX = [[5, 5], [9, 9]]
BURST = {"shape": "burst", "centre": [3, 2], "radius_ft": 5}


def _asked(t):
    """The prompts of an action that waits for the hero's answer."""
    if t.rules == "standard":
        t.do("blast", **given(t.pair, difficulty=10, damage="1", **BURST))
    elif t.rules == "duel":
        t.do("declare", **t.pair)
    elif t.rules == "fifth":
        t.do("use", token=t.foe, target=t.hero, name="Shove")
    else:
        t.do("maneuver", token=t.foe, target=t.hero, kind="trip")
    return t.view()["prompts"]


def _monster_asked(t):
    """Under FFd6 a monster is not asked, so this one is a hero whose player has been removed."""
    t.do("edit_token", token=t.hero, owner=t.ben.seat)
    return given(_asked(t), t.do("remove_seat", seat=t.ben.seat))


def _answer(t):
    prompts = _asked(t)
    prompt = t.prompt(t.hero)
    lock = {"choice": "lock", "actions": [{"do": "attack"}]}
    return {"prompt": prompt} | (
        lock if t.rules == "duel" else prompts[prompt]["choices"][0]["reply"]
    )


def _blow(t):
    if t.rules == "duel":
        for prompt, asked in _asked(t).items():
            cards = [{"do": "attack"}] if asked["token"] == t.hero else []
            t.do("answer", prompt=prompt, choice="lock", actions=cards)
    else:
        t.do("attack", **t.pair, rolled=[15] if t.rules == "standard" else [5, 4])
    return next(line["blow"] for line in t.view()["log"] if "blow" in line)


def _climber(t):
    t.do("paint", cells=[[2, 3]], features=["steep_slope"], grade=200)
    t.do("move", by=t.ana, token=t.hero, to=[2, 3])
    return t.hero


def _lurker(t):
    lurker = t.made("add_token", name="Lurker", at=[10, 10])
    t.do("add_wall", points=[[6, 0], [6, 12]])
    t.do("configure", **given(t.pair, fog="sight"))
    t.do("start_combat", in_sight=True)
    return lurker


def _deeds(t):
    t.do("move", by=t.ana, token=t.hero, to=[2, 4])
    t.do("set_entrance", at=[1, 1])


def hazard(t):
    return t.made("add_fixture", kind="one_time", cells=[[2, 2]])


def _horse(t):
    return t.made("add_token", name="Horse", at=[0, 3], size="large", side="heroes")


def _passage(t):
    """From where the hero stands."""
    return t.made("add_passage", at=[2, 2], scene=t.view()["scene"]["id"], to=[8, 8])


def _page(t):
    return t.made("add_page", title="Notes", party=True)


def _mark(t):
    return t.made("add_mark", points=BOX)


COMMANDS = {
    **examples(
        May.GM,
        add_token=lambda t: given(name="Rat", at=[5, 5]),
        remove_token=lambda t: given(token=t.hero),
        place=lambda t: given(token=t.hero, to=[9, 9]),
        push=lambda t: given(token=t.foe, toward=[9, 9]),
        rule_climb=lambda t: given(token=_climber(t), success=True),
        paint=lambda t: given(cells=BOX, features=["rough"]),
        paint_box=lambda t: given(corners=BOX, features=["rough"]),
        fill=lambda t: given(at=[5, 5], features=["rough"]),
        set_height=lambda t: given(cells=BOX, feet=10),
        fill_height=lambda t: given(at=[5, 5], feet=10),
        add_wall=lambda t: given(points=BOX),
        edit_wall=lambda t: given(wall=t.door, locked=True),
        remove_wall=lambda t: given(wall=t.door),
        add_room=lambda t: given(points=BOX),
        add_road=lambda t: given(points=BOX),
        add_river=lambda t: given(points=BOX),
        add_fence=lambda t: given(points=BOX),
        generate_map=lambda t: given(kind="ruin", seed=1, size="small"),
        reroll_map=lambda t: given(t.do("generate_map", kind="ruin", size="small"), seed=2),
        add_corridor=lambda t: given(points=BOX),
        cut_floor=lambda t: given(t.do("add_room", points=BOX), points=BOX),
        set_base=lambda t: given(base="rock"),
        set_theme=lambda t: given(theme="snow"),
        add_opening=lambda t: given(t.do("add_room", points=BOX), points=[[5, 6], [5, 7]]),
        add_mark=lambda t: given(points=BOX),
        edit_mark=lambda t: given(mark=_mark(t), points=[[1, 1], [2, 2]]),
        add_note=lambda t: given(at=[1, 1], text="Gold"),
        edit_note=lambda t: given(note=t.made("add_note", at=[1, 1], text="Gold"), text="Lead"),
        add_trap=lambda t: given(cells=BOX),
        edit_trap=lambda t: given(trap=t.made("add_trap", cells=BOX), armed=False),
        add_light=lambda t: given(at=[1, 1]),
        edit_light=lambda t: given(light=t.made("add_light", at=[1, 1]), on=False),
        add_prop=lambda t: given(kind="tree", at=[8, 8]),
        edit_prop=lambda t: given(prop=t.made("add_prop", kind="cart", at=[8, 8]), turn=90),
        scatter_props=lambda t: given(kind="bush", points=BOX),
        move_selection=lambda t: given(tokens=[t.hero], anchor=[2, 2], to=[6, 6]),
        copy_selection=lambda t: given(marks=[_mark(t)], anchor=[2, 2], to=[3, 3]),
        remove_selection=lambda t: given(tokens=[t.hero]),
        resize_scene=lambda t: given(right=2),
        add_scene=lambda t: {},
        view_scene=lambda t: given(scene=t.scene),
        add_floor=lambda t: given(where="above"),
        edit_floor=lambda t: given(t.do("add_floor", where="above"), height_ft=15),
        add_passage=lambda t: given(at=[1, 1], scene=t.scene, to=[2, 2]),
        edit_passage=lambda t: given(passage=_passage(t), locked=True),
        remove_passage=lambda t: given(passage=_passage(t)),
        rename_scene=lambda t: given(scene=t.scene, name="Vault"),
        remove_scene=lambda t: given(scene=t.scene),
        set_entrance=lambda t: given(at=[1, 1]),
        send_players=lambda t: given(scene=t.scene),
        send_token=lambda t: given(token=t.hero, scene=t.scene),
        save_token=lambda t: given(token=t.hero),
        place_saved=lambda t: given(saved=t.made("save_token", token=t.foe), at=[6, 6]),
        remove_saved=lambda t: given(saved=t.made("save_token", token=t.foe)),
        reveal=lambda t: given(t.do("configure", fog="manual"), everything=True),
        conceal=lambda t: given(t.do("configure", fog="manual"), everything=True),
        start_combat=lambda t: given(t.pair),
        reorder=lambda t: given(slot=t.fight["order"][0]["slot"]),
        alert=lambda t: given(token=_lurker(t)),
        join_fight=lambda t: given(t.fight, t.do("leave_fight", token=t.foe), token=t.foe),
        leave_fight=lambda t: given(t.fight, token=t.hero),
        link_tokens=lambda t: given(tokens=[t.hero, t.foe], sheet=True),
        end_combat=lambda t: given(t.fight),
        answer_all=_monster_asked,
        cancel=lambda t: given(_asked(t)),
        overrule=lambda t: given(blow=_blow(t), damage="none"),
        configure=lambda t: given(locked=True),
        remove_seat=lambda t: given(seat=t.ben.seat),
        set_role=lambda t: given(seat=t.ben.seat, role="gm"),
        fit_picture=lambda t: given(t.backdrop, columns=8),
        align_picture=lambda t: given(t.backdrop, points=[[0, 0], [1, 1]]),
        show_picture=lambda t: given(picture=t.picture),
        put_away_picture=lambda t: given(picture=t.picture),
        take_back_picture=lambda t: given(picture=t.picture),
        remove_picture=lambda t: given(t.backdrop),
        add_fixture=lambda t: given(kind="one_time", cells=BOX),
        edit_fixture=lambda t: given(fixture=hazard(t), hidden=True),
        remove_fixture=lambda t: given(fixture=hazard(t)),
        share_page=lambda t: given(page=_page(t)),
        rewind=lambda t: given(t.fight, to=t.view()["seq"]),
    ),
    **examples(
        May.OWNER,
        edit_token=lambda t: given(token=t.hero, hp_change=-1),
        rename_picture=lambda t: given(picture=t.picture, title="The mill"),
        delete_picture=lambda t: given(picture=t.picture),
        remove_token_picture=lambda t: given(t.portrait, token=t.hero),
        move=lambda t: given(token=t.hero, to=[2, 4]),
        move_together=lambda t: given(tokens=[t.hero], token=t.hero, to=[2, 4]),
        take_passage=lambda t: given(t.hero, _passage(t), token=t.hero),
        mount=lambda t: given(token=t.hero, on=_horse(t)),
        dismount=lambda t: given(t.do("mount", token=t.hero, on=_horse(t)), token=t.hero),
        for_each=lambda t: given(tokens=[t.hero], command={"type": "edit_token", "hp": 1}),
        set_initiative=lambda t: given(
            t.do("configure", referee="advise"), t.fight, token=t.hero, initiative=3, anyway=True
        ),
        add_area=lambda t: given(token=t.hero, **BURST),
        edit_area=lambda t: given(area=t.made("add_area", token=t.hero, **BURST), name="Smoke"),
        remove_area=lambda t: given(area=t.made("add_area", token=t.hero, **BURST)),
        end_turn=lambda t: given(t.fight, token=t.hero),
        roll=lambda t: given(dice="1d6", token=t.hero),
        answer=_answer,
        add_condition=lambda t: given(token=t.hero, name="Wet"),
        carry_light=lambda t: given(token=t.hero),
        remove_condition=lambda t: given(
            t.do("add_condition", token=t.hero, name="Wet"), token=t.hero, name="Wet"
        ),
    ),
    **examples(
        May.NEWCOMER,
        claim_token=lambda t: given(
            token=t.made("add_token", name="Io", at=[7, 7], unclaimed=True)
        ),
        make_hero=lambda t: given(name="Io"),
    ),
    "remove_roll": Example(
        May.ITS_MAKER,
        lambda t: given(roll=t.made("save_roll", by=t.ana, name="Axe", dice="1d8")),
        to_others="not_found",
    ),
    "set_door": Example(
        May.OWNER, lambda t: given(t.hero, wall=t.door, open=True), to_others="too_far"
    ),
    **examples(
        May.PLAYERS,
        rename=lambda t: given(name="Zed"),
        say=lambda t: given(text="Hello"),
        save_roll=lambda t: given(name="Sword", dice="1d20+5"),
        whisper=lambda t: given(to="gm", text="Hello"),
        add_page=lambda t: given(title="Notes"),
        edit_page=lambda t: given(page=_page(t), base="", text="Gold"),
        remove_page=lambda t: given(page=_page(t)),
        undo=lambda t: given(_deeds(t)),
        redo=lambda t: given(_deeds(t), t.do("undo"), t.do("undo", by=t.ana)),
    ),
}

QUERIES = {
    "cut_text": Example(May.PLAYERS, lambda t: given(page=_page(t))),
    "pins": Example(May.GM, lambda t: given()),
    "search_pages": Example(May.SEATS, lambda t: given(text="gold")),
    "stat_block": Example(May.OWNER, lambda t: given(token=t.hero)),
    **examples(
        May.OWNER,
        route=lambda t: given(token=t.hero, to=[6, 6]),
        reach=lambda t: given(token=t.hero),
        actions=lambda t: given(token=t.hero),
        preview=lambda t: given(
            command={
                "type": {"duel": "declare", "plain": "target"}.get(t.rules, "attack"),
                **t.pair,
            }
        ),
    ),
    **examples(
        May.SEATS,
        cover=lambda t: t.pair,
        sight=lambda t: t.pair,
        area=lambda t: BURST,
        around=lambda t: given(token=t.hero),
        cell=lambda t: given(at=[1, 1]),
        area_kinds=lambda t: {},
        underlay=lambda t: {},
        push_route=lambda t: given(token=t.hero, toward=[9, 9]),
        odds=lambda t: given(dice="2d6"),
    ),
    **examples(
        May.GM,
        eyes=lambda t: given(token=t.hero),
        printout=lambda t: {},
        prop_kinds=lambda t: {},
        prop_cells=lambda t: given(kind="tree", at=[1, 1], size=[2, 2]),
        uvtt=lambda t: {},
    ),
}

GESTURES = {
    **examples(
        May.OWNER,
        drag=lambda t: given(token=t.hero, to=[6, 6]),
        aim=lambda t: given(token=t.hero, **BURST),
    ),
    **examples(May.PLAYERS, ping=lambda t: given(point=[1, 1]), ruler=lambda t: given(cells=BOX)),
    **examples(May.GM, camera=lambda t: given(box=BOX)),
    # It only ends its sender's own gesture, and a spectator has none.
    **examples(May.SEATS, rest=lambda t: {}),
}

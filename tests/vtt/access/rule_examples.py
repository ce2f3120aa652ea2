"""As `examples`, for what each rule set adds."""

from tests.vtt.access.examples import BURST, Example, May, examples, given, hazard

_BLAST = BURST | {"difficulty": 10, "damage": "1d6"}
_RAT = "Rat\nAC 10\nHP 1"
_ATTACK = [{"do": "attack"}]


def _own(t):
    return {"token": t.hero}


def _wizard(t):
    t.sheet(t.hero, hero_class="wizard", level=1)


def _locked(t):
    t.do("declare", **t.pair)
    t.do("answer", prompt=t.prompt(t.hero), choice="lock", actions=_ATTACK)
    return _own(t)


def _lined_up(t):
    t.do("configure", settings={"rearrange": True})
    _locked(t)
    t.do("answer", prompt=t.prompt(t.foe), choice="lock", actions=_ATTACK)
    return {"prompt": next(iter(t.view()["prompts"]))}


def _dropped(t):
    t.do("throw", token=t.foe, to=[2, 3], **given(t.hero))
    for prompt in t.view()["prompts"]:
        t.do("answer", prompt=prompt, choice="decline")
    return {"token": t.hero, "target": next(iter(t.view()["fixtures"]))}


_NO_HAZARDS = {
    "add_fixture": Example(May.GM, lambda t: given(kind="one_time"), "invalid"),
    "edit_fixture": Example(May.GM, lambda t: given(fixture="none"), "not_found"),
    "remove_fixture": Example(May.GM, lambda t: given(fixture="none"), "not_found"),
}

_NOTHING_WAITS = {
    "answer": Example(May.PLAYERS, lambda t: given(prompt="none", choice="stay"), "not_found"),
    "answer_all": Example(May.GM, lambda t: {}, "invalid"),
    "cancel": Example(May.GM, lambda t: {}, "not_found"),
    "overrule": Example(May.GM, lambda t: given(blow="none", damage="none"), "not_found"),
}

COMMANDS = {
    "standard": _NO_HAZARDS
    | examples(
        May.OWNER,
        attack=lambda t: t.pair,
        blast=lambda t: _own(t) | _BLAST,
        run=lambda t: given(t.fight, token=t.hero),
        act=lambda t: given(token=t.hero, text="Hides"),
    ),
    "plain": {
        **_NO_HAZARDS,
        **_NOTHING_WAITS,
        **examples(
            May.OWNER,
            target=lambda t: t.pair,
            type_initiative=lambda t: given(t.fight, token=t.hero, text="12"),
            roll_initiative=lambda t: given(t.fight, token=t.hero),
            set_gauge=lambda t: given(
                t.do("configure", settings={"gauges": [{"name": "Luck"}]}),
                token=t.hero,
                name="Luck",
                change=-1,
            ),
        ),
    },
    "ffd6": {
        "set_initiative": Example(
            May.OWNER, lambda t: given(t.fight, token=t.hero, initiative=3), "invalid"
        ),
        **examples(
            May.OWNER,
            attack=lambda t: t.pair,
            use=lambda t: given(t.sheet(t.hero, spells=[{"name": "Fire"}]), name="Fire", **t.pair),
            maneuver=lambda t: given(kind="trip", **t.pair),
            sunder=lambda t: t.pair,
            swap=lambda t: given(
                t.sheet(t.hero, inventory=[{"name": "Axe"}]), token=t.hero, item="Axe"
            ),
            throw=lambda t: t.pair,
            pick_up=_dropped,
            begin_turn=lambda t: given(t.fight, token=t.hero),
            move_further=lambda t: given(t.fight, token=t.hero),
            stand=lambda t: given(t.do("add_condition", token=t.hero, name="Prone"), token=t.hero),
            defend=lambda t: given(t.fight, token=t.hero),
            run_away=lambda t: given(t.fight, token=t.hero),
            check=lambda t: given(token=t.hero, skill="Athletics"),
            act=lambda t: given(token=t.hero, text="Hides"),
        ),
        **examples(
            May.GM,
            destiny=lambda t: given(t.sheet(t.foe, destiny=1), t.fight, token=t.foe),
            reward=lambda t: given(token=t.hero, modifier=1),
            fall=_own,
            set_off=lambda t: given(t.hero, hazard=hazard(t)),
        ),
    },
    "fifth": {
        **_NO_HAZARDS,
        "answer_all": Example(May.GM, lambda t: {}, "invalid"),
        **examples(
            May.OWNER,
            attack=lambda t: t.pair,
            cast=lambda t: given(_wizard(t), name="Fire Bolt", **t.pair),
            use=lambda t: given(name="Unarmed Strike", **t.pair),
            stand_up=lambda t: given(t.do("add_condition", token=t.hero, name="Prone"), **_own(t)),
            death_save=lambda t: given(t.do("damage", token=t.hero, amount=50), **_own(t)),
            change_gait=lambda t: given(
                t.sheet(t.hero, speeds={"walk": 30, "swim": 20}), token=t.hero, gait="swim"
            ),
            check=lambda t: given(token=t.hero, of="stealth"),
            ready=lambda t: given(t.fight, token=t.hero, name="Unarmed Strike"),
            set_pool=lambda t: given(token=t.hero, name="Inspiration", value=1),
            set_manner=lambda t: given(token=t.hero, name="Opportunity attacks", manner="always"),
            show_text=lambda t: given(token=t.hero, name="Dodge"),
            change_sheet=lambda t: given(token=t.hero, field="ac", value=15),
        ),
        **examples(
            May.PLAYERS,
            take_rest=lambda t: given(_wizard(t), kind="long"),
        ),
        **examples(
            May.GM,
            damage=lambda t: given(token=t.hero, amount=3),
            place_creature=lambda t: given(name="Wolf", at=[6, 6]),
            read_creature=lambda t: given(text=_RAT),
            add_hero=lambda t: {"name": "Sel", "class": "rogue", "at": [6, 6]},
            ask_roll=lambda t: given(tokens=[t.hero], save="dex", dc=12),
        ),
    },
    "duel": {
        **_NO_HAZARDS,
        **examples(
            May.OWNER,
            declare=lambda t: t.pair,
            unlock=_locked,
            standing_counter=lambda t: given(token=t.hero, actions=_ATTACK),
        ),
        **examples(
            May.GM,
            meant_for=lambda t: given(token=t.foe, heroes=[t.hero]),
            refresh_stones=lambda t: given(t.sheet(t.hero, stones=[{"spent": True}])),
            share_pool=lambda t: given(t.pair),
        ),
    },
}

QUERIES = {
    "standard": {
        "attack_odds": Example(May.OWNER, lambda t: t.pair),
        "blast_odds": Example(May.SEATS, lambda t: _own(t) | _BLAST),
    },
    "ffd6": {},
    "plain": {},
    "fifth": {
        **examples(
            May.OWNER,
            stat_block=_own,
            sheet_form=_own,
            feature=lambda t: given(_wizard(t), token=t.hero, name="Dagger"),
        ),
        **examples(
            May.SEATS,
            spells=lambda t: given(search="fire"),
            weapons=lambda t: given(name="Dagger"),
            sheet_blocks=lambda t: {},
            game_terms=lambda t: {},
        ),
        **examples(
            May.GM,
            creature=lambda t: given(name="Wolf"),
            creature_block=lambda t: given(name="Wolf"),
            creatures=lambda t: given(search="wolf"),
            bestiary=lambda t: given(search="wolf"),
            reading=lambda t: given(text=_RAT),
            encounter=lambda t: {},
        ),
    },
    "duel": {
        **examples(May.OWNER, planner=_own, written=_own),
        **examples(May.GM, line_up=_lined_up, encounter=lambda t: given(t.pair)),
    },
}

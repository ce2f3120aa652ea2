import pytest

from tests.rules.standard.scenes import sheet, write

DODGE = {"name": "Dodge", "rating": 3}


@pytest.fixture
def attack(game, mira, orc):
    """The orc's plain d20 against Mira, who has Defence 12, Dodge 3 and 3 Essence."""
    write(game, mira, essence=3, skills=[DODGE])
    return lambda face=10, **fields: game.gm.do(
        "attack", token=orc, target=mira, rolled=[face, 4], **fields
    )


def essence(game, token):
    return sheet(game, token)["essence"]


def test_the_target_is_asked_before_the_roll(game, mira, orc, attack):
    game.rolls(20)
    game.gm.do("attack", token=orc, target=mira)
    assert game.ana.prompt(mira)["kind"] == "active_defence"
    assert (game.hp(mira), game.chance.faces) == (50, [20])
    game.ana.refused("waiting", "move", token=mira, to=[0, 0])
    game.gm.refused("waiting", "move", token=orc, to=[5, 5])


@pytest.mark.parametrize(("face", "hp"), [(14, 50), (15, 46)])
def test_a_skill_adds_its_rating_for_one_essence(game, mira, attack, face, hp):
    attack(face)
    game.ana.answer(mira, "defend", skill="Dodge")
    assert (game.hp(mira), essence(game, mira)) == (hp, 2)


def test_declining_costs_and_adds_nothing(game, mira, attack):
    attack(12)
    game.ana.answer(mira, "decline")
    assert (game.hp(mira), essence(game, mira)) == (46, 3)


@pytest.mark.parametrize(("bonus", "trait"), [(0, 12), (2, 14)])
def test_unskilled_adds_nothing_but_other_bonuses_count(game, mira, attack, bonus, trait):
    write(game, mira, active_bonus=bonus)
    attack()
    game.ana.answer(mira, "defend")
    assert f"against {trait}" in game.ana.log[-1]
    assert essence(game, mira) == 2


def test_it_can_be_used_against_every_attack_while_essence_lasts(game, mira, orc, attack):
    game.gm.do("configure", settings={"instant_actions": 1})
    game.gm.do("start_combat")
    game.gm.do("edit_token", token=orc, waived=True)
    for _ in range(3):
        attack(14)
        game.ana.answer(mira, "defend", skill="Dodge")
    assert attack(14)["hit"]
    assert (game.hp(mira), essence(game, mira)) == (46, 0)
    # Each was an instant action too.
    game.ana.refused("spent", "act", token=mira, text="Shouts", instant=True)


def test_the_helpless_are_not_asked(game, mira, attack):
    game.gm.do("add_condition", token=mira, name="Bound", helpless=True)
    assert attack(12)["hit"]


def test_an_attack_can_forbid_it(game, orc, attack):
    write(game, orc, attacks=[{"name": "Ambush", "no_defence": True}])
    assert attack(12, name="Ambush")["hit"]


@pytest.mark.parametrize(("habit", "hit", "left"), [("always", False, 2), ("never", True, 3)])
def test_always_and_never_answer_without_asking(game, mira, attack, habit, hit, left):
    skills = [{"name": "Acrobatics", "rating": 1}, DODGE, {"name": "Cooking", "rating": 9}]
    game.ana.do("edit_token", token=mira, sheet={"active_defence": habit, "skills": skills})
    assert (attack(14)["hit"], essence(game, mira)) == (hit, left)
    assert f"against {15 if habit == 'always' else 12}" in game.ana.log[-1]


@pytest.mark.parametrize(
    ("nature", "usual"),
    [
        ("physical", {"Acrobatics", "Dodge", "Sword"}),
        ("mental", {"Integrity", "Presence", "Socialize"}),
        ("social", {"Integrity", "Presence", "Socialize"}),
        ("spiritual", {"Meditation", "Integrity", "Awareness"}),
    ],
)
def test_each_trait_has_skills_that_need_no_ruling(game, mira, orc, attack, nature, usual):
    names = "Acrobatics Dodge Sword Stealth Integrity Presence Socialize Meditation Awareness"
    write(game, mira, skills=[{"name": name, "weapon": name == "Sword"} for name in names.split()])
    write(game, orc, attacks=[{"name": "It", "nature": nature}])
    attack(name="It")
    choices = game.ana.prompt(mira)["choices"]
    assert {each["label"] for each in choices if each["inputs"]} == set(names.split()) - usual
    assert "hit" in game.ana.answer(mira, "defend", skill=max(usual))


@pytest.mark.parametrize(("replaces", "trait"), [(False, 19), (True, 16)])
def test_the_card_has_the_defence_and_cost_with_each_ability(game, mira, attack, replaces, trait):
    blur = {"name": "Blur", "cost": 2, "bonus": 4, "replaces": replaces}
    write(game, mira, abilities=[blur, {"name": "Too dear", "cost": 3}])
    attack()
    dodge = game.ana.choices(mira)["defend"]
    assert dodge["detail"] == "Defence 15 · 1 Essence"
    assert dodge["details"] == {"ability": {"Blur": f"Defence {trait} · 3 Essence"}}


@pytest.mark.parametrize(
    ("habit", "skills", "to_hit", "left"),
    [
        ("always", [], "1d20", 3),
        ("ask", [], "1d20", 3),
        ("ask", [DODGE], "1d20+40", 3),
        ("ask", [DODGE], "1d20", 2),
    ],
)
def test_no_essence_is_spent_for_nothing(game, mira, orc, habit, skills, to_hit, left):
    write(game, orc, essence=3, skills=skills, active_defence=habit)
    write(game, mira, attack=to_hit)
    game.ana.do("attack", token=mira, target=orc)
    if habit == "ask":
        game.gm.do("answer_all")
    assert (game.waiting, essence(game, orc)) == ([], left)


def test_a_skill_that_the_sheet_lacks_is_refused_by_name(game, mira, attack):
    attack()
    defend = {"prompt": game.ana.prompt(mira)["id"], "choice": "defend"}
    assert "“Acrobatics”" in game.ana.refused("invalid", "answer", skill="Acrobatics", **defend)


def test_the_gm_is_told_if_a_proposed_skill_is_not_on_the_sheet(game, mira, attack):
    attack()
    game.ana.answer(mira, "defend", skill="Stealth", reason="Smoke")
    assert "Stealth, which is not on the sheet" in game.gm.prompt(mira)["text"]
    assert game.gm.choices(mira)["accept"]["detail"].startswith("Defence 12")


def test_no_change_to_a_sheet_or_a_condition_alters_a_waiting_attack(game, mira, orc, attack):
    attack(15)
    card = game.ana.prompt(mira)
    better = {"defence": 30, "essence": 9, "active_bonus": 9, "skills": [DODGE | {"rating": 9}]}
    game.ana.do("edit_token", token=mira, sheet=better)
    game.ana.do("add_condition", token=mira, name="Haste")
    write(game, orc, attack="0", damage="99")
    assert game.ana.prompt(mira) == card
    assert game.ana.answer(mira, "defend", skill="Dodge")["hit"]
    assert (game.hp(mira), essence(game, mira), sheet(game, mira)["defence"]) == (46, 8, 30)


@pytest.mark.parametrize(("might", "trait"), [(4, 6), (2, 5)])
def test_additional_successes_count_up_to_the_trait_or_might(game, mira, attack, might, trait):
    write(game, mira, defence=3, might=might, skills=[DODGE | {"rating": 0, "additional": 5}])
    attack()
    game.ana.answer(mira, "defend", skill="Dodge")
    assert f"against {trait}" in game.ana.log[-1]


def test_additional_successes_of_the_skills_attribute_count_too(game, mira, attack):
    gifts = [{"name": "Dexterity", "additional": 2}, {"name": "Wits", "additional": 4}]
    skill = DODGE | {"additional": 1, "attribute": "Dexterity"}
    write(game, mira, might=9, skills=[skill], attributes=gifts)
    attack()
    game.ana.answer(mira, "defend", skill="Dodge")
    assert "against 18" in game.ana.log[-1]


@pytest.mark.parametrize(("might", "total", "hit"), [(9, 16, False), (3, 18, True)])
def test_minimum_successes_take_from_the_roll_and_share_the_cap(
    game, mira, attack, might, total, hit
):
    write(game, mira, might=might, skills=[DODGE | {"additional": 2, "minimum": 3}])
    attack(19)
    result = game.ana.answer(mira, "defend", skill="Dodge")
    assert (result["total"], result["hit"]) == (total, hit)
    assert f"= {total} against 17" in game.ana.log[-1]


@pytest.mark.parametrize(("replaces", "trait"), [(False, 19), (True, 16)])
def test_an_ability_costing_2_costs_3(game, mira, attack, replaces, trait):
    write(game, mira, abilities=[{"name": "Blur", "cost": 2, "bonus": 4, "replaces": replaces}])
    attack()
    game.ana.answer(mira, "defend", skill="Dodge", ability="Blur")
    assert essence(game, mira) == 0
    assert f"against {trait}" in game.ana.log[-1]


def test_an_ability_must_be_known_and_paid_for(game, mira, attack):
    write(game, mira, abilities=[{"name": "Blur", "cost": 3}])
    attack()
    defend = {"prompt": game.ana.prompt(mira)["id"], "choice": "defend"}
    game.ana.refused("spent", "answer", ability="Blur", **defend)
    game.ana.refused("invalid", "answer", ability="Wings", **defend)


@pytest.fixture
def proposal(game, mira, attack):
    write(game, mira, skills=[{"name": "Stealth", "rating": 4}])
    attack(15)
    stealth = {"prompt": game.ana.prompt(mira)["id"], "choice": "defend", "skill": "Stealth"}
    game.ana.refused("invalid", "answer", **stealth)
    game.ana.do("answer", reason="I slip into the smoke", **stealth)


def test_another_skill_needs_a_reason_that_the_gm_accepts(game, mira, proposal):
    ruling = game.gm.prompt(mira)
    assert "I slip into the smoke" in ruling["text"]
    assert essence(game, mira) == 3
    game.ana.refused("forbidden", "answer", prompt=ruling["id"], choice="accept")
    assert not game.gm.answer(mira, "accept")["hit"]
    assert essence(game, mira) == 2


def test_a_proposal_turned_down_costs_nothing_and_asks_again(game, mira, proposal):
    game.gm.answer(mira, "decline")
    assert (game.ana.prompt(mira)["kind"], essence(game, mira)) == ("active_defence", 3)


def test_essence_lost_meanwhile_leaves_the_prompt_answerable(game, mira, attack):
    attack(12)
    write(game, mira, essence=0)
    assert game.ana.choices(mira).keys() == {"decline"}
    assert game.ana.answer(mira, "decline")["hit"]


def test_a_change_of_preset_does_not_strand_a_waiting_attack(game, mira, orc, attack):
    write(game, orc, damage="300d6")
    attack(20)
    game.gm.do("configure", preset="d20")
    assert game.ana.answer(mira, "decline")["hit"]


@pytest.mark.parametrize("leaver", ["mira", "orc"])
def test_removing_either_side_ends_the_attack(game, attack, leaver, request):
    attack(20)
    game.gm.do("remove_token", token=request.getfixturevalue(leaver))
    assert (game.waiting, game.gm.view["pending"]) == ([], {})
    assert all(token.hp == token.max_hp for token in game.state.tokens.values())

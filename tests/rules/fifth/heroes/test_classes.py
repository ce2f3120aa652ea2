from combat.rules.fifth.content.bestiary import creature
from combat.rules.fifth.play.sharing import divided
from tests.rules.fifth.heroes.party import (
    add_hero,
    duel,
    give,
    left,
    lost,
    me,
    strike,
    struck,
    use,
)
from tests.support.fifth import aimed, damage, kinds_asked, monster, save, turn_of


def test_a_fighter_attacks_moves_attacks_again_and_uses_second_wind_unaided():
    game = duel("fighter")
    other = monster(game, "Other", (4, 4))
    game.gm.do("edit_token", token=game.hero, hp=20)
    assert strike(game, "Longsword", 15, 5)["damage"] == 9
    game.ana.do("move", token=game.hero, to=(3, 3))
    assert strike(game, "Longsword", 15, 2, target=other)["damage"] == 6
    game.ana.refused("spent", "attack", token=game.hero, target=other, name="Longsword")
    use(game, "Second Wind", 6)
    assert (game.hp(game.hero), left(game, "Second Wind"), game.waiting) == (31, 2, [])


def test_tactical_shift_covers_one_walk():
    game = duel("fighter")
    use(game, "Second Wind")
    game.ana.do("move", token=game.hero, to=(1, 2))
    assert not game.waiting
    game.ana.do("move", token=game.hero, to=(2, 2))
    game.ana.do("move", token=game.hero, to=(1, 2))
    assert kinds_asked(game) == ["opportunity"]


def test_action_surge_gives_two_more_attacks_and_a_champion_crits_on_19():
    game = duel("fighter")
    use(game, "Action Surge")
    assert [strike(game, "Dagger", n)["critical"] for n in (18, 19, 2, 2)] == [0, 1, 0, 0]
    game.ana.refused("spent", "attack", token=game.hero, target=game.ogre, name="Dagger")


def test_tactical_mind_is_spent_only_if_it_works_and_indomitable_adds_the_level():
    game = duel("fighter", 9)
    for extra, uses in ((1, 3), (10, 2)):
        game.gm.do("ask_roll", of="arcana", dc=12)
        game.ana.answer(game.hero, "roll", rolled=[5])
        game.rolls(extra)
        game.ana.answer(game.hero, "Tactical Mind")
        assert left(game, "Second Wind") == uses
    game.gm.do("ask_roll", save="wis", dc=15)
    game.ana.answer(game.hero, "roll", rolled=[2])
    game.rolls(5)
    assert game.ana.answer(game.hero, "Indomitable")["total"] == 15


def flanked(level=5):
    game = duel("rogue", level)
    add_hero(game, "fighter", at=(4, 2), owner=game.ben, initiative=5)
    return game


def test_sneak_attack_is_offered_with_an_ally_or_advantage_once_a_turn():
    assert strike(duel("rogue"), "Shortsword", 15, 3)["damage"] == 7
    game = flanked()
    strike(game, "Shortsword", 15)
    game.rolls(3, 6, 6, 6)
    assert game.ana.answer(game.hero, "Sneak Attack")["damage"] == 25
    assert strike(game, "Dagger (off hand)", 15, 15, 2)["damage"] == 2


def test_sneak_attack_is_doubled_on_a_critical_and_barred_by_disadvantage():
    game = flanked(1)
    game.ana.do("set_manner", token=game.hero, name="sneak attack", manner="always")
    assert strike(game, "Dagger", 20, 1, 1, 6, 6)["damage"] == 17
    turn_of(game, game.hero)
    give(game, game.hero, "Poisoned")
    assert strike(game, "Dagger", 15, 15, 1)["damage"] == 4


def test_cunning_strike_trades_a_die_for_a_trip():
    game = flanked()
    strike(game, "Dagger", 15)
    game.rolls(1, 6, 6, 14)
    game.ana.answer(game.hero, "Sneak Attack", option="Trip (−1d6)")
    assert (lost(game), game.conditions(game.ogre)) == (17, ["Prone"])


def test_steady_aim_is_for_one_who_stays_still():
    game = duel("rogue")
    use(game, "Steady Aim")
    game.ana.refused("forbidden", "move", token=game.hero, to=(2, 3))
    strike(game, "Dagger", 2, 15)
    assert kinds_asked(game) == ["rider"]
    game = duel("rogue")
    game.ana.do("move", token=game.hero, to=(2, 3))
    game.ana.refused("forbidden", "use", token=game.hero, name="Steady Aim")


def test_uncanny_dodge_halves_a_hit_that_it_sees_coming():
    game = duel("rogue")
    assert not struck(game, 2)["hit"]
    struck(game, 15)
    game.rolls(8)
    game.ana.answer(game.hero, "Uncanny Dodge")
    assert lost(game, game.hero) == 5
    assert struck(game, 15, 8)["damage"] == 11
    game = duel("rogue")
    give(game, game.ogre, "Invisible")
    assert struck(game, 15, 15, 8)["damage"] == 11


def test_evasion_takes_nothing_from_a_save_that_succeeds():
    game = duel("rogue", 7)
    blast = aimed("Blast", save("dex", 10, damage("20", "fire"), half=True))
    drake = monster(game, "Drake", (9, 9), blast)
    for face, total in ((15, 0), (1, 10)):
        game.gm.do("use", token=drake, name="Blast", target=game.hero, anyway=True)
        game.ana.answer(game.hero, "roll", rolled=[face])
        assert lost(game, game.hero) == total


def test_a_smite_takes_a_slot_and_the_bonus_action():
    game = duel("paladin")
    strike(game, "Longsword", 15)
    game.rolls(1, 8, 8, 8)
    assert game.ana.answer(game.hero, "Divine Smite", level=2)["damage"] == 29
    assert left(game, "slot 2") == 1
    assert strike(game, "Longsword", 15, 1)["damage"] == 5


def test_lay_on_hands_heals_what_is_spent_and_sacred_weapon_adds_charisma():
    game = duel("paladin")
    game.gm.do("edit_token", token=game.hero, hp=10)
    use(game, "Lay On Hands", target=game.hero, amount=12)
    assert (game.hp(game.hero), left(game, "Lay On Hands")) == (22, 13)
    use(game, "Sacred Weapon")
    assert strike(game, "Longsword", 2)["total"] == 11


def test_an_aura_adds_to_the_saves_of_those_in_it_once():
    game = duel("paladin", 6, fight=False)
    friend = add_hero(game, "fighter", at=(2, 4), owner=game.ben)

    def saves():
        rolls = (
            game.gm.do("check", token=it, save="int", rolled=[10]) for it in (game.hero, friend)
        )
        return [each["total"] for each in rolls]

    assert saves() == [11, 9]
    use(game, "Aura of Protection")
    assert saves() == [11, 11]


def test_rage_adds_damage_resists_weapons_and_fades_on_a_quiet_turn():
    game = duel("barbarian")
    use(game, "Rage")
    turn_of(game, game.ogre)
    struck(game, 15, 8)
    assert lost(game, game.hero) == 5
    turn_of(game, game.hero)
    assert strike(game, "Dagger", 15, 1)["damage"] == 7
    turn_of(game, game.hero)
    assert "Raging" in game.conditions(game.hero)
    turn_of(game, game.ogre)
    assert not game.conditions(game.hero)


def test_rage_ends_when_it_is_stunned():
    game = duel("barbarian")
    use(game, "Rage")
    give(game, game.hero, "Stunned")
    assert game.conditions(game.hero) == ["Stunned"]


def test_reckless_attack_cuts_both_ways_and_frenzy_adds_to_the_first_hit():
    game = duel("barbarian")
    use(game, "Rage")
    use(game, "Reckless Attack")
    assert strike(game, "Dagger", 2, 15, 1, 6, 6)["damage"] == 19
    assert strike(game, "Dagger", 2, 15, 1)["damage"] == 7
    assert struck(game, 2, 15)["total"] == 20


def test_a_bardic_die_is_offered_on_a_miss_and_then_gone():
    game = duel("fighter")
    bard = add_hero(game, "bard", at=(8, 8), owner=game.ben, initiative=1)
    game.gm.do("use", token=bard, name="Bardic Inspiration", target=game.hero, anyway=True)
    strike(game, "Dagger", 2)
    game.rolls(3, 1)
    assert game.ana.answer(game.hero, "Bardic Inspiration die")["hit"]
    assert (game.conditions(game.hero), left(game, "Bardic Inspiration", bard)) == ([], 3)


def test_cutting_words_can_turn_a_hit_into_a_miss():
    game = duel("bard")
    struck(game, 12)
    assert "17" not in game.ana.prompt(game.hero)["text"]
    game.rolls(4)
    game.ana.answer(game.hero, "Cutting Words")
    assert lost(game, game.hero) == 0


def test_jack_of_all_trades_adds_half():
    game = duel("bard", 9)
    assert game.ana.do("check", token=game.hero, of="nature", rolled=[10])["total"] == 12


def test_turn_undead_sears_and_lasts_until_the_next_damage():
    game = duel("cleric")
    zombie = monster(game, "Zombie", (5, 5), type="undead")
    use(game, "Turn Undead", 1, 1, 1, 1, 1)
    assert (lost(game, zombie), game.conditions(game.ogre)) == (4, [])
    assert game.conditions(zombie) == ["Turned", "Frightened", "Incapacitated"]
    game.gm.do("damage", token=zombie, amount=1)
    assert not game.conditions(zombie)


def test_a_life_cleric_heals_more_and_shares_out_preserve_life():
    game = duel("cleric", fight=False)
    friend = add_hero(game, "fighter", at=(2, 4), owner=game.ben)
    game.gm.do("edit_token", token=game.hero, hp=1)
    game.gm.do("edit_token", token=friend, hp=0)
    assert use(game, "Healing Word", 4, 4, target=game.hero)["healed"] == 15
    use(game, "Preserve Life", targets=[game.hero, friend])
    assert (game.hp(game.hero), game.hp(friend)) == (19, 22)
    assert divided(10, [0, 3, 20], [20, 20, 20]) == [7, 3, 0]


def test_wild_shape_takes_the_beasts_body_and_gives_it_back():
    game = duel("druid")
    use(game, "Wild Shape", option="Wolf")
    wolf = me(game)
    assert (wolf.ac, wolf.token.temp_hp, wolf.token.move_points) == (12, 5, 8)
    game.ana.refused("forbidden", "cast", token=game.hero, name="Starry Wisp", target=game.ogre)
    assert strike(game, "Bite", 15, 3)["damage"] == 5
    turn_of(game, game.hero)
    use(game, "Leave Wild Shape")
    assert (me(game).ac, me(game).token.move_points) == (16, 6)


def test_a_flurry_is_two_strikes_and_one_a_turn_can_stun():
    game = duel("monk")
    game.ana.do("set_manner", token=game.hero, name="Open Hand Technique", manner="never")
    strike(game, "Flurry of Blows", 15)
    game.rolls(8, 12, 2, 15, 8)
    game.ana.answer(game.hero, "Stunning Strike")
    assert (lost(game), game.conditions(game.ogre), game.waiting) == (24, ["Stunned"], [])
    assert left(game, "Focus Points") == 3


def test_an_attack_that_is_deflected_whole_can_be_sent_back():
    game = duel("monk")
    struck(game, 15)
    game.rolls(8, 2)
    game.ana.answer(game.hero, "Deflect Attacks")
    game.rolls(1, 8, 8)
    game.ana.answer(game.hero, "Deflect Attacks: redirect")
    assert (lost(game, game.hero), lost(game)) == (0, 20)


def test_uncanny_metabolism_is_offered_only_if_it_would_help():
    assert not duel("monk").waiting
    game = duel("monk", fight=False)
    game.ana.do("set_pool", token=game.hero, name="Focus Points", value=0)
    game.gm.do("start_combat")
    game.ana.answer(game.hero, "Uncanny Metabolism")
    assert left(game, "Focus Points") == 5


def test_colossus_slayer_is_for_the_wounded_and_archery_adds_two():
    game = duel("ranger")
    game.ana.do("set_manner", token=game.hero, name="Ensnaring Strike", manner="never")
    far = monster(game, "Far", (2, 9))
    game.gm.do("remove_token", token=game.ogre)
    first = strike(game, "Longbow", 10, 1, target=far)
    assert (first["total"], first["damage"]) == (19, 5)
    assert strike(game, "Longbow", 10, 1, 8, target=far)["damage"] == 13


def test_a_quickened_spell_leaves_the_action_for_a_cantrip():
    game = duel("sorcerer")
    use(game, "Metamagic: Quickened Spell")
    strike(game, "Shocking Grasp", 15, 1, 1)
    game.ana.refused("spent", "cast", token=game.hero, name="Magic Missile", target=game.ogre)
    assert strike(game, "Shocking Grasp", 15, 1, 1)["hit"]
    assert left(game, "Sorcery Points") == 3


def test_font_of_magic_turns_slots_and_points_into_each_other():
    game = duel("sorcerer", fight=False)
    game.ana.refused("forbidden", "use", token=game.hero, name="Font of Magic: points")
    game.ana.do("set_pool", token=game.hero, name="slot 3", value=0)
    use(game, "Font of Magic: 3rd-level slot")
    use(game, "Font of Magic: points", level=2)
    assert [left(game, it) for it in ("slot 2", "slot 3", "Sorcery Points")] == [2, 1, 2]


def test_innate_sorcery_gives_spells_advantage():
    game = duel("sorcerer")
    use(game, "Innate Sorcery")
    assert strike(game, "Shocking Grasp", 2, 15)["total"] == 22


def test_a_warlocks_blast_agonizes_and_repels_and_a_kill_blesses_it():
    game = duel("warlock", 3, hp=5)
    strike(game, "Eldritch Blast", 15, 15)
    game.rolls(2)
    game.ana.answer(game.hero, "Repelling Blast")
    assert (game.hp(game.ogre), me(game).token.temp_hp) == (0, 6)


def test_an_evokers_cantrip_deals_half_on_a_miss():
    game = duel("wizard")
    strike(game, "Fire Bolt", 2, 2, 10, 5)
    assert lost(game) == 7


def test_every_shape_is_in_the_bestiary_and_a_bear_is_large():
    game = duel("druid", 8, fight=False)
    game.gm.do("remove_token", token=game.ogre)
    [shape] = (it.feature for it in me(game).features if it.name == "Wild Shape")
    sizes = {}
    for form in shape.options:
        use(game, "Wild Shape", option=form, anyway=True)
        assert me(game).sheet.speeds == creature(form).speeds
        sizes[form] = me(game).token.size
    assert (sizes["Wolf"], sizes["Brown Bear"], sizes["Giant Bat"]) == ("medium", "large", "large")


def test_a_berserker_retaliates():
    game = duel("barbarian", 10)
    struck(game, 15, 1)
    game.rolls(15, 4)
    game.ana.answer(game.hero, "Retaliation")
    assert lost(game) == 9


def test_slow_fall_takes_five_a_level_from_its_own_fall():
    game = duel("monk")
    game.gm.do("edit_token", token=game.hero, gait="fly")
    game.gm.do("move", token=game.hero, to=(2, 2), altitude_ft=50, anyway=True)
    while game.waiting:
        game.gm.answer(game.ogre, "decline")
    give(game, game.hero, "Prone")
    game.rolls(6, 6, 6, 6, 6)
    game.ana.answer(game.hero, "Slow Fall")
    assert lost(game, game.hero) == 5


def test_a_druid_of_the_seventh_level_adds_wisdom_to_a_cantrip():
    assert strike(duel("druid", 7), "Shocking Grasp", 15, 1, 1)["damage"] == 6

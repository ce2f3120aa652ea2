"""Plans and reach, with ground of 20 ft from x = 10."""

from combat.rules.duel.plans.movement import out_of_reach, within
from tests.rules.duel.bout import APART, Bout, move
from tests.table.heights.ridge import Ridge


def test_reach_and_areas_count_height():
    ridge = Ridge("duel")
    ridge.put(ridge.mira, [9, 8])
    bat = ridge.flyer([9, 7], 15)
    mat, tokens = ridge.gm.vantage.mat(), ridge.state.tokens
    assert out_of_reach(mat, tokens[ridge.mira], tokens[ridge.goblin], 1) == "out of reach"
    assert out_of_reach(mat, tokens[bat], tokens[ridge.goblin], 1) is None
    assert within(mat, tokens[ridge.goblin], 2, tokens.values()) == [tokens[bat]]


def test_a_planned_move_keeps_to_its_side_of_a_cliff_unless_it_flies():
    bout = Bout(APART)
    bout.gm.do("set_height", cells=[[3, y] for y in range(10)], feet=10)
    bout.declare()
    assert "cliff" in bout.refused(bout.mira, move(4, 1), code="no_route")
    bout.gm.do("cancel")
    bout.edit(bout.mira, gait="fly")
    bout.exchange([move(4, 1)])
    assert (bout.at(bout.mira), bout.token(bout.mira)["altitude_ft"]) == ((4, 1), 10)

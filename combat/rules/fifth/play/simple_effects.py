"""The effects that need no d20."""

from combat import sdk
from combat.rules.fifth.blocks.features import (
    Around,
    Counter,
    End,
    Fate,
    Gain,
    Give,
    Heal,
    Push,
    Teleport,
)
from combat.rules.fifth.blocks.formulas import filled, least
from combat.rules.fifth.blocks.terms import key_of
from combat.rules.fifth.creatures.combatant import Combatant, in_force_by, near
from combat.rules.fifth.creatures.stored import CONCENTRATING, DEAD, Use, change_tally, mark_of
from combat.rules.fifth.play.costs import give_back
from combat.rules.fifth.play.d20 import added
from combat.rules.fifth.play.dying import die, is_dying, stabilise
from combat.rules.fifth.play.effects import Apply, Doing, Steps, named, start
from combat.rules.fifth.play.marks import give_to, let_go_if_idle, with_rule
from combat.rules.fifth.play.movement import speed_of
from combat.rules.fifth.play.targets import is_among, is_beyond_harm, is_walled_off
from combat.sdk import Draft, Known, Replies, Result, Span, Step, Token, choice, dice
from combat.sdk.mat import CELL_FT, check_place


@start.register
def _give(effect: Give, doing: Doing) -> Steps:
    with doing.draft.in_one_line():
        for target in doing.targets:
            if not is_beyond_harm(Combatant.of(doing.draft, target)):
                give_to(doing.draft, target, doing.use, effect)
    return ()


@start.register
def _end(effect: End, doing: Doing) -> Steps:
    draft, use = doing.draft, doing.use
    if not effect.names and use.mark and use.token:
        sdk.end_condition(draft, draft[use.token], use.mark)
        let_go_if_idle(draft, use)
    for target in doing.targets if effect.names else ():
        held = [it for it in draft[target].conditions if not effect.of_this or _is_from(it, use)]
        # Curing a condition does not end the caster's hold on the spell that it names.
        held = [it for it in held if it.name != CONCENTRATING or CONCENTRATING in effect.names]
        entries = [(key_of(name), each.name) for each, name, _ in in_force_by(held)]
        entries += [(key_of(each.name.partition(" (")[0]), each.name) for each in held]
        entries += [(key_of(each.name), each.name) for each in held]
        found = [[entry for key, entry in entries if key == key_of(it)] for it in effect.names]
        for names in [each for each in found if each][: 1 if effect.one else None]:
            for name in names:
                ended = sdk.find_condition(held, name)
                # Those that follow it go now, so that the next effect can give them afresh.
                more = [it.name for it in held if (mark := mark_of(it)) and mark.follows == name]
                for each in (name, *more):
                    sdk.end_condition(draft, target, each)
                if ended and name != CONCENTRATING and (mark := mark_of(ended)):
                    let_go_if_idle(draft, mark.use)
    return ()


def _is_from(held: sdk.Condition, use: Use) -> bool:
    mark = mark_of(held)
    return mark is not None and (mark.use.name, mark.use.area) == (use.name, use.area)


@start.register
def _heal(effect: Heal, doing: Doing) -> Steps:
    draft, use, user = doing.draft, doing.use, doing.user
    cup, steps = dice.Cup(draft, use.rolled), list[Step | Result]()
    expression = dice.parse(filled(effect.dice, user.own_values if user else {}))
    rolled = dice.roll(expression, cup.die)
    amount, sums = rolled.total, dice.arithmetic(rolled)
    boosted = user and not (effect.temporary or use.mark)
    for each in user.modifiers("healing", {*use.tags}) if user and boosted else ():
        assert user
        values = {**user.own_values, "slot": use.level or 0}
        extra = dice.roll(dice.parse(filled(each.modifier.amount, values)), draft.die)
        amount, sums = amount + extra.total, sums + added(extra, each.name)
    shown = dice.only_for(use.sums_to, [*sums, Span(text=" = ")] if len(sums) > 1 else ())
    real = dice.only_for(use.sums_to, cup.mark())
    for token in doing.targets:
        target = Combatant.of(draft, token)
        if effect.temporary:
            steps.append(
                GainTemporary(token=token.id, amount=max(0, amount), may_ask=not use.depth)
            )
        elif use.depth and target.token.hp == token.max_hp:
            continue  # a trait has nothing to mend
        elif "no_healing" in target.rules or (target.has(DEAD) and not effect.revives):
            draft.tell(token, " cannot be healed", named(use))
        else:
            most = int(dice.bounds(expression.term)[1]) if "most_healing" in target.rules else 0
            healed = max(0, amount + max(0, most - rolled.total) * bool(most))
            if int(dice.bounds(expression.term)[0]) > token.max_hp:
                healed = token.max_hp - token.hp
            sdk.heal(
                draft, token, healed, token, " is healed", named(use), "\n", *shown, notes=real
            )
            steps.append(Result({"healed": healed}, draft.witnesses([token])))
    return steps


class GainTemporary(Step):
    """They never add up. More than it holds are taken at once, and fewer leave a choice."""

    tag = "fifth.temporary_hp"
    token: str
    amount: int
    may_ask: bool

    def asks(self, draft: Draft) -> list[sdk.Ask]:
        me = Combatant.of(draft, self.token)
        unclear = self.may_ask and me.is_hero and self.amount < me.token.temp_hp
        return [sdk.Ask("temporary_hp", self.token)] if unclear else []

    def title(self, known: Known) -> str:
        return f"{known[self.token].name} gains temporary HP"

    def offer(self, known: Known, token: str) -> sdk.Offer:
        keep = choice(f"Keep {known[token].temp_hp}", "decline", best=True)
        choices = keep, choice(f"Take the new {self.amount}", "take")
        return sdk.Offer(text="Temporary HP do not add up.", choices=choices)

    def run(self, draft: Draft, replies: Replies) -> None:
        token, reply = draft[self.token], replies.get(self.token)
        takes = reply.choice == "take" if reply else self.amount > token.temp_hp
        draft.put(token := token.but(temp_hp=self.amount) if takes else token)
        said = f" {'has' if takes else 'keeps'} {token.temp_hp} temporary HP"
        draft.tell(token, said, to=dice.sums_known_to(token))


class Pushed(Step):
    """A step of its own, since each who is pushed changes the mat for the next."""

    tag = "fifth.pushed"
    token: str
    way: tuple[float, float]
    cells: int
    blow: str | None

    def run(self, draft: Draft, replies: Replies) -> Steps:
        movement = sdk.push(draft, draft[self.token], self.way, self.cells, self.blow)
        if far := movement.reach(draft) * CELL_FT:
            draft.tell(draft[self.token], f" is moved {draft.distance(far)}")
        return [movement]


@start.register
def _push(effect: Push, doing: Doing) -> Steps:
    draft, user, steps = doing.draft, doing.draft.find(doing.use.token), []
    for target in doing.targets if user else ():
        assert user
        x, y = sdk.bearing(draft, *((target, user) if effect.pull else (user, target)))
        if (x or y) and (cells := least(effect.feet) // CELL_FT) > 0:
            steps.append(Pushed(token=target.id, way=(x, y), cells=cells, blow=doing.blow))
    return steps


@start.register
def _teleport(effect: Teleport, doing: Doing) -> Steps:
    draft, to, user = doing.draft, doing.use.to, doing.draft.find(doing.use.token)
    if not (to and user):
        return ()
    if sdk.objection(check_place, draft, user.but(at=to)):
        draft.tell(user, " finds no room there, and stays")
        return ()
    return [sdk.Movement(token=user.id, cells=(user.at, to), cause="place")]


@start.register
def _gain(effect: Gain, doing: Doing) -> Steps:
    draft, amount = doing.draft, least(effect.amount)
    for token in map(draft.__getitem__, doing.targets):
        if effect.what == "pool" and effect.pool:
            give_back(draft, token, effect.pool, amount)
        elif draft.fights(token):
            draft.put(_with_more(token, effect.what, amount))
    return ()


def _with_more(token: Token, what: str, amount: int) -> Token:
    cells = {"feet": amount // CELL_FT, "half_speed": speed_of(token) // 2}.get(what)
    key = "extra_cells" if cells is not None else "extra_action" if what == "action" else what
    more = amount if cells is None else cells
    return token.but(used=token.used | {key: max(0, token.used.get(key, 0) + more)})


@start.register
def _counter(effect: Counter, doing: Doing) -> Steps:
    for target in doing.targets if "countering" in doing.use.tags else ():
        change_tally(doing.draft, target, countered=True)
    if doing.use.depth and "countering" not in doing.use.tags and (user := doing.user):
        change_tally(doing.draft, user.token, evaded=True)
    return ()


@start.register
def _fate(effect: Fate, doing: Doing) -> Steps:
    draft = doing.draft
    for token in map(draft.__getitem__, doing.targets):
        if effect.becomes == "stable":
            if is_dying(token):
                stabilise(draft, token)
        elif effect.becomes == "down":
            draft.put(token.but(temp_hp=0))
            sdk.deal_damage(draft, token, token.hp, token, " drops to 0 HP", named(doing.use))
        elif ward := with_rule(token, "deathless"):
            sdk.end_condition(draft, token, ward, named(doing.use))
        elif not Combatant.of(draft, token).has(DEAD):
            die(draft, token)
    return ()


@start.register
def _around(effect: Around, doing: Doing) -> Steps:
    draft, use, steps = doing.draft, doing.use, list[Step]()
    user = draft.find(use.source or use.token)
    for middle in doing.targets:
        nearby = (
            it for it in near(draft, middle, effect.feet) if not is_walled_off(draft, middle, it)
        )
        caught = [
            each.id
            for each in nearby
            if is_among(effect.who, user, each, middle)
            and not is_beyond_harm(Combatant.of(draft, each))
        ]
        there = use.but(origin=middle.at, corner=None, tags=(*use.tags, "area"))
        steps.append(Apply(use=there, effects=effect.effects, targets=caught))
    return steps

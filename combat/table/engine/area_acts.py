"""When a lasting area acts on a creature, and what then happens to it."""

from collections.abc import Iterable, Iterator, Sequence

from combat.dice.notation import parse
from combat.dice.odds import percent
from combat.dice.rolling import Roll, roll
from combat.mat.board.heights import band_of
from combat.mat.board.mat import Mat
from combat.mat.board.volumes import Band, Volume, touches
from combat.mat.geometry.grid import CELL_FT
from combat.mat.geometry.size import SPAN
from combat.refusal import objection
from combat.table.engine.area_time import end_area, knowers_of
from combat.table.engine.blows import effects_of
from combat.table.engine.conditions import condition, end_condition, inflict
from combat.table.engine.draft import Draft, Part, Truth
from combat.table.engine.events import Cause, Entered, Event, TurnBegan, TurnEnded
from combat.table.engine.hindrances import bears_on, is_known, volume_known
from combat.table.engine.perils import Caught, Harm
from combat.table.engine.rolls import Cup, leading_to_total, only_for, sums_known_to
from combat.table.engine.steps import Ask, Replies, Step
from combat.table.engine.vantage import Vantage
from combat.table.engine.widgets import Offer, choice
from combat.table.engine.world import Known, World
from combat.table.indexes.area_volumes import Extent, Plan
from combat.table.state.area_effects import Effect, Trigger
from combat.table.state.entities import Condition, Reply, Token
from combat.table.state.log import GM, Audience, Span, both, either, hears, quiet, strong
from combat.table.state.zones import Zone, with_effects


def acting_on(truth: Truth, trigger: Trigger) -> list[Zone]:
    areas = with_effects(truth.state.zones, truth.seat.scene)
    return [it for it in areas if it.effect and it.effect.harms and trigger in it.effect.on]


def _is_in(mat: Mat, volume: Volume, token: Token) -> bool:
    body = token.creature
    return not token.away and touches(volume, mat.cells_of(body), band_of(mat, body))


def inside(truth: Truth, area: Zone) -> list[Token]:
    """Those in a lasting area of this scene that it does not spare."""
    mat, volume = truth.bare_mat(), volume_known(truth, area)
    there = filter(None, (truth.find(each.id) for each in truth.mat().creatures_on(volume)))
    return [it for it in there if _is_in(mat, volume, it) and bears_on(truth.state, area, it)]


def turn_of(world: World, token: Token) -> str:
    """A name for the turn that is going on. Outside a fight it has none, and is one command."""
    fight = world.fight
    if fight is None or not world.fights(token):
        return ""
    slot = next((each for each in fight.slots if each.id == fight.current), None)
    if slot is None:
        return f"{fight.round}:{fight.slots[0].id}:{len(fight.done)}"
    order = world.rules.order
    if slot.group and order.shares_turns and order.has_initiative:
        slot = next(each for each in fight.slots if each.group == slot.group)
    return f"{fight.round}:{slot.id}"


def _is_open_to(truth: Truth, area: Zone, token: Token) -> bool:
    """Whether the area would act on it now, were it inside."""
    token = truth[token]
    if token.down and not truth.rules.perils.harms_the_fallen:
        return False
    spent = area.id in token.struck_by and token.struck_in == turn_of(truth, token)
    return not spent and bears_on(truth.state, area, token)


def area_answers(truth: Truth, event: Event) -> list[Step]:
    if not with_effects(truth.state.zones, truth.seat.scene):
        return []
    if isinstance(event, Entered):
        return _on_entering(truth, event) if event.cause != "place" else []
    if not isinstance(event, TurnBegan | TurnEnded):
        return []
    areas = acting_on(truth, "turn_start" if isinstance(event, TurnBegan) else "turn_end")
    token, mat = truth[event.token], truth.bare_mat()
    around = (area for area in areas if _is_in(mat, volume_known(truth, area), token))
    return [Act(area=area.id, victims=(token.id,)) for area in around]


def _on_entering(truth: Truth, event: Entered) -> list[Step]:
    token, mat, steps = event.token, truth.bare_mat(), list[Step]()
    was = event.was or (None if event.came_from == token.at else token.but(at=event.came_from))
    cells, band = mat.cells_of(token.creature), band_of(mat, token.creature)
    if was and event.cause == "fall":  # through all that is on the way down
        band = Band(band.bottom, max(band.top, band_of(mat, was.creature).top))
    for area in acting_on(truth, "enter"):
        if _is_open_to(truth, area, token) and not _moves_with(truth, area, token):
            volume = volume_known(truth, area)
            if touches(volume, cells, band) and not (was and _is_in(mat, volume, was)):
                # A dive is part of a blast, which cannot wait halfway for a prompt.
                steps.append(Act(area=area.id, victims=(token.id,), prompts=event.cause != "dive"))
    return steps


def _moves_with(truth: Truth, area: Zone, token: Token) -> bool:
    """Whether the area is an aura of the token's rider or mount."""
    bearer = truth.find(area.token) if area.follows else None
    return bearer is not None and _lowest(truth, bearer) == _lowest(truth, truth[token])


def _lowest(truth: Truth, token: Token) -> str:
    return _lowest(truth, truth[token.riding]) if token.riding else token.id


def swept(draft: Draft, way: Sequence[Token], cause: Cause) -> list[Step]:
    """For a token that has just come by these places: its auras, on those that they came onto.

    They act only now, since a pause on the way would show where an unseen creature stands.
    """
    auras = (it for it in acting_on(draft, "enter") if it.follows and it.token == way[0].id)
    steps = list[Step]()
    for aura in auras if len(way) > 1 and cause != "place" else ():
        mat, plan = draft.bare_mat(), Plan.of(aura)
        far = plan.outline.radius_ft / CELL_FT + SPAN[way[0].fills]
        others = [it for it in _open_to(draft, aura) if not _moves_with(draft, aura, it)]
        covered, victims = set[str](), dict[str, None]()
        for step, place in enumerate(way):
            near = [t for t in others if mat.grid.steps(place.at, t.at) <= far + SPAN[t.fills]]
            volume = Extent(plan, mat, place.creature).volume if near else {}
            now = [token.id for token in near if _is_in(mat, volume, token)]
            victims |= dict.fromkeys(each for each in now if step and each not in covered)
            covered = set(now)
        steps += _acts(draft, aura, victims, prompts=cause != "dive")
    return steps


def come_onto(draft: Draft, area: Zone, before: Volume | None) -> list[Step]:
    """For an area that has been moved from where it was before, or with none has appeared."""
    if area not in acting_on(draft, "appear" if before is None else "enter"):
        return []
    mat, volume = draft.bare_mat(), volume_known(draft, area)
    within = (token for token in _open_to(draft, area) if _is_in(mat, volume, token))
    return _acts(draft, area, [it.id for it in within if not _is_in(mat, before or {}, it)])


def _open_to(truth: Truth, area: Zone) -> list[Token]:
    return [token for token in truth.tokens() if _is_open_to(truth, area, token)]


def _acts(draft: Draft, area: Zone, victims: Iterable[str], prompts: bool = True) -> list[Step]:
    # With no victim too, or a player's Undo would tell them whether there was one.
    draft.leave_undo_to_gm()
    return [Act(area=area.id, victims=caught, prompts=prompts)] if (caught := (*victims,)) else []


class Act(Step):
    """An area acts on those of its victims that it has not acted on this turn."""

    tag = "core.area_acts"
    area: str
    victims: tuple[str, ...]
    prompts: bool = True

    def run(self, draft: Draft, replies: Replies) -> Iterator[Step]:
        area = draft.zone(self.area)
        if area is None or area.effect is None or not area.effect.harms:
            return
        present = filter(None, map(draft.find, self.victims))
        victims = [token for token in present if _is_open_to(draft, area, token)]
        for token in victims:
            turn = turn_of(draft, token)
            earlier = token.struck_by if token.struck_in == turn else ()
            draft.put(token.but(struck_in=turn, struck_by=(*earlier, area.id)))
        if victims:
            draft.leave_undo_to_gm()
            maker, knowers = draft.state.tokens.get(area.token or ""), knowers_of(draft, area)
            # Those who watch someone fall from another floor hear what they landed in.
            in_the_open = not (area.hidden or area.follows or (maker and maker.hidden))
            caught = Caught(
                area,
                victims=tuple(token.id for token in victims),
                named_to=either(knowers, draft.watchers(victims)) if in_the_open else knowers,
                sums_to=both(knowers, sums_known_to(maker) if maker else GM),
                prompts=self.prompts,
            )
            own = draft.rules.perils.act(draft, caught)
            usual = caught._asdict() | {"area": area.id, "name": area.name, "effect": area.effect}
            yield from [Suffer(**usual)] if own is None else own


class Suffer(Step):
    """Saves, damage and a condition, by the effect as it was when the area acted."""

    tag = "core.area_harms"
    area: str
    name: str
    effect: Effect
    victims: tuple[str, ...]
    named_to: Audience
    sums_to: Audience  # those who may know its dice and its difficulty
    prompts: bool

    def _check(self, world: World) -> tuple[str, int]:
        save, perils = self.effect.save, world.rules.perils
        assert save
        usual = next(iter(perils.checks(world.table)))
        return save.check or usual, save.difficulty or perils.difficulty

    def _present(self, truth: Truth) -> list[Token]:
        return list(filter(None, map(truth.find, self.victims)))

    def asks(self, draft: Draft) -> list[Ask]:
        """Monsters roll at once, and so does anyone that a wait would show to be there."""
        if not (self.effect.save and self.prompts and draft.rules.perils.asks):
            return []
        known = draft.known()
        able = (it for it in self._present(draft) if it.owner and not it.helpless)
        free = (it for it in able if not objection(draft.check_free, it))
        return [Ask("save", it.id) for it in free if not it.hidden and known.knows(it)]

    def actor(self, draft: Draft) -> None:
        return None

    def known_to(self, known: Known, held: Sequence[str]) -> bool:
        return any(known.is_asked(it) for it in filter(None, map(known.find, self.victims)))

    def _is_named(self, known: Known) -> bool:
        area = known.state.zones.get(self.area) if isinstance(known, Vantage) else None
        seen = area and isinstance(known, Vantage) and is_known(known, area)
        return bool(seen) or hears(known.seat, self.named_to)

    def title(self, known: Known) -> str:
        return self.name if self._is_named(known) else "Something unseen"

    def _at_stake(self, known: Known, token: Token) -> str:
        """What a save does, as far as the seat may know."""
        effect, named, gains = self.effect, self._is_named(known), []
        if effect.damage:
            dice = effect.damage if hears(known.seat, self.sums_to) else "the"
            words = filter(None, (dice, effect.damage_type if named else None, "damage"))
            halves = effect.save and effect.save.success == "halves"
            gains.append(f"{'halves' if halves else 'avoids'} {' '.join(words)}")
        if effect.condition and _sustained_by(token, self.area):
            gains.append(f"ends {effect.condition}")
        elif effect.condition:
            gains.append(f"avoids {effect.condition if named else 'a condition'}")
        return f"A save {' and '.join(gains)}."

    def offer(self, known: Known, token: str) -> Offer:
        perils, (check, difficulty) = known.rules.perils, self._check(known)
        label, detail = perils.checks(known.table).get(check, check), ""
        if hears(known.seat, self.sums_to):
            chance = perils.chance(known, known[token], check, difficulty)
            detail = f"needs {difficulty}" + ("" if chance is None else f" · {percent(chance)}")
        return Offer(
            text=self._at_stake(known, known[token]),
            choices=(choice(f"Roll: {label}", "roll", detail, True), choice("Take it", "decline")),
            dice=perils.dice(known, known[token], check),
        )

    def run(self, draft: Draft, replies: Replies) -> None:
        damage = roll(parse(self.effect.damage), draft.die) if self.effect.damage else None
        for token in self._present(draft):
            self._strike(draft, token, replies.get(token.id), damage)

    def _strike(self, draft: Draft, token: Token, reply: Reply | None, damage: Roll | None) -> None:
        effect, blow = self.effect, None
        saved, saving = self._save(draft, token, reply)
        verb, link = (" saves", " against ") if saved else (" is caught", " by ")
        told = [token, verb, *only_for(self.named_to, [link, strong(self.name)]), *saving]
        if damage:
            full = max(0, damage.total)
            halves = effect.save and effect.save.success == "halves"
            amount = full if not saved else full // 2 if halves else 0
            sums = only_for(self.sums_to, leading_to_total(damage))
            if saved:
                sums += only_for(self.sums_to, [f"{full}, {'halved' if halves else 'avoided'}: "])
            harm = Harm(amount, full, effect.damage_type, self.sums_to)
            blow = draft.rules.perils.hurt(draft, token, harm, *told, "\n", *sums)
        else:
            draft.tell(*told)
        with effects_of(draft, blow):
            self._afflict(draft, draft[token], saved)

    def _save(self, draft: Draft, token: Token, reply: Reply | None) -> tuple[bool, list[Part]]:
        if not self.effect.save or token.helpless or (reply and reply.choice == "decline"):
            return False, []
        (check, difficulty), cup = self._check(draft), Cup(draft, reply.rolled if reply else ())
        throw = draft.rules.perils.save(draft, token, check, cup)
        saved = throw.total >= difficulty
        verdict = Span(text="succeeds", style="good") if saved else strong("fails")
        against = quiet(f" against {difficulty}", self.sums_to)
        return saved, ["\n", *throw.told, against, *cup.mark(), *cup.left_over(), " · ", verdict]

    def _afflict(self, draft: Draft, token: Token, saved: bool) -> None:
        if saved:
            for held in _sustained_by(token, self.area):
                end_condition(draft, token, held.name)
        elif self.effect.condition and not token.down:
            given = condition(self.effect.condition, self.effect.condition_rounds)
            # The table's own list may have changed since the name was checked.
            if not objection(draft.rules.condition, draft.known(), given):
                given = draft.rules.condition(draft.known(), given)
            # Or leaving the area would cure what the token had from something else.
            had = (c for c in token.conditions if c.name.lower() == given.name.lower())
            if not any(not (c.rounds or c.sustained) and not self.effect.holds for c in had):
                marks = {"source": self.area, "sustained": not given.rounds}
                inflict(draft, token, given.but(holds=self.effect.holds, **marks))


def _sustained_by(token: Token, area: str) -> list[Condition]:
    return [each for each in token.conditions if each.sustained and each.source == area]


def settle_areas(draft: Draft) -> None:
    """After every command: areas whose source is down, and what ends on leaving one."""
    if not (with_effects(draft.state.zones) or with_effects(draft.start.zones)):
        return
    for area in with_effects(draft.state.zones):
        maker = draft.state.tokens.get(area.token or "")
        if area.effect and area.effect.ends_with_source and (maker is None or maker.down):
            end_area(draft, area)
    tokens = draft.state.tokens
    for token in tokens.in_order(tokens.project(_if_marked)):
        # Outside a fight a turn is over with its command, unless that waits for an answer.
        if token.struck_by and not token.struck_in and not objection(draft.check_free, token):
            draft.put(token.but(struck_by=()))
        with draft.on(token.scene):
            for held in (each for each in token.conditions if each.sustained):
                source = draft.zone(held.source)
                if source and source.effect and not _keeps(draft, source, token, held):
                    end_condition(draft, token, held.name)


def _keeps(truth: Truth, area: Zone, token: Token, held: Condition) -> bool:
    assert area.effect
    named = condition(area.effect.condition or "").name.lower() == held.name.lower()
    gives = named or "rules" in area.details
    within = _is_in(truth.bare_mat(), volume_known(truth, area), token)
    return gives and within and bears_on(truth.state, area, token)


def _if_marked(token: Token) -> Token | None:
    passing = token.struck_by and not token.struck_in
    return token if passing or any(each.sustained for each in token.conditions) else None

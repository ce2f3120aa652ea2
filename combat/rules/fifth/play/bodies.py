"""A token's own fields, while lasting effects change how it moves, sees and is seen."""

from collections.abc import Callable, Iterator

from combat import sdk
from combat.rules.fifth.blocks.features import Body
from combat.rules.fifth.blocks.terms import key_of
from combat.rules.fifth.content import bestiary
from combat.rules.fifth.content.package import entries
from combat.rules.fifth.creatures.combatant import Combatant
from combat.rules.fifth.creatures.stored import Mark, change_tally, mark_of
from combat.rules.fifth.creatures.tokens import speed_by
from combat.sdk import Draft, Json, Replies, Step, Token
from combat.sdk.mat import SIZES, Beam, check_place, places_around


def _is_mounted(me: Combatant) -> bool:
    """As a rider or as a mount, which must keep its size and stay on the mat."""
    return bool(me.token.riding) or any(each.riding == me.token.id for each in me.world.tokens())


def _changes(me: Combatant, body: Body, own: Callable[[str], object]) -> Json:
    changes, mounted = dict[str, object](), _is_mounted(me)
    if body.gait:
        changes |= {"gait": body.gait, "move_points": speed_by(me, body.gait)}
    if body.darkvision_ft > _number(own("darkvision_ft")):
        changes["darkvision_ft"] = body.darkvision_ft
    if body.sees_invisible:
        changes["sees_invisible"] = True
    if body.light_ft > _number(own("light_ft")) * Beam.read(own("light")).on:
        beam = Beam(bright_ft=0 if body.dim else None)
        changes |= {"light_ft": body.light_ft, "light": beam.model_dump(mode="json")}
    if body.grows and not mounted:
        index = [*map(str, SIZES)].index(str(own("size"))) + body.grows
        changes["size"] = SIZES[min(max(index, 0), len(SIZES) - 1)]
    if body.away and not mounted:
        changes["away"] = True
    return changes


def _number(value: object) -> int:
    return value if isinstance(value, int) else 0


def _fitted(draft: Draft, before: Token, after: Token) -> Token:
    """One that has grown or come back takes the nearest room that there is."""
    if after.away or (after.size, after.away) == (before.size, before.away):
        return after
    mat, after = draft.mat(), after.but(space=None)
    cells = mat.cells_of(after.creature)
    if all(map(mat.grid.holds, cells)) and not mat.holder_of(cells, after.creature):
        return after
    try:
        places = places_around(
            mat.changed(gone=[before.creature] * (not before.away)), after.creature
        )
        moved = (after.but(at=at) for at in places)
        return next(it for it in moved if not sdk.objection(check_place, draft, it))
    except sdk.Refusal:
        return after.but(size=before.size, space=before.space)


class Reshape(Step):
    """A field that someone has set since is left as they set it."""

    tag = "fifth.reshape"
    token: str
    gained: Mark | None = None
    ended: Mark | None = None

    def run(self, draft: Draft, replies: Replies) -> Iterator[Step]:
        me = Combatant.of(draft, self.token)
        token, changed = me.token, me.tally.changed
        now = token.model_dump(mode="json", exclude={"conditions", "sheet", "details"})

        def own(name: str) -> object:
            was, given = changed.get(name, (now[name], now[name]))
            return was if now[name] == given else now[name]

        marks = list(filter(None, map(mark_of, token.conditions)))
        bodies = [each.body for each in marks if each.body]
        shapes = (entries("creatures").get(key_of(each.form)) for each in marks if each.form)
        sizes = [bestiary.size_of(each) for each in shapes if each]
        wanted: Json = {"size": sizes[-1]} if sizes and not _is_mounted(me) else {}
        for body in sorted(bodies, key=lambda it: (it.light_ft, it.darkvision_ft)):
            wanted |= _changes(me, body, own)
        fields = {name: own(name) for name in changed.keys() - wanted.keys()}
        fields |= {n: it for n, it in wanted.items() if n not in changed or changed[n][1] != it}
        if self.ended and self.ended.form and "spell" in self.ended.use.tags:
            fields["temp_hp"] = 0
        draft.put(after := _fitted(draft, token, token.but(**fields)))
        change_tally(draft, token, changed={name: (own(name), it) for name, it in wanted.items()})
        lift = self.gained.body.lift_ft if self.gained and self.gained.body else 0
        if lift > after.altitude_ft and not (after.riding or after.away):
            cells = after.at, after.at
            yield sdk.Movement(token=token.id, cells=cells, cause="place", altitude_ft=lift)
        if self.ended and token.gait == "fly" != after.gait:
            yield sdk.Fall(token=token.id, lands="soft_landing" in self.ended.rules)

"""The mat in words, for whoever cannot see it. All comes from what the seat's view holds."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from math import atan2, degrees, dist, inf
from typing import Literal

from pydantic import Field

from combat.mat.board.heights import CLIFF_FT, band_of, band_over, ground_ft
from combat.mat.board.mat import Creature
from combat.mat.board.ruler import feet_between, rise_between
from combat.mat.board.terrain import FEATURES, LOOKS, LOW_FT
from combat.mat.board.volumes import Band
from combat.mat.board.walls import crossing_of
from combat.mat.geometry.grid import CELL_FT, Cell
from combat.mat.geometry.points import Point
from combat.mat.targeting.cover import Cover, cover_from
from combat.model import Id, Json, count_of, tidy
from combat.table.engine.requests import Query
from combat.table.engine.vantage import Vantage
from combat.table.engine.world import Known
from combat.table.state.entities import CellField, Token
from combat.table.views.view import view

MOST_LISTED = 40  # of creatures, and again of all else
_MOST_NAMED = 4  # of those on one place
_LOOK_AHEAD = 12  # cells
_OF_A_PASSAGE = {"locked": "locked", "secret": "secret", "exit_only": "end of one-way"}
_BARE = {"field": "open ground", "rock": "rock", "air": "open air"}
_WAYS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")


class AroundQuery(Query):
    """The mat in words: the ground and the ways on, then creatures and things, nearest first."""

    type: Literal["around"] = "around"
    token: Id | None = Field(None, description="Whose place to go by. Else the map's middle.")

    def answer(self, known: Known) -> Json:
        around = _Describer(known, self.token)
        creatures, things = around.others(), sorted(around.things(), key=lambda each: each["feet"])
        return {
            "here": around.here(),
            "ways": list(around.ways()),
            "creatures": list(map(around.creature, creatures[:MOST_LISTED])),
            "things": things[:MOST_LISTED],
            "more": len(creatures[MOST_LISTED:]) + len(things[MOST_LISTED:]),
        }


class CellQuery(Query):
    """One cell in words: where it lies, and who and what is on it."""

    type: Literal["cell"] = "cell"
    at: CellField
    token: Id | None = Field(None, description="Whose place to go by. Else the map's middle.")

    def answer(self, known: Known) -> Json:
        known.check_on_mat(self.at)
        return {"text": _Describer(known, self.token).cell(self.at)}


class _Describer:
    def __init__(self, vantage: Known, token: str | None) -> None:
        assert isinstance(vantage, Vantage)
        self.vantage, self.view, self.mat = vantage, view(vantage), vantage.mat()
        self.token = vantage.token(token) if token else None
        grid = self.grid = self.mat.grid
        middle = grid.width // 2, grid.height // 2
        self.cells = self.mat.cells_of(self.token.creature) if self.token else [middle]
        self.band = band_over(self.mat, self.cells, self.token.creature if self.token else None)

    def here(self) -> str:
        x, y = self.cells[0]
        who = self.token.name if self.token else "The middle of the map"
        facts = [*self._ground((x, y)), *(self._company(self.token) if self.token else ())]
        facts += (name for name, cells in self._regions() if not {*cells}.isdisjoint(self.cells))
        return f"{who}: column {x + 1}, row {y + 1}, {', '.join(facts)}"

    def others(self) -> list[str]:
        tokens = self.view["tokens"]
        others = (each for each in tokens if not self.token or each != self.token.id)
        rough = sorted(others, key=lambda each: (dist(self.cells[0], tokens[each]["at"]), each))
        # Feet take long to count between large creatures, so only those listed are put in order.
        return sorted(rough[:MOST_LISTED], key=self._feet_to) + rough[MOST_LISTED:]

    def creature(self, token_id: str) -> Json:
        shown, other = self.view["tokens"][token_id], self.vantage.token(token_id)
        cells = self.mat.cells_of(other.creature)
        facts = [shown["name"], self._where(cells, band_of(self.mat, other.creature))]
        if self.token and self.token != other:
            cover = cover_from(self.mat, self.token.creature, other.creature).cover
            facts += [f"{cover} cover"] * (cover is not Cover.NONE)
        facts += ["a thing" if other.thing else shown["health"]]
        facts += self._company(other)
        facts += [*(each["name"].lower() for each in shown["conditions"])]
        facts += [*shown["tags"], *[shown["size"]] * (shown["span"] > 1)]
        facts += ["ally"] * bool(self.token and self.token.side == other.side and not other.thing)
        facts += ["hidden"] * bool(shown.get("hidden"))
        return {"token": token_id, "text": ", ".join(facts)}

    def _company(self, token: Token) -> list[str]:
        """Whom it rides, carries and shares a cell with, and whether it is squeezed or aloft."""
        mat, me = self.mat, token.creature
        stacked, band = (
            (each for cell in mat.cells_of(me) for each in mat.on(cell)),
            band_of(mat, me),
        )
        there = dict.fromkeys(each for each in stacked if band.meets(band_of(mat, each)))
        mounts = mat.mounts_of(me)
        riders = [each for each in there if mat.carries(me, each)]
        rest = [each for each in there if each.id != me.id and each not in (*mounts, *riders)]
        ties = {"riding": mounts[:1], "carrying": riders, "sharing its place with": rest}
        facts = [f"{tie} {_names(others)}" for tie, others in ties.items() if others]
        aloft = f"{self.vantage.distance(token.altitude_ft)} in the air"
        return facts + ["squeezed"] * token.squeezed + [aloft] * bool(token.altitude_ft)

    def things(self) -> Iterator[Json]:
        for name, wall in self.view["walls"].items():
            if wall["kind"].endswith("door"):
                kind = "portcullis" if wall.get("grate") else wall["kind"].replace("_", " ")
                state = "open" if wall["open"] else "locked" if wall.get("locked") else "closed"
                door = self._at_point(f"{state} {kind}".capitalize(), wall["points"])
                yield door | {"door": name}
        for mark in self.view["marks"].values():
            if mark["text"]:
                yield self._at_point(f"“{mark['text']}”", mark["points"])
        for name, cells in self._regions():
            near = min(cells, key=lambda cell: dist(cell, self.cells[0]), default=None)
            where, feet = (self._where([near]), self._feet([near])) if near else ("everywhere", 0)
            yield {"text": f"{name}, {where}", "feet": feet, "at": near}

    def ways(self) -> Iterator[str]:
        start = self.cells[0]
        for first in self.grid.beside(start):
            cells = self._ray(start, first)
            stops = (self._stop(a, b) for a, b in pairwise(cells))
            far, stop = next(((n, each) for n, each in enumerate(stops) if each), (_LOOK_AHEAD, ""))
            way = _way(self.grid.centre(start), self.grid.centre(first))
            after = ", then " if stop else " at least"
            clear = f"{self.vantage.distance(far * CELL_FT)} clear{after}" if far else ""
            yield f"{way.capitalize()}: {clear}{stop}"

    def cell(self, at: Cell) -> str:
        stack = self.mat.on(at)
        about = self.creature(stack[0].id)["text"] if stack else self._where([at])
        facts = [about, *self._ground(at)]
        facts += (name for name, cells in self._regions() if at in cells)
        for beyond in self.grid.beside(at):
            if wall := self._wall_between(at, beyond) or self._rise(at, beyond):
                facts.append(f"{wall} to the {_way(*map(self.grid.centre, (at, beyond)))}")
        return ", ".join(facts)

    def _ground(self, at: Cell) -> list[str]:
        if not self.vantage.has_explored(at):
            return ["unexplored"]
        ground = self.mat.terrain[at]
        names = [ground.painted_thing if n in LOOKS else FEATURES[n].label for n in ground.features]
        names += [prop.name for prop in sorted(ground.props, key=lambda it: it.cover == "full")]
        bare = _BARE[self.vantage.scene.base]
        facts = [name.lower() for name in names if name] or [bare]
        if ground.top_ft:
            facts[-1] += f" {self.vantage.distance(ground.top_ft)} high"
        height = self.vantage.distance(abs(ground.height_ft))
        level = f"{'raised' if ground.height_ft > 0 else 'sunk'} {height}"
        return facts + [level] * bool(ground.height_ft)

    def _rise(self, start: Cell, end: Cell) -> str | None:
        """A slope or a cliff between neighbours."""
        if self.mat.terrain.level or not self.grid.holds(end):
            return None
        here, there = ground_ft(self.mat, start), ground_ft(self.mat, end)
        if here is None or there is None or here == there:
            return None
        kind = "cliff" if abs(there - here) >= CLIFF_FT else "slope"
        way = "up" if there > here else "down"
        return f"a {kind} {self.vantage.distance(abs(there - here))} {way}"

    @cached_property
    def _areas(self) -> list[tuple[str, set[Cell]]]:
        """Those that do something."""
        lasting = (each for each in self.view["areas"].values() if "harms" in each)
        return [(each["name"], {(x, y) for x, y in each["cells"]}) for each in lasting]

    def _regions(self) -> Iterator[tuple[str, list[Cell]]]:
        named = [*self.view["fixtures"].values(), *self.view["areas"].values()]
        for each in named + [trap | {"name": "Trap"} for trap in self.view["traps"].values()]:
            yield each["name"] + _workings(each), [(x, y) for x, y in each["cells"]]
        for end in self.view["passages"].values():
            marks = (words for flag, words in _OF_A_PASSAGE.items() if end.get(flag))
            name = " ".join(filter(None, [*marks, end["kind"], end["way"]]))
            yield name.capitalize(), [(end["at"][0], end["at"][1])]

    def _ray(self, start: Cell, first: Cell) -> list[Cell]:
        """On hexes too, the next cell is the neighbour furthest from the last but one."""
        cells, centre = [start, first], self.grid.centre
        while len(cells) <= _LOOK_AHEAD:
            behind = centre(cells[-2])
            cells.append(max(self.grid.beside(cells[-1]), key=lambda c: dist(centre(c), behind)))
            if cells[1] in self.cells:  # a large creature's own body is no way on
                del cells[0]
        return cells

    def _stop(self, start: Cell, end: Cell) -> str | None:
        if wall := self._wall_between(start, end) or self._rise(start, end):
            return wall
        if not self.grid.holds(end):
            return "the edge of the map"
        met = (each for each in self.mat.on(end) if self.band.meets(band_of(self.mat, each)))
        if (other := next((each for each in met if each.holds), None)) and end not in self.cells:
            return other.name
        if area := next(
            (name for name, cells in self._areas if end in cells and start not in cells), None
        ):
            return area
        ground = self.mat.terrain[end]
        hinders = ground.thing or any(FEATURES[name].modifier for name in ground.features)
        hinders = hinders or any(prop.cost for prop in ground.props)
        stops = hinders or not self.vantage.has_explored(end)
        return ", ".join(self._ground(end)) if stops else None

    def _wall_between(self, start: Cell, end: Cell) -> str | None:
        a, b = self.grid.centre(start), self.grid.centre(end)
        met = (each for each in self.mat.walls.within_a_step(a) if crossing_of([each], a, b, False))
        build = min((segment.build for segment in met), key=lambda each: each.name, default=None)
        if build and LOW_FT < build.height_ft < inf:
            return f"{build.name} {self.vantage.distance(build.height_ft)} high"
        return build.name if build else None

    def _at_point(self, name: str, points: Sequence[Point]) -> Json:
        point = (points[0][0] + points[-1][0]) / 2, (points[0][1] + points[-1][1]) / 2
        origin = min(map(self.grid.centre, self.cells), key=lambda each: dist(each, point))
        feet = CELL_FT * max(1, round(dist(origin, point)))
        text = f"{name}, {self.vantage.distance(feet)} {_way(origin, point)}"
        return {"text": text, "feet": feet, "point": point}

    def _feet(self, cells: Sequence[Cell], band: Band | None = None) -> float:
        """To their ground, unless a band is given."""
        seen = band or ground_ft(self.mat, cells[0]) is not None
        rise = rise_between(self.band, band or band_over(self.mat, cells)) if seen else 0
        return tidy(round(feet_between(self.mat, self.cells, cells, rise), 1))

    def _feet_to(self, token_id: str) -> float:
        other = self.vantage.token(token_id).creature
        return self._feet(self.mat.cells_of(other), band_of(self.mat, other))

    def _where(self, cells: Sequence[Cell], band: Band | None = None) -> str:
        apart = band and not band.meets(self.band)
        ways = ["above" if band > self.band else "below"] if band and apart else []
        if set(cells).isdisjoint(self.cells):
            ways.insert(0, _way(*map(self.grid.middle, (self.cells, cells))))
        if not ways:
            return "here"
        return f"{self.vantage.distance(self._feet(cells, band))} {' and '.join(ways)}"


def _workings(region: Json) -> str:
    """What the view says that a lasting area does."""
    cost, rounds = region.get("cost"), region.get("rounds")
    facts = {
        "harmful": region.get("harms"),
        f"{cost} more a step": cost,
        "blocks sight": region.get("blocks_sight"),
        f"sheds {region.get('light')}": region.get("light"),
        f"{count_of(rounds or 0, 'round')} left": rounds,
    }
    told = ", ".join(fact for fact, holds in facts.items() if holds)
    return f" ({told})" if told else ""


def _names(creatures: Sequence[Creature]) -> str:
    names = [creature.name for creature in creatures]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} more"]
    return " and ".join(names)


def _way(start: Point, end: Point) -> str:
    """North is up."""
    return _WAYS[round(degrees(atan2(end[1] - start[1], end[0] - start[0])) / 45) % 8]

"""Fights as each seat saw them then, without what was taken back before it was ever sent."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from pydantic_core import to_json

from combat.model import Json
from combat.refusal import Refusal
from combat.table.engine.prompts import PUBLIC
from combat.table.engine.ruleset import RuleSet
from combat.table.engine.vantage import Vantage
from combat.table.indexes.seating import seat_then
from combat.table.state.entities import Entity, Fight, Scene, Seat, Token
from combat.table.state.entry import Change, Entry, Key, Retraction, Unsent
from combat.table.state.log import LogLine, hears
from combat.table.state.state import State, log_after, scenes_of
from combat.table.storage import codec
from combat.table.views.patch import diff
from combat.table.views.view import view

# Entries that change none of these neither begin nor end what a seat knows of a fight.
LANDMARKS = ("fights", "seats", "scenes", "tables")
# A step can hold a whole map, though its entry only says which scene a seat looks at.
BYTES_A_PAGE = 4 * 2**20


class _Withheld(NamedTuple):
    until: int
    unsent: Unsent
    looks: dict[Key, Entity | None]  # what was hidden, as it was left


class Redactor:
    def __init__(self, seat: Seat, retracting: Iterable[Entry]) -> None:
        """The entries come oldest first, from at least as far back as will be asked about."""
        self._seat = seat
        self._withheld: list[_Withheld] = []
        # By the `seq` of an entry or the id of a token, the retractions that bear on it.
        self._bearing_on: dict[object, dict[int, Retraction]] = defaultdict(dict)
        for entry in retracting:
            if retraction := entry.retraction:
                for subject in (*retraction.struck, *retraction.restored, *retraction.tokens):
                    self._bearing_on[subject][entry.seq] = retraction
                if unsent := retraction.unsent.get(seat.id):
                    hidden = set(retraction.hidden)
                    looks = {key: after for key, _, after in entry.changes if key in hidden}
                    self._withheld.append(_Withheld(entry.seq, unsent, looks))

    def lines(self, story: Iterable[LogLine]) -> list[LogLine]:
        return [line for line in map(self._amended, story) if line.reaches(self._seat)]

    def _amended(self, line: LogLine) -> LogLine:
        bearing: dict[int, Retraction] = {}
        for subject in (line.seq, *line.about):
            bearing |= self._bearing_on.get(subject, {})
        for seq in sorted(bearing):
            if seq >= line.seq:
                line = bearing[seq].amend(line)
        return line

    def cues(self, entry: Entry) -> list[Json]:
        tokens = [token.encode() for each in self._at(entry.seq) for token in each.unsent.tokens]
        heard = (cue.play for cue in entry.cues if hears(self._seat, cue.audience))
        return [play for play in heard if not any(token in to_json(play) for token in tokens)]

    def next_shown(self, seq: int) -> int:
        """The first entry from this one on after which the seat may see the table."""
        for each in self._withheld:
            if each.unsent.skip_from is not None and each.unsent.skip_from <= seq < each.until:
                seq = each.until
        return seq

    def state(self, state: State) -> State:
        for each in self._at(state.seq):
            state = state.apply(_as_left(state, each))
        return state

    def _at(self, seq: int) -> list[_Withheld]:
        return [each for each in self._withheld if each.unsent.since < seq < each.until]


def earliest_affected(seq: int, retraction: Retraction) -> int:
    """Before that entry, the retraction at `seq` bears only on lines that name its tokens."""
    unsent = retraction.unsent.values()
    gaps = [each.skip_from for each in unsent if each.skip_from is not None]
    gaps += [each.since + 1 for each in unsent if retraction.hidden or each.tokens]
    return min((seq, *retraction.struck, *retraction.restored, *gaps))


def _as_left(state: State, withheld: _Withheld) -> Iterator[Change]:
    for key, left in withheld.looks.items():
        then = state.find(key)
        if isinstance(then, Token):
            # It stays on the mat, since the turn order and waiting actions may name it.
            hidden = then.hidden or then.id in withheld.unsent.tokens
            shown = then.shown and (left.shown if isinstance(left, Token) else True)
            yield Change(key, then, then.but(hidden=hidden, shown=shown))
        elif isinstance(then, Scene) and isinstance(left, Scene):
            yield Change(key, then, then.but(name=left.name))
        elif then:
            yield Change(key, then, left)


class Fought(NamedTuple):
    """The stretch of a fight that a seat was there for."""

    scene: str
    name: str
    rounds: int
    over: bool
    last: int
    first: int = 0


def fights_known(state: State, seat: str, records: Iterable[Json]) -> Iterator[Fought]:
    """The latest to begin comes first, as the records do."""
    today = state.seats[seat]
    under_way = {
        scene: _fought(state, today, fight, state.seq, over=False)
        for scene, fight in _in_view(state, today).items()
    }
    earlier = codec.Earlier(state, LANDMARKS)
    for each in records:
        earlier.take_back(each)
        # Most are turns, which are stored as edits and neither begin nor end anything.
        if not any(_is_landmark(name, sides) for name, _, *sides in each["changes"]):
            continue
        later, seq, state = state, each["seq"], earlier.state()
        known = _in_view(state, today)
        for scene in [scene for scene in under_way if scene not in known]:
            yield under_way.pop(scene)._replace(first=seq)
        for scene in known.keys() - under_way.keys():
            stayed = today.is_gm or (seat_then(later, today) or today).scene in known[scene].scenes
            under_way[scene] = _fought(
                state, today, known[scene], seq if stayed else seq - 1, over=True
            )
        if seat not in state.seats:
            return


def _is_landmark(collection: str, sides: list[Any]) -> bool:
    """A fight's reaching another floor is an edit too, but begins it for those who are there."""
    if collection == "fights" and len(sides) == 1:
        return any(field == "spread" for field, *_ in sides[0])
    return collection in LANDMARKS and len(sides) == 2


def _in_view(state: State, today: Seat) -> dict[str, Fight]:
    seat = seat_then(state, today)
    fights = state.fights.items() if seat else ()
    return {at: f for at, f in fights if seat and (seat.is_gm or seat.scene in f.scenes)}


def _fought(state: State, seat: Seat, fight: Fight, last: int, over: bool) -> Fought:
    """A player may never have been where it began."""
    scene = state.scenes[fight.id if seat.is_gm else (seat_then(state, seat) or seat).scene]
    name = scene.name if seat.is_gm else scene.public_name
    return Fought(scene.id, name, fight.round, over, last)


def vantage_then(state: State, today: Seat, rules: RuleSet, scene: str | None = None) -> Vantage:
    """The GM knew every scene, so can watch one that they were not looking at.

    Where its fight spans floors, they watch the one that has the turn.
    """
    seat = seat_then(state, today)
    if seat is None:
        raise Refusal("not_found", "That was before this seat was at the table.")
    if seat.is_gm and scene and scene in state.scenes:
        fight = state.fight_on(scene)
        acting = state.tokens.get(fight.token or "") if fight else None
        seat = seat.but(scene=acting.scene if acting else scene)
    return Vantage(state, seat, rules)


def retold(
    start: Vantage, entries: Iterable[Entry], redactor: Redactor, scene: str | None = None
) -> Json:
    """A view, the patches that followed it, and where the turns begin.

    The first of the entries is the one that left the table as `start` has it. If the patches grow
    too large, `next` is the entry to go on from.
    """
    state, seat, following = start.state, start.seat, iter(entries)
    opening = next(following)
    told = redactor.lines(opening.story)
    state = replace(state, log=_unstruck(told))

    def watch(then: State) -> Json:
        return _watched(vantage_then(redactor.state(then), seat, start.rules, scene))

    first = shown = watch(state)
    steps: list[Json] = []
    turns: list[Json] = []
    fights = (sides for key, *sides in opening.changes if key[0] == "fights")
    if any(seat.scene in {*scenes_of(after)} - {*scenes_of(before)} for before, after in fights):
        _mark_turn(turns, shown | {"turn": None}, shown)
    room, stopped, lines = BYTES_A_PAGE, None, list[LogLine]()
    for entry in following:
        if room < 0:
            stopped = shown["seq"]
            break
        story = _unstruck(redactor.lines(entry.story))
        log = log_after(state.log, replace(entry, story=story))
        state, lines = replace(state.apply(entry.changes), seq=entry.seq, log=log), [*lines, *story]
        if redactor.next_shown(entry.seq) != entry.seq:
            continue
        now = watch(state)
        news = {"log": [line.shown(seat) for line in lines], "cues": redactor.cues(entry)}
        step, lines = diff(shown, now) | news, []
        if step["changes"] or step["log"] or step["cues"]:
            steps.append(step)
            room -= len(to_json(step))
            if not entry.undoes:
                _mark_turn(turns, shown, now)
            shown = now
    return {"view": first, "steps": steps, "turns": turns, "next": stopped}


def _unstruck(lines: Iterable[LogLine]) -> tuple[LogLine, ...]:
    """A line is struck out only when the replay comes to that."""
    return tuple(line.but(struck=False) if line.struck else line for line in lines)


def _watched(vantage: Vantage) -> Json:
    """Nothing in a replay can be answered. Nor has it a journal, which may have been taken back."""
    whole = view(vantage)
    asked = {name: {part: each[part] for part in PUBLIC} for name, each in whole["prompts"].items()}
    return whole | {"prompts": asked, "pages": {}, "pictures": {}, "saved_rolls": {}}


def _mark_turn(turns: list[Json], before: Json, after: Json) -> None:
    """From the views alone, so that the turn of one unseen is not told from the next."""
    old, new = before["turn"], after["turn"]
    if not new:
        return
    token = after["tokens"].get(new["token"]) or after["elsewhere"].get(new["token"])
    who = f" · {token['name']}" if token else ""
    same_round = old and old["title"] == new["title"]
    if same_round and old["token"] is None and new["token"] in old["up"]:
        # Where a side goes in any order, the turn began when the last one ended.
        if turns:
            turns[-1]["label"] = new["title"] + who
    elif not same_round or (old["slot"] or old["up"]) != (new["slot"] or new["up"]):
        turns.append({"seq": after["seq"], "label": new["title"] + who})

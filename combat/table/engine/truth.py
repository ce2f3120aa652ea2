"""The table as it really is. Nothing read from it reaches a seat without an audience."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from combat.mat.board.mat import Mat
from combat.mat.geometry.grid import Cell
from combat.table.engine.vantage import Vantage
from combat.table.engine.world import Known, World, lying_on, of_the_rules
from combat.table.indexes.mats import mat_of
from combat.table.indexes.occupancy import crowd_on, owned_on, tokens_on
from combat.table.state.entities import Fight, Scene, Seat, Token
from combat.table.state.log import EVERYONE, GM, ONLOOKERS, Audience, both, witnesses
from combat.table.state.state import State
from combat.table.state.zones import Zone


class Truth(World):
    _known: Vantage | None = None

    @property
    def state(self) -> State:
        return self._state

    @property
    def scene(self) -> Scene:
        return self._state.scenes[self.seat.scene]

    @property
    def seats(self) -> Mapping[str, Seat]:
        return self._state.seats

    @property
    def fight(self) -> Fight | None:
        return self._state.fights.get(self.seat.scene)

    @property
    def fighting_elsewhere(self) -> bool:
        return any(scene != self.seat.scene for scene in self._state.fights)

    def known(self, seat: Seat | None = None) -> Vantage:
        """What a seat knows now: by default, the one that sent the command."""
        if seat:
            return Vantage(self._state, seat, self.rules)
        last = self._known
        if last is None or last.state is not self._state or last.seat is not self.seat:
            last = self._known = self.known(self.seat)
        return last

    def player_of(self, token: Token) -> Vantage | None:
        """What its player knows, or would if they were looking. None if only the GM plays it."""
        seat = self._state.seats.get(token.owner or "")
        return self.known(seat.but(scene=token.scene)) if seat else None

    def is_aware(self, token: Token, other: Token) -> bool:
        """Whether whoever plays a token knows that the other is there."""
        player = self.player_of(token)
        return player.knows(other) if player else not other.hidden

    def __getitem__(self, token: str | Token) -> Token:
        return self._state.tokens[token if isinstance(token, str) else token.id]

    def find(self, token_id: str | None) -> Token | None:
        token = self._state.tokens.get(token_id or "")
        return token if token and token.scene == self.seat.scene else None

    def tokens(self, which: Callable[[Token], bool] | None = None) -> list[Token]:
        if which:
            return self.state.tokens.in_order(tokens_on(self.state.tokens, self.seat.scene, which))
        return [token for token in self.state.tokens.values() if token.scene == self.seat.scene]

    def owned_tokens(self) -> list[Token]:
        return list(owned_on(self._state.tokens, self.seat.scene))

    def zone(self, zone_id: str | None) -> Zone | None:
        zone = self._state.zones.get(zone_id or "")
        return zone if zone and zone.scene == self.seat.scene else None

    def zones(self, touching: Iterable[Cell] | None = None) -> list[Zone]:
        return lying_on(self, self._state.zones.derive(of_the_rules, self.seat.scene), touching)

    def bare_mat(self) -> Mat:
        return mat_of(self._state, self.seat.scene)

    def mat(self) -> Mat:
        mat = self.bare_mat()
        return replace(mat, creatures=crowd_on(self._state.tokens, self.seat.scene, mat.grid))

    def open_mat(self, *also: Token) -> Mat:
        named = {token.id for token in also}
        here = (seat for seat in self.state.seats.values() if seat.scene == self.seat.scene)
        viewers = {viewer.chart: viewer for viewer in map(self.known, here)}.values()
        sights = [viewer.sight for viewer in viewers if viewer.sight]
        creatures = tuple(
            # What gives cover is named to all.
            token.creature
            if token.hidden or all(token.id in sight.ids for sight in sights)
            else replace(token.creature, name="a creature")
            for token in self.tokens()
            if not token.away and (not token.hidden or token.id in named)
        )
        return replace(self.bare_mat(), creatures=creatures)

    def audience(self, knows: Callable[[Known], bool]) -> Audience:
        """The GM, and the players on this scene who know something."""
        return self._audience(knows, each_player=True)

    def witnesses(self, tokens: Iterable[Token] = ()) -> Audience:
        """Those who know of all these tokens."""
        tokens = list(tokens)
        allowed = witnesses(tokens)
        each_player = allowed != EVERYONE or self.state.table.own_sight
        return both(allowed, self._audience(lambda seat: all(map(seat.knows, tokens)), each_player))

    def _audience(self, knows: Callable[[Known], bool], each_player: bool) -> Audience:
        """One spectator is asked for them all, and unless `each_player`, for the players too."""
        everyone = self.state.seats.derive(_hearers, self.state.stage)
        answers: dict[str | None, bool] = {}
        told = []
        for seat in everyone:
            if seat.scene == self.seat.scene:
                asked = seat.id if each_player and seat.is_player else None
                if asked not in answers:
                    answers[asked] = knows(self.known(seat))
                if answers[asked]:
                    told.append(seat.id)
        if len(told) == len(everyone):
            return EVERYONE
        return (*GM, ONLOOKERS, *filter(None, told)) if any(told) else GM


def _hearers(seats: Iterable[Seat], stage: str) -> list[Seat]:
    """The log is also read by those who have yet to join."""
    newcomer = Seat(id="", name="", role="player", scene=stage)
    return [*(seat for seat in seats if not seat.is_gm), newcomer]

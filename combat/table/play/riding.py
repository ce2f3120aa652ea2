"""Riders: who can steer a mount, and keeping each on its mount whatever a command has done."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from combat.mat.board.mat import Mat
from combat.mat.board.terrain import MAX_HEIGHT_FT
from combat.mat.geometry.grid import Cell
from combat.mat.geometry.size import SPAN, sizes_larger
from combat.mat.movement.places import Fitting, drop_to, landings
from combat.refusal import Refusal, objection
from combat.table.engine.draft import Draft, Truth
from combat.table.engine.vantage import Vantage
from combat.table.engine.world import Known, World
from combat.table.indexes.occupancy import mounts_of, riders_by_mount, riders_of
from combat.table.state.entities import Token

MAX_RIDERS = 20  # on one mount, with those who ride them
HAND_IT_OVER = "The GM can make it yours, under “Played by” on its sheet."


def base_of(world: Truth | Vantage, token: Token) -> Token:
    """The mount at the bottom of it all, or itself."""
    return mounts_of(world.state.tokens, token)[-1] if token.riding else token


def with_riders(truth: Truth, tokens: Iterable[Token]) -> list[Token]:
    """Each once, and after what it rides."""
    everyone = truth.state.tokens
    found = {it.id: it for token in tokens for it in (token, *riders_of(everyone, token))}
    return sorted(found.values(), key=lambda token: len(mounts_of(everyone, token)))


def seated(rider: Token, mount: Token) -> Token:
    seat = {"at": mount.at, "space": mount.fills, "altitude_ft": mount.altitude_ft}
    return rider.model_copy(update=seat)


def is_willing(mount: Token, rider: Token) -> bool:
    return mount.thing or mount.side == rider.side or _share_a_player(mount, rider)


def _share_a_player(one: Token, other: Token) -> bool:
    return not {*one.players}.isdisjoint(other.players)


def unsteered(world: Truth | Vantage, rider: Token) -> Token | None:
    """What carries a rider and does not answer to it, such as another player's hero."""
    for mount in mounts_of(world.state.tokens, rider):
        played = mount.owner or mount.unclaimed
        if not (_share_a_player(mount, rider) if played else is_willing(mount, rider)):
            return mount
    return None


class Team(NamedTuple):
    """Those who have a part in a move. For a token on foot they are all that token."""

    mount: Token  # whose steps and points they are
    driver: Token  # on whose turn it is made
    told: Token  # the one that the seat named


def team_of(known: Vantage, token: Token) -> Team:
    """Whoever steers a mount learns how far it can go, so it is given whole."""
    tokens, seat = known.state.tokens, known.seat
    if not token.riding and token.id not in riders_by_mount(tokens):
        return Team(token, token, token)
    for mount in mounts_of(tokens, token):
        if not mount.obeys(seat) and (
            mount.owner or mount.unclaimed or not is_willing(mount, token)
        ):
            way = "Dismount first." if mount.owner or mount.unclaimed else HAND_IT_OVER
            raise Refusal("forbidden", f"{token.name} cannot steer {mount.name}. {way}")
    mount, fight = base_of(known, token), known.state.fight_on(token.scene)
    riders = (each for each in riders_of(tokens, mount) if known.knows(each))
    drivers = [mount, *(rider for rider in riders if not unsteered(known, rider))]

    def claim(each: Token) -> tuple[bool, bool, bool, bool]:
        fights = known.fights(each)
        acts = fights and bool(each.waived or (fight and known.rules.may_act(fight, each)))
        return acts, fights, not each.helpless, each.id == token.id

    return Team(mount, max(drivers, key=claim), token)


def steered(known: Known, token: Token) -> Token:
    """The token whose points and gait a move has. It refuses a rider who has no say in that."""
    assert isinstance(known, Vantage)
    return team_of(known, token).mount


def pace_setter(known: Known, token: Token) -> Token:
    """For a bar: the mount that it steers, or else itself."""
    return token if not token.riding or objection(steered, known, token) else steered(known, token)


def keep_seats(draft: Draft) -> None:
    """Each rider goes where its mount has gone, or comes off if it can ride it no longer."""
    tokens, before = draft.state.tokens, draft.start.tokens
    riders = tokens.in_order(name for ids in riders_by_mount(tokens).values() for name in ids)
    riders.sort(key=lambda rider: len(mounts_of(tokens, rider)))
    for rider in riders:
        if (was := before.get(rider.id)) and was.hidden and not rider.hidden:
            draft.put(*(it.but(hidden=False) for it in mounts_of(tokens, rider) if it.hidden))
    for name in (rider.id for rider in riders):
        rider = draft[name]
        mount = draft.state.tokens.get(rider.riding or "")
        if rider is not before.get(name) or mount is not before.get(rider.riding or ""):
            with draft.on(rider.scene):
                _keep_seat(draft, rider, draft.find(rider.riding))


def _keep_seat(draft: Draft, rider: Token, mount: Token | None) -> None:
    was = draft.start.tokens.get(rider.id)
    remounted = was is None or was.riding != rider.riding
    if (draft.undoes or draft.redoes) and remounted and not (mount and mount.at == rider.at):
        raise Refusal("conflict", f"Too late: {rider.name}’s mount has moved since.")
    if mount and _can_stay(draft, rider, mount):
        kept = seated(rider, mount)
        # Where a rider is would give away a hidden mount.
        kept = kept.but(hidden=True) if mount.hidden and not rider.hidden else kept
        if kept != rider:
            draft.put(kept)
        return
    draft.put(set_down(draft, rider))
    if draft.fight and not rider.away:
        draft.tell(draft[rider], " is unseated")


def _can_stay(draft: Draft, rider: Token, mount: Token) -> bool:
    if mount.down or mount.away or rider.away:
        return False
    if mount.hidden and not knows_alike(mount, rider):
        return False
    # The GM may have seated it against the rule of sizes, which then holds until one changes.
    olds = [draft.start.tokens.get(each.id) or each for each in (mount, rider)]
    margin = sizes_larger(mount.size, rider.size)
    return (
        margin > 0 or margin >= sizes_larger(olds[0].size, olds[1].size) or bool(draft.retraction)
    )


def knows_alike(mount: Token, rider: Token) -> bool:
    """Whether all who play a rider play its mount, and so know of it while it is hidden."""
    return {*mount.players} >= {*rider.players} and mount.everyone >= rider.everyone


def set_down(world: World, rider: Token) -> Token:
    """On the nearest free place by its mount. With none, it stays stacked where it is."""
    mat, creature = world.mat(), rider.creature
    fitting, claims = Fitting(mat, creature), world.claims().keys()

    def is_free(cells: list[Cell]) -> bool:
        return claims.isdisjoint(cells) and not mat.holder_of(cells, creature)

    places = (at for at in landings(mat, creature) if is_free(fitting.cells_at(at)))
    at = next(places, None) or _on_the_map(world, rider)
    return stepped_off(mat, rider, at)


def stepped_off(mat: Mat, rider: Token, at: Cell) -> Token:
    """From a mount in the air, it is at that height until it falls."""
    fitting = Fitting(mat, rider.creature)
    altitude = min(drop_to(mat, rider.creature, fitting.cells_at(at)), MAX_HEIGHT_FT)
    return rider.but(at=at, riding=None, space=fitting.space_at(at), altitude_ft=altitude)


def _on_the_map(world: World, rider: Token) -> Cell:
    """One that is larger than its mount could hang over the edge."""
    grid = world.grid
    near = sorted(grid.around(rider.at, SPAN[rider.size]), key=partial(grid.steps, rider.at))
    for at in near:
        if all(map(grid.holds, grid.footprint(at, rider.size))):
            return at
    raise Refusal("occupied", f"{rider.name} would have nowhere to stand.")

"""Adding a bundle to a table, under new ids and as one step of undo."""

from collections import defaultdict
from collections.abc import Collection
from typing import Literal

from pydantic import InstanceOf

from combat.mat.board.terrain import Ground
from combat.mat.geometry.grid import Cell
from combat.model import Json, Model, Name, count_of
from combat.refusal import Refusal, objection
from combat.table.commands.bundles.bundle import Bundle, Kind
from combat.table.commands.bundles.creatures import Arrivals
from combat.table.commands.bundles.saving import some_of, unvisited
from combat.table.commands.map.scenes import open_scene
from combat.table.commands.table.heroes import bring_in, check_may_make, check_needs_hero, on_offer
from combat.table.commands.tokens.adding import group_names
from combat.table.commands.tokens.fields import is_played
from combat.table.commands.tokens.library import on_no_scene
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.play.areas import check_area
from combat.table.play.placement import lay, set_props
from combat.table.play.travel import travel
from combat.table.state.entities import HEROES, Saved, Seat, Token
from combat.table.state.log import GM, quiet, strong
from combat.table.state.names import numbered, unnumbered, visible
from combat.table.state.state import State
from combat.table.state.zones import AREA, TRAP, Zone

_LONGEST_NAME = 76  # so that a name with a number is still one


def check_may_add(state: State, seat: Seat) -> None:
    """A player brings a hero on the same terms as they make one."""
    if not seat.is_gm:
        check_needs_hero(state, seat)
        check_may_make(state)


def check_kind(seat: Seat, kind: Kind) -> None:
    if not seat.is_gm and kind != "hero":
        raise Refusal("forbidden", f"That file holds a {kind}, which only the GM can add.")


class AddBundle(Command):
    """Sent by the server for a file that it has read, so no client may send it."""

    label = "adding from a file"
    internal = True
    for_players = True
    type: Literal["add_bundle"] = "add_bundle"
    bundle: InstanceOf[Bundle]
    pictures: dict[str, str]  # the new id of each that came with it

    def perform(self, draft: Draft) -> Json:
        check_may_add(draft.state, draft.seat)
        check_kind(draft.seat, self.bundle.kind)
        arrivals = Arrivals(draft, self.bundle, self.pictures)
        add = {"hero": self._hero, "library": self._library, "scene": self._scene}
        made = add[self.bundle.kind](draft, arrivals)
        warnings = [*made.get("warnings", ()), *arrivals.warnings(), *self.bundle.left_behind]
        return made | {"kind": self.bundle.kind, "lost": arrivals.lost(), "warnings": warnings}

    def _hero(self, draft: Draft, arrivals: Arrivals) -> Json:
        [saved] = self.bundle.entities.tokens
        hero = arrivals.fitted(saved.id, _named(on_no_scene(saved)))
        hero = hero.but(id=draft.new_id(), scene=draft.scene.id, altitude_ft=0)
        if draft.seat.is_gm:
            # A monster must not appear among the party before the GM has put it in its place.
            hero = hero.but(unclaimed=saved.unclaimed, hidden=not saved.unclaimed)
            name = hero.name
            hero = hero if hero.unclaimed else _among_its_kind(draft, hero)
            if objection(bring_in, draft, hero):
                travel(draft, [hero], hero.scene, None)
            hero = _told_apart(draft, draft[hero]) if hero.unclaimed else hero
            how = "waits for a player" if hero.unclaimed else "is on the mat, hidden"
            return _arrived(hero, name, f"{hero.name} {how}.")
        as_made = {"thing": False, "bystander": False, "shown": False, "initiative": None}
        hero = hero.but(**as_made, owner=draft.seat.id, side=HEROES)
        draft.rules.check_sheet(draft.known(), hero.but(sheet=draft.rules.blank_sheet), hero)
        bring_in(draft, hero)
        name, hero = hero.name, _told_apart(draft, draft[hero])
        brought = quiet(" · brought in a file", GM)
        draft.tell(strong(draft.seat.name), " plays ", draft[hero], brought, kind="notice")
        return _arrived(hero, name, f"You play {hero.name}.")

    def _library(self, draft: Draft, arrivals: Arrivals) -> Json:
        taken = {each.token.name for each in draft.state.library.values()}
        added, renamed = [], []
        for saved in self.bundle.entities.library:
            token = _named(on_no_scene(saved.token))
            if token.name in taken:
                token = token.but(name=_unlike(token.name, taken))
                renamed.append(token.name)
            taken.add(token.name)
            added.append(Saved(id=draft.new_id(), token=arrivals.fitted(saved.id, token)))
        draft.put(*added)
        numbers = f"Numbered, since the library had the name already: {some_of(renamed)}."
        return {
            "ids": [each.id for each in added],
            "summary": f"Added {count_of(len(added), 'creature')} to the library.",
            "warnings": [numbers] * bool(renamed),
        }

    def _scene(self, draft: Draft, arrivals: Arrivals) -> Json:
        [old] = self.bundle.entities.scenes
        name = _unlike(_name(old.name), {each.name for each in draft.state.scenes.values()})
        picture = old.backdrop and self.pictures.get(old.backdrop.picture)
        backdrop = old.backdrop.but(picture=picture) if old.backdrop and picture else None
        scene = unvisited(old).but(id=draft.new_id(), name=name, backdrop=backdrop)
        open_scene(draft, scene)
        draft.put(scene)  # at its own scale
        with draft.on(scene.id):
            self._lay_map(draft)
            draft.put(*self._tokens(draft, arrivals))
            lost = self._lay_zones(draft, arrivals.foreign)
        return {
            "scene": scene.id,
            "summary": f"Added {name}. Players do not see it until you bring them.",
            "warnings": [f"These rules have no place for: {some_of(lost)}."] * bool(lost),
        }

    def _lay_map(self, draft: Draft) -> None:
        held, scene = self.bundle.entities, draft.scene
        ids = defaultdict[str, str](draft.new_id)
        fresh = (*held.lights, *held.marks, *held.notes)
        draft.put(*(each.but(id=draft.new_id(), scene=scene.id) for each in fresh))
        walls = (
            wall.but(
                id=ids[wall.id],
                scene=scene.id,
                part_of=wall.part_of and ids[wall.part_of],
                found=False,
                pictured=wall.pictured and bool(scene.backdrop),
            )
            for wall in held.walls
        )
        draft.put(*walls)
        ends = defaultdict[str, str](draft.new_id)
        draft.put(
            *(e.but(id=ends[e.id], other=ends[e.other], scene=scene.id) for e in held.passages)
        )
        ground: dict[Cell, Ground] = {}
        for chunk in held.terrain:
            ground |= {cell: it for cell, it in chunk.cells.items() if draft.grid.holds(cell)}
        lay(draft, ground)
        props = [
            prop.but(
                id=draft.new_id(), scene=scene.id, picture=self.pictures.get(prop.picture or "")
            )
            for prop in held.props
        ]
        set_props(draft, props)

    def _tokens(self, draft: Draft, arrivals: Arrivals) -> list[Token]:
        tokens = self.bundle.entities.tokens
        ids: dict[str | None, str] = {token.id: draft.new_id() for token in tokens}
        groups = defaultdict[str, str](draft.new_id)
        shares_turns = draft.rules.order.has_initiative
        return [
            arrivals.fitted(token.id, _named(token)).but(
                id=ids[token.id],
                scene=draft.scene.id,
                riding=ids.get(token.riding),
                space=token.space if token.riding in ids else None,
                turn_group=token.turn_group and groups[token.turn_group] if shares_turns else None,
                sheet_group=token.sheet_group and groups[token.sheet_group],
            )
            for token in tokens
        ]

    def _lay_zones(self, draft: Draft, foreign: bool) -> list[str]:
        """Gives the names of those that these rules cannot have."""
        lost = []
        for old in self.bundle.entities.zones:
            zone = old.but(id=draft.new_id(), scene=draft.scene.id, token=None, counted_in=None)
            if zone.effect:
                zone = zone.but(effect=zone.effect.but(spares=()))
            if _suits(draft, zone, foreign):
                draft.put(zone)
            else:
                lost.append(zone.name)
        return lost


def _arrived(token: Token, name: str, summary: str) -> Json:
    renamed = [f"It is called {token.name}, since {name} is here already."] * (token.name != name)
    return {"id": token.id, "summary": summary, "warnings": renamed}


def _told_apart(draft: Draft, hero: Token) -> Token:
    """Everyone reads its number, so only a name that players know counts as taken."""
    known = (draft[each.id] for each in draft.known().tokens())
    public = [
        each
        for each in known
        if not each.hidden and (is_played(each) or draft.witnesses([each]) != GM)
    ]
    taken = {it.name for it in (*public, *on_offer(draft.state, hero.scene)) if it.id != hero.id}
    if hero.name in taken:
        draft.put(hero.but(name=numbered(_stem(hero.name), 1, taken, first=2)[0]))
    return draft[hero]


def _among_its_kind(draft: Draft, monster: Token) -> Token:
    """As one that is added by hand."""
    if all(each.name != monster.name for each in draft.tokens()):
        return monster
    stem = monster.but(name=_stem(monster.name), at=draft.scene.entrance or monster.at)
    [name] = group_names(draft, stem, 1)
    return monster if name == stem.name else monster.but(name=name)


def _stem(name: str) -> str:
    return unnumbered(name)[:_LONGEST_NAME]


def _suits(draft: Draft, zone: Zone, foreign: bool) -> bool:
    if zone.kind == AREA and zone.outline:
        return not ((foreign and zone.details.get("rules")) or objection(check_area, draft, zone))
    return zone.kind == TRAP or not foreign


class _Named(Model):
    name: Name


def _name(given: str) -> str:
    """As a command would have taken it."""
    return _Named.read({"name": visible(given)[:80]}).name


def _named(token: Token) -> Token:
    return token.but(name=_name(token.name), side=_name(token.side))


def _unlike(name: str, taken: Collection[str]) -> str:
    return numbered(name[:_LONGEST_NAME], 1, taken, first=2)[0] if name in taken else name

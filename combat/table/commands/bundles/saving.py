"""Making a bundle, of no more than its maker may know."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from combat.model import count_of
from combat.refusal import Refusal
from combat.table.commands.bundles.bundle import MAX_FACTS, Bundle, Contents, Kind
from combat.table.commands.bundles.sheet_text import facts_of
from combat.table.commands.tokens.fields import is_played
from combat.table.commands.tokens.library import out_of_play, unplaced
from combat.table.engine.vantage import Vantage
from combat.table.state.entities import Condition, Reference, Scene, Token
from combat.table.state.state import on_scene
from combat.table.state.zones import Zone

_MOST_NAMED = 10


def hero_bundle(known: Vantage, token_id: str) -> Bundle:
    """Of any token that the seat plays. One that a player had is marked as waiting for one."""
    token = known.state.tokens.get(token_id)
    if not (token and token.obeys(known.seat)):
        token = known.own_token(token_id)
    hero = unplaced(known, token).but(id=token.id, altitude_ft=0, unclaimed=is_played(token))
    return _bundle(known, "hero", Contents(tokens=(hero,)), {hero.id: hero})


def library_bundle(known: Vantage) -> Bundle:
    library = tuple(known.state.library.values())
    if not library:
        raise Refusal("not_found", "The library is empty. Save a token to it first.")
    return _bundle(known, "library", Contents(library=library), {it.id: it.token for it in library})


def scene_bundle(known: Vantage, scene_id: str) -> Bundle:
    state = known.state
    scene = state.scenes.require(scene_id, "scene")
    everyone, zones = on_scene(state.tokens, scene.id), on_scene(state.zones, scene.id)
    tokens = [_as_placed(known, token) for token in everyone if not is_played(token)]
    ends = {end.id: end for end in on_scene(state.passages, scene.id)}
    passages = [end for end in ends.values() if end.other in ends]
    fixed = ("terrain", "walls", "props", "lights", "marks", "notes")
    contents = Contents.read(
        {name: on_scene(getattr(state, name), scene.id) for name in fixed}
        | {"scenes": [unvisited(scene)], "tokens": tokens, "passages": passages}
        | {"zones": [zone for zone in zones if zone.token is None]}
    )
    heroes = [token.name for token in everyone if is_played(token)]
    left = _left_behind(scene, heroes, len(ends) - len(passages), zones)
    bare = {token.id: token.but(conditions=()) for token in tokens}
    return _bundle(known, "scene", contents, bare).but(left_behind=tuple(left))


def unvisited(scene: Scene) -> Scene:
    return scene.but(below=None, departures=(), visited=False)


def _as_placed(known: Vantage, token: Token) -> Token:
    """It keeps its wounds, and the conditions that were set by hand to last."""
    lasting = (it for it in token.conditions if not (it.source or it.ends or it.rounds or it.save))
    return out_of_play(known.rules.at_rest(known, token)).but(conditions=[*map(as_typed, lasting)])


def as_typed(held: Condition) -> Condition:
    return Condition(name=held.name, badge=held.badge, icon=held.icon, helpless=held.helpless)


def _left_behind(scene: Scene, heroes: list[str], ways: int, zones: list[Zone]) -> Iterator[str]:
    if heroes:
        yield f"Players’ tokens stayed behind: {some_of(heroes)}."
    if ways:
        yield f"{count_of(ways, 'passage')} to other scenes stayed behind."
    if scene.below:
        yield "The floor below stayed behind."
    if made := [zone.name for zone in zones if zone.token]:
        yield f"What creatures had made stayed behind: {some_of(made)}."


def some_of(names: Iterable[str], most: int = _MOST_NAMED) -> str:
    distinct = list(dict.fromkeys(name[:80] for name in names))
    more = f" and {len(distinct) - most} more" * (len(distinct) > most)
    return ", ".join(distinct[:most]) + more


def _bundle(known: Vantage, kind: Kind, held: Contents, creatures: Mapping[str, Token]) -> Bundle:
    rules = known.rules
    needed = {k: v for it in creatures.values() for k, v in rules.references(known, it).items()}
    facts = {key: [*islice(facts_of(known, it), MAX_FACTS)] for key, it in creatures.items()}
    references = [Reference(id=key, figures=figures) for key, figures in needed.items()]
    about = {"kind": kind, "rules": rules.name, "rules_title": rules.title}
    return Bundle.read(about | {"entities": held.but(references=references), "facts": facts})

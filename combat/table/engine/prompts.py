"""What a seat is shown of the actions that wait, and which prompts it may answer."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from combat.model import Json
from combat.refusal import Refusal
from combat.table.engine.draft import Draft, Truth
from combat.table.engine.steps import Replies, Step, restored
from combat.table.engine.vantage import Vantage
from combat.table.engine.widgets import Choice
from combat.table.engine.world import Known, Rules
from combat.table.state.collection import Collection
from combat.table.state.entities import KINDS, Entity, Fight, Pending, Prompt, Reply, Seat, Token
from combat.table.state.log import readers
from combat.table.state.state import State, scenes_of

# Of a prompt, what all may know who see that it is open.
PUBLIC = frozenset({"kind", "token", "pending", "for_gm"})

_NOTHING_WAITS: Json = {"pending": {}, "prompts": {}}
# What an offer may go by, beside the waiting actions themselves. No rule reads drawings or notes.
_READ = [name for name in KINDS if name not in ("pending", "marks", "notes")]


class _Lapsed(Step):
    """In place of a step that no longer stands, whose prompts are still open."""

    tag = "core.lapsed"

    def title(self, known: Known) -> str:
        return "Waiting"

    def run(self, draft: Draft, replies: Replies) -> None:
        return


def first_step(vantage: Vantage, pending: Pending) -> Step:
    step = restored(pending.steps[0])
    truth = Truth(vantage.state, vantage.seat.but(scene=pending.scene), vantage.rules)
    return step if step.stands(truth) else _Lapsed()


def open_prompts(state: State, pending: Pending) -> list[Prompt]:
    return [prompt for prompt in state.prompts.values() if prompt.pending == pending.id]


def may_answer(seat: Seat, prompt: Prompt, token: Token) -> bool:
    return seat.is_gm or (token.obeys(seat) and not prompt.for_gm)


def to_answer(vantage: Vantage, prompt_id: str) -> Prompt:
    prompt = vantage.state.prompts.get(prompt_id)
    if prompt is None or (token := vantage.find(prompt.token)) is None:
        raise Refusal("not_found", "That prompt is not open.")
    if not may_answer(vantage.seat, prompt, token):
        raise Refusal("forbidden", "That prompt is not yours to answer.")
    return prompt


def step_asking(known: Known, prompt_id: str) -> tuple[Step, Prompt]:
    """For a query that helps to answer a prompt. It refuses one that the seat may not answer."""
    assert isinstance(known, Vantage)
    prompt = to_answer(known, prompt_id)
    return first_step(known, known.state.pending[prompt.pending]), prompt


def step_holding(known: Known, token: Token) -> tuple[Step | None, Reply | None]:
    """The step that one of the seat's tokens waits in, and what it has answered.

    A reply that another seat gave has only its `choice`, and who it is `by`.
    """
    assert isinstance(known, Vantage)
    known.own_token(token.id)
    pending = next((each for each in known.state.pending.values() if token.id in each.tokens), None)
    if pending is None:
        return None, None
    reply = dict(pending.replies).get(token.id)
    if reply and reply.by != known.seat.id:
        reply = Reply(choice=reply.choice, by=reply.by)
    return first_step(known, pending), reply


def best_choice(vantage: Vantage, prompt: Prompt) -> Choice | None:
    pending = vantage.state.pending[prompt.pending]
    offer = first_step(vantage, pending).offer(vantage.as_declared(pending.declared), prompt.token)
    return next((choice for choice in offer.choices if choice.best), None)


def in_view(vantage: Vantage) -> Iterator[tuple[Pending, Step]]:
    for pending in vantage.state.pending.values():
        if (step := first_step(vantage, pending)).known_to(vantage, pending.tokens):
            yield pending, step


def check_outside(vantage: Vantage, token: Token) -> None:
    """A latecomer to a waiting area would be unharmed in it, and could shelter the rest."""
    cells = set(vantage.grid.footprint(token.at, token.fills))
    if any(not cells.isdisjoint(step.scenery(vantage).cells) for _, step in in_view(vantage)):
        raise Refusal("waiting", "That place is in an action that is waiting for answers.")


class _Shown(NamedTuple):
    sections: Json
    made_from: dict[str, Collection[Any]]


def prompts_view(vantage: Vantage) -> Json:
    """The view's `pending` and `prompts`. They are kept until anything that rules read changes."""
    state = vantage.state
    if not state.pending:
        return _NOTHING_WAITS
    latest, whose = state.pending.derive(_latest), (vantage.seat, vantage.rules)
    now = {name: getattr(state, name) for name in _READ}
    last = latest.get(whose)
    if last is None or _is_stale(last, now, vantage):
        last = _Shown(_sections(vantage), now)
    latest[whose] = last._replace(made_from=now)
    return last.sections


def _latest(_: Iterable[Pending]) -> dict[tuple[Seat, Rules], _Shown]:
    """What each seat was last shown of these very actions."""
    return {}


def _is_stale(last: _Shown, now: dict[str, Collection[Any]], vantage: Vantage) -> bool:
    scenes = {vantage.seat.scene, *(each.scene for each in vantage.state.pending.values())}
    changed = (name for name in _READ if now[name] is not last.made_from[name])
    changes = (each for name in changed for each in now[name].since(last.made_from[name]).values())
    return any(_shows_on(scenes, old, new) for old, new in changes)


def _shows_on(scenes: set[str], old: Entity | None, new: Entity | None) -> bool:
    """Whether rules that play on these scenes could tell that an entity has changed.

    Of another scene they can read the sheets, who is there, and whether it has a fight.
    """
    if any(scenes.intersection(scenes_of(it) or scenes) for it in (old, new) if it):
        return True
    if isinstance(old, Token) and isinstance(new, Token):
        return (old.sheet, readers(old)) != (new.sheet, readers(new))
    if isinstance(old, Fight) and isinstance(new, Fight):
        return False
    return isinstance(old or new, Token | Fight | Seat)


def _sections(vantage: Vantage) -> Json:
    """Others learn who is being waited for, and no more."""
    seat, tokens = vantage.seat, vantage.state.tokens
    actions, asked = {}, {}
    for pending, step in in_view(vantage):
        known = [p for p in open_prompts(vantage.state, pending) if vantage.knows(tokens[p.token])]
        actions[pending.id] = step.scenery(vantage).as_json()
        for prompt in known:
            asked[prompt.id] = prompt.model_dump(include=set(PUBLIC))
        if own := [prompt for prompt in known if may_answer(seat, prompt, tokens[prompt.token])]:
            offers = step.offers(vantage.as_declared(pending.declared), [p.token for p in own])
            for prompt, offer in zip(own, offers, strict=True):
                asked[prompt.id] |= offer.as_json()
    return {"pending": actions, "prompts": asked}

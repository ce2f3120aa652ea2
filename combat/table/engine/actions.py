"""Playing steps: until one must ask, and on again when the last answer is in."""

from collections import deque
from collections.abc import Iterable, Sequence

from combat.model import Json
from combat.refusal import Refusal
from combat.table.engine.declared import as_declared
from combat.table.engine.draft import Draft, Truth
from combat.table.engine.events import CommandDone, TokenEvent
from combat.table.engine.prompts import best_choice, first_step, open_prompts
from combat.table.engine.steps import Ask, Replies, Result, Step, restored
from combat.table.engine.zones import answers_to
from combat.table.state.entities import Pending, Prompt, Reply, Seat, Token
from combat.table.state.log import GM, hears, quiet

# In one command. Rules that answer their own events could otherwise hold the table for ever.
_MOST_STEPS = 30_000


def play(
    draft: Draft,
    steps: Iterable[Step | Result],
    replies: Replies | None = None,
    pending: str | None = None,
) -> Json:
    """Gives the command's answer. `replies` are the first step's, and `pending` an id to use."""
    first = list(steps)
    with draft.by_the_rules():
        return _play(draft, first, replies, pending)


def _play(
    draft: Draft, outcome: list[Step | Result], replies: Replies | None, pending: str | None
) -> Json:
    queue, result = deque[Step](), Json()
    while True:
        queue.extendleft(each for each in reversed(outcome) if isinstance(each, Step))
        for each in outcome:
            if isinstance(each, Result) and hears(draft.seat, each.to):
                result = result | each.fields if each.revises else each.fields | result
        if replies is None:
            queue.extendleft(reversed(_answers(draft)))
        if not queue:
            return result
        step, outcome = queue.popleft(), []
        draft.steps_played += 1
        if draft.steps_played > _MOST_STEPS:
            raise Refusal("too_large", f"The rules never came to an end, at {step.tag}.")
        if step.stands(draft):
            if replies is None:
                asks = list(step.asks(draft))
                replies = {ask.token: ask.reply for ask in asks if ask.reply}
                if len(replies) < len(asks):
                    return result | _wait(draft, [step, *queue], asks, pending)
            outcome = list(step.run(draft, replies) or ())
        replies = None


def _answers(draft: Draft) -> list[Step]:
    """To what has been announced on this scene."""
    here = [event for scene, event in draft.events if scene == draft.seat.scene]
    draft.events = [each for each in draft.events if each[0] != draft.seat.scene]
    live = (e for e in here if not isinstance(e, TokenEvent) or draft.find(e.token.id))
    return [step for event in live for step in answers_to(draft, event)]


def play_out(draft: Draft) -> None:
    """After a command, the rules answer whatever it announced, on every scene."""
    answer_all(draft)
    fights = (*draft.state.fights.values(), *draft.start.fights.values())
    scenes = [*(scene for fight in fights for scene in fight.scenes), draft.seat.scene]
    draft.events += [(scene, CommandDone()) for scene in dict.fromkeys(scenes)]
    answer_all(draft)


def answer_all(draft: Draft) -> None:
    while draft.events:
        if (scene := draft.events[0][0]) in draft.state.scenes:
            with draft.on(scene):
                play(draft, ())
        else:
            del draft.events[0]


def _wait(draft: Draft, steps: Sequence[Step], asks: Sequence[Ask], name: str | None) -> Json:
    step, *later = steps
    ids = [*step.tokens, *(ask.token for ask in asks), *(t for each in later for t in each.holds)]
    held = [token for each in dict.fromkeys(ids) if (token := draft.find(each))]
    pending = Pending(
        id=name or draft.new_id(),
        scene=draft.seat.scene,
        tokens=tuple(token.id for token in held),
        steps=tuple(each.stored() for each in steps),
        replies=tuple((ask.token, ask.reply) for ask in asks if ask.reply),
        declared=step.keeps(draft, held, later),
    )
    for ask in asks:
        if not ask.reply:
            _ask(draft, pending, ask)
    return _proceed(draft, _answer_unseen(draft, pending, step.actor(draft)))


def _ask(draft: Draft, pending: Pending, ask: Ask) -> None:
    kind, token, for_gm, _ = ask
    draft.put(Prompt(id=draft.new_id(), pending=pending.id, kind=kind, token=token, for_gm=for_gm))


def _proceed(draft: Draft, pending: Pending) -> Json:
    """Wait if a prompt is open, and go on if none is."""
    # Even with no dice, who is asked and what comes of it tell the player something.
    draft.leave_undo_to_gm()
    if open_prompts(draft.state, pending):
        draft.put(pending)
        return {"pending": pending.id}
    draft.drop(pending)
    steps = list(map(restored, pending.steps))
    with as_declared(draft, pending.declared, steps[0].binding):
        return play(draft, steps, dict(pending.replies), pending.id)


def answer(draft: Draft, prompt: Prompt, reply: Json) -> Json:
    pending = draft.state.pending[prompt.pending]
    return _proceed(draft, _accepted(draft, draft.seat, pending, prompt, reply))


def _accepted(draft: Draft, seat: Seat, pending: Pending, prompt: Prompt, sent: Json) -> Pending:
    draft.drop(prompt)
    fields = {name: value for name, value in sent.items() if name not in ("choice", "rolled")}
    reply = Reply(
        choice=sent["choice"],
        rolled=sent.get("rolled", ()),
        fields=fields,
        by=seat.id,
        by_gm=seat.is_gm,
    )
    known = draft.known(seat)
    reply = first_step(known, pending).accept(
        known.as_declared(pending.declared), prompt.token, reply
    )
    return pending.but(replies=(*pending.replies, (prompt.token, reply)))


def unseen_by(truth: Truth, actor: str | None, tokens: Iterable[str]) -> set[str]:
    """The monsters among these that the actor's player does not know of."""
    token = truth.find(actor)
    if (player := truth.player_of(token) if token else None) is None:
        return set()
    return {each for each in tokens if not (truth[each].owner or player.find(each))}


def _answer_unseen(draft: Draft, pending: Pending, actor: str | None) -> Pending:
    """They take their best choice at once, since a wait would show that they are there."""
    unseen, gm = unseen_by(draft, actor, pending.tokens), draft.seat.but(role="gm")
    for prompt in [each for each in open_prompts(draft.state, pending) if each.token in unseen]:
        # Each answer can take a cell from the next.
        draft.put(pending)
        if best := best_choice(draft.known(gm), prompt):
            pending = _accepted(draft, gm, pending, prompt, best.reply)
            said = " is unseen, and answers at once", quiet(f" · {best.label}")
            draft.tell(draft[prompt.token], *said, to=GM)
    return pending


def ask_again(draft: Draft, ask: Ask) -> Json:
    """Take back a token's answer, while its step waits for others."""
    [pending] = (each for each in draft.state.pending.values() if ask.token in dict(each.replies))
    _ask(draft, pending, ask)
    return _proceed(draft, pending.but(replies=[r for r in pending.replies if r[0] != ask.token]))


def cancel(draft: Draft, pending: Pending) -> None:
    draft.drop(pending, *open_prompts(draft.state, pending))


def go_on_without(draft: Draft, token: Token) -> None:
    """For one that has left the mat. A step that cannot do without it is passed over."""
    for pending in [each for each in draft.state.pending.values() if token.id in each.tokens]:
        stands = restored(pending.steps[0]).stands(draft)
        asked = open_prompts(draft.state, pending)
        draft.drop(*(prompt for prompt in asked if prompt.token == token.id or not stands))
        rest = pending.but(
            tokens=[each for each in pending.tokens if each != token.id],
            replies=[reply for reply in pending.replies if reply[0] != token.id],
        )
        _proceed(draft, rest)

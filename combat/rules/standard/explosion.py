"""A blast once cast: everyone's reaction, then all of it at once."""

from collections.abc import Sequence

from pydantic import Field

from combat.dice.notation import parse
from combat.dice.rolling import roll
from combat.model import Flag, Json, Model
from combat.refusal import Refusal
from combat.rules.standard.charge import Charge, plights
from combat.rules.standard.detonation import detonate
from combat.rules.standard.reactions import LABELS, Plight, Reaction, Way
from combat.rules.standard.sheet import sheet_of
from combat.table.engine import prompts
from combat.table.engine.declared import Declared, Kept, as_declared, keep, seen_as_declared
from combat.table.engine.draft import Draft
from combat.table.engine.prompts import Choice, Offer, Place, Procedure, Scenery
from combat.table.engine.vantage import Vantage
from combat.table.play.rolls import Rehearsal, Rolled
from combat.table.state.entities import CellField, Pending, Prompt, Token
from combat.table.state.log import hears, readers

_PLACES_SHOWN = 40
_REACTS_WITH = ("reaction", "shield", "shield_durability")


class Reply(Model):
    choice: Way
    to: CellField | None = None
    rolled: Rolled = ()
    success: Flag | None = Field(None, description="The GM's ruling, in place of a roll.")


def open_explosion(draft: Draft, caster: Token | None, charge: Charge) -> Pending:
    caught = [draft.state.tokens[token] for token in charge.caught]
    declared = {
        token.id: keep([token], _REACTS_WITH)[token.id].but(conditions=token.conditions).as_json()
        for token in caught
    }
    pending = prompts.begin(draft, "blast", caster, caught, charge)
    pending = pending.but(details=pending.details | {"declared": declared})
    for plight in plights(draft, charge, caster, caught):
        if not (plight.is_safe or plight.token.down):
            prompts.ask(draft, pending, "reaction", plight.token.id)
    prompts.proceed(draft, prompts.answer_unseen(draft, pending))
    return pending


def _unpack(vantage: Vantage, pending: Pending) -> tuple[Charge, Token | None]:
    fields = {name: value for name, value in pending.details.items() if name != "declared"}
    return Charge.recall(fields), vantage.state.tokens.get(pending.actor or "")


def _declared(pending: Pending) -> Declared:
    return {token: Kept.recall(kept) for token, kept in pending.details.get("declared", {}).items()}


def _scenery(vantage: Vantage, charge: Charge, caster: str | None) -> Scenery:
    spread = charge.spread(vantage, vantage.state.tokens.get(caster or ""))
    title = f"{charge.name} · {charge.damage} · difficulty {charge.difficulty}"
    return Scenery(title=title, cells=tuple(spread.cells), sheltered=tuple(spread.sheltered))


class Explosion(Procedure):
    outlives_actor = True

    def scenery(self, vantage: Vantage, pending: Pending) -> Scenery:
        charge, caster = _unpack(vantage, pending)
        scenery = vantage.shared(_scenery, charge, pending.actor)
        if caster and vantage.knows(caster):
            noted = charge.improvised and hears(vantage.seat, readers(caster))
            return scenery.but(title=f"{caster.name}’s {scenery.title}{' · improvised' * noted}")
        return scenery

    def offers(self, vantage: Vantage, pending: Pending, prompts: Sequence[Prompt]) -> list[Offer]:
        vantage = seen_as_declared(vantage, _declared(pending))
        tokens = [vantage.state.tokens[prompt.token] for prompt in prompts]
        return [_offer(plight) for plight in plights(vantage, *_unpack(vantage, pending), tokens)]

    def accept(self, draft: Draft, pending: Pending, prompt: Prompt, reply: Json) -> Pending:
        vantage = seen_as_declared(draft, _declared(pending))
        token = vantage.state.tokens[prompt.token]
        # Turning the prompt down is staying put.
        chosen = Reply.read(reply | {"choice": "stay"} if reply["choice"] == "decline" else reply)
        if chosen.success is not None and not draft.seat.is_gm:
            raise Refusal("forbidden", "Only the GM can overrule a roll.")
        roll(parse(sheet_of(token).reaction), Rehearsal(draft, chosen.rolled).die)
        [plight] = plights(vantage, *_unpack(draft, pending), [token])
        reaction = plight.choose(chosen.choice, chosen.to)
        reaction = reaction.but(rolled=chosen.rolled, ruled=chosen.success)
        return pending.but(
            replies=(*pending.replies, (token.id, reaction.as_json())),
            claims=pending.claims | ({token.id: reaction.walk[-1]} if reaction.walk else {}),
        )

    def resolve(self, draft: Draft, pending: Pending) -> Json:
        charge, caster = _unpack(draft, pending)
        reactions = {token: Reaction.read(reply) for token, reply in pending.replies}
        # In the order of the answers, since a place goes to whoever chose it first.
        present = [
            token
            for token in dict.fromkeys([*reactions, *charge.caught])
            if token in pending.tokens
        ]
        # But nobody was shown what the unseen chose, so they cannot take a place from others.
        present.sort(key=prompts.unseen_in(draft, pending).__contains__)
        with as_declared(draft, _declared(pending)):
            tokens = [draft.state.tokens[each] for each in present]
            detonate(draft, charge, caster, tokens, reactions)
        return {}


def _offer(plight: Plight) -> Offer:
    ways: dict[Way, list[Reaction]] = {}
    for reaction in plight.reactions():
        ways.setdefault(reaction.choice, []).append(reaction)
    nearest = [ways[way][0] for way in LABELS if way in ways]
    best = plight.best(nearest)
    choices = [
        Choice(
            label=LABELS[reaction.choice],
            reply={"choice": reaction.choice},
            detail=plight.detail(reaction),
            best=reaction is best,
            places=tuple(
                Place(at=each.walk[-1], walk=each.walk, detail=plight.detail(each))
                for each in ways[reaction.choice][:_PLACES_SHOWN]
                if each.walk
            ),
        )
        for reaction in nearest
    ]
    shelter = plight.shelter
    text = (
        f"Caught, in {shelter.cover} cover ({shelter.reason})."
        if shelter.source
        else "Caught in the open."
    )
    return Offer(text=text, choices=tuple(choices), dice=sheet_of(plight.token).reaction)

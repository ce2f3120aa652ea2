"""An attack: what meets it, and whom it hurts."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from combat import sdk
from combat.rules.duel.character import mixed_levels
from combat.rules.duel.character.settings import settings_of
from combat.rules.duel.character.sheet import sheet_of
from combat.rules.duel.plans import movement
from combat.rules.duel.plans.cards import Card
from combat.rules.duel.plans.widgets import Outcome
from combat.rules.duel.resolution import effects
from combat.rules.duel.resolution.playout import ALREADY_DOWN, SAFE, Playout
from combat.sdk import Part, Span, Token, quiet, strong
from combat.sdk.dice import arithmetic, only_for, parse, roll, show_faces, sums_known_to
from combat.sdk.mat import EXPOSED, Cover, Source

_BREAKS_ON = 1  # of a d6
_EVADES_FROM = 4


@dataclass(frozen=True)
class _Hit:
    parts: dict[str, int]  # by type of damage
    sums: list[Span]


class Attack:
    def __init__(self, playout: Playout, card: Card, guard: Card | None) -> None:
        draft = playout.draft
        self._playout, self._card, self._guard, self._draft = playout, card, guard, draft
        self._attacker, self._target = playout.token(card.row), playout.target_of(card)
        self._verb = f" uses {card.name} on " if card.power else " attacks "
        self._watching = draft.witnesses([self._attacker, self._target])
        self._know_only_attacker = self._not_watching(draft.witnesses([self._attacker]))
        self._know_only_target = self._not_watching(draft.witnesses([self._target]))

    def _not_watching(self, to: sdk.Audience) -> sdk.Audience:
        seats = self._draft.seats.values()
        return tuple(s.id for s in seats if sdk.hears(s, to) and not sdk.hears(s, self._watching))

    def play(self) -> None:
        """Each seat is shown as much of it as concerns the tokens that it knows."""
        playout, card, guard = self._playout, self._card, self._guard
        attacker, target = self._attacker, self._target
        if to := self._know_only_attacker:
            deed = f"{self._verb}someone unseen"
            self._draft.tell(attacker, deed, to=(sdk.ONLOOKERS, *to))
            playout.cue(card, "done", attacker.name + deed, to)
        outcome, answer = self._strike()
        text = f"{attacker.name}{self._verb}{target.name}, who {answer}"
        if outcome == "wasted":
            text = f"{target.name} {answer}"
        met = {"met_by": playout.place_of(guard)} if guard else {}
        playout.cue(card, outcome, text, self._watching, target=target.id, **met)
        if guard and (to := self._know_only_target):
            playout.cue(
                guard, "missed" if outcome == "hit" else "done", f"{target.name} {answer}", to
            )

    def _strike(self) -> tuple[Outcome, str]:
        """With what the target does."""
        draft, card = self._draft, self._card
        why_not = self._playout.why_it_fails(card)
        if why_not == ALREADY_DOWN:
            draft.tell(self._attacker, " holds off: ", self._target, f" is {why_not}")
            return "wasted", f"is {why_not}"
        mixed_levels.note_attack(draft, self._attacker, self._target)
        if card.power:
            effects.pay(self._playout, card)
        # The area falls where the target stood as the attack was made, even if it gets away.
        radius = card.power.radius if card.power and why_not in (None, SAFE) else 0
        bystanders = self._bystanders(radius) if radius else []
        stopped, answer, dice = (True, f"is {why_not}", []) if why_not else self._meet()
        # An area is rolled for nobody too, or the dice would tell of one who hides in it.
        hit = self._roll() if card.hurts and (radius or not stopped) else None
        if hit and not stopped:
            tried = f" {answer}, but" if answer else ""
            dealt = self._hurt(self._target, hit, [*self._opening(), self._target, tried], dice)
            answer = f"{answer + ', but ' if answer else ''}takes {dealt}"
        elif not stopped:
            answer = f"{answer + ', but ' if answer else ''}is caught"
            aside = [quiet(f" · {card.power.note}")] if card.power and card.power.note else []
            told: list[Part] = [*self._opening(), self._target, " ", strong(answer), *dice, *aside]
            self._deal(self._target, 0, 0, told)
        else:
            draft.tell(*self._opening(), self._target, " ", strong(answer), *dice)
        if hit and bystanders:
            self._catch(bystanders, hit)
        elif bystanders:
            self._spread(bystanders)
        if card.power and not stopped:
            effects.benefit(self._playout, card, card.power, [self._attacker])
        return "missed" if why_not else "stopped" if stopped else "hit", answer

    def _opening(self) -> list[Span]:
        """The rest of the line is about the target, and is for all who know that."""
        words = self._card.action.words
        spans = [strong(self._attacker.name), Span(text=self._verb), strong(self._target.name)]
        spans += [quiet(f" · {words}")] if words else []
        unseen = Span(text="Someone unseen attacks\n", audience=self._know_only_target)
        return [*only_for(self._watching, (*spans, "\n")), unseen]

    def _meet(self) -> tuple[bool, str, list[Span]]:
        """Whether it is stopped, what the target does, and the die that settled it."""
        if (guard := self._guard) is None:
            return False, "", []
        if guard.do == "dodge":
            return True, "dodges", []
        if guard.do == "block" and sheet_of(self._target).shield:
            return True, "blocks with a shield", []
        if guard.do == "move":
            self._playout.meet(guard)
        face = self._playout.cups[guard.row].die(6)
        target = self._playout.token(guard.row)
        cue = {"kind": "dice", "token": target.id, "faces": [[face, True]]}
        self._draft.cue(cue, self._draft.witnesses([target]))
        die = [
            quiet(" · "),
            Span(text=str(face), style="die"),
            *self._playout.cups[guard.row].mark(),
        ]
        if guard.do == "move":
            evades = face >= _EVADES_FROM
            die.append(quiet(f" evades on {_EVADES_FROM} to 6"))
            return evades, "slips away in mid-move" if evades else "moves", die
        if face == _BREAKS_ON:
            self._draft.change_sheet(target, weapon_broken=True)
        answer = "blocks, and the weapon breaks" if face == _BREAKS_ON else "blocks with a weapon"
        return True, answer, [*die, quiet(f" breaks on {_BREAKS_ON}")]

    def _roll(self) -> _Hit:
        sheet, power = sheet_of(self._attacker), self._card.power
        dice, cup = (power and power.damage) or sheet.damage, self._playout.cups[self._card.row]
        rolled = roll(parse(dice), cup.die)
        show_faces(self._draft, rolled, self._attacker.id, self._watching)
        base, sums = max(0, rolled.total), arithmetic(rolled)
        sums.append(quiet(f" {(power or sheet).damage_type}"))
        halves = settings_of(self._draft.table).halves_dealt(sheet)
        if halves < 2 and not power:
            base = base * halves // 2
            sums.append(quiet(f" ({base} with a broken weapon)"))
        for kind, bonus in sheet.bonuses_with(power).items():
            sign = "+" if bonus > 0 else "−"
            sums.append(quiet(f" {sign} {abs(bonus)} {kind}", sdk.readers(self._attacker)))
        to = sdk.both(sums_known_to(self._attacker), self._watching)
        sums = only_for(to, (quiet("\n"), *sums, *cup.mark()))
        return _Hit(sheet.damage_by_type(base, power), sums)

    def _hurt(
        self, token: Token, hit: _Hit, opening: list[Part], notes: list[Span], halved: bool = False
    ) -> int:
        sheet = sheet_of(token)
        full = sheet.past_defences(hit.parts)
        dealt = full // 2 if halved else full
        defences = {kind: sheet.defence(kind) for kind, amount in hit.parts.items() if amount}
        met = [
            f" · immune to {kind}" if defence is None else f" · {kind} defence {defence}"
            for kind, defence in defences.items()
            if defence != 0
        ]
        sums = [*hit.sums, *(quiet(each, sdk.readers(token)) for each in met)]
        told = (*opening, " takes ", strong(f"{dealt} damage"), *notes, *sums)
        self._deal(token, dealt, full, told)
        return dealt

    def _deal(self, token: Token, dealt: int, full: int, told: Iterable[Part]) -> None:
        blow = sdk.deal_damage(self._draft, token, dealt, *told, full=full)
        if self._card.power:
            with sdk.effects_of(self._draft, blow):
                effects.afflict(self._draft, self._card.power, token, self._attacker)

    def _spread(self, bystanders: list[tuple[Token, bool]]) -> None:
        """An area that deals no damage takes in only its target's side."""
        near = [t for t, spared in bystanders if t.side == self._target.side and not spared]
        if not self._card.ignores_cover:
            near = movement.in_the_open(self._draft.open_mat(), self._target, near)
        for token in near:
            self._deal(token, 0, 0, [token, " is caught", quiet(" · in the area")])

    def _bystanders(self, radius: int) -> list[tuple[Token, bool]]:
        """With whether each is spared, which is judged before anyone falls."""
        draft, attacker, target = self._draft, self._attacker, self._target
        cells = movement.cells_round(draft.grid, target, radius)
        draft.cue({"kind": "blast", "cells": list(map(list, cells))}, draft.witnesses([target]))
        others = (token for token in draft.tokens() if token.id != attacker.id)
        near = movement.within(draft.bare_mat(), target, radius, others)
        return [(token, mixed_levels.spared(draft, attacker, target, token)) for token in near]

    def _catch(self, bystanders: list[tuple[Token, bool]], hit: _Hit) -> None:
        draft, mat = self._draft, self._draft.open_mat()
        fighting = (self._attacker.id, self._target.id)
        mat = replace(mat, creatures=tuple(c for c in mat.creatures if c.id not in fighting))
        worn: dict[Source, Token] = {}
        shelters = [EXPOSED] * len(bystanders)
        if not self._card.ignores_cover:
            shelters = movement.shelters(mat, self._target, [token for token, _ in bystanders])
        for (token, spared), shelter in zip(bystanders, shelters, strict=True):
            if spared:
                draft.tell(token, " takes ", strong("0 damage"), quiet(" · not their fight"))
            elif shelter.cover is Cover.FULL:
                draft.tell(token, " is sheltered", quiet(" · full cover"))
            else:
                halved = shelter.cover is Cover.HALF
                notes = [quiet(" · in the area" + ", in half cover" * halved)]
                self._hurt(token, hit, [token], notes, halved)
            if shelter.source:
                worn.setdefault(shelter.source, token)
        for source, token in worn.items():
            sdk.wear_cover(draft, source, sum(hit.parts.values()), draft.witnesses([token]))

"""An attack: what meets it, and whom it hurts."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from combat.rules.duel.character import damage, mixed_levels
from combat.rules.duel.character.settings import settings_of
from combat.rules.duel.character.sheet import sheet_of
from combat.rules.duel.plans import movement
from combat.rules.duel.plans.cards import Card
from combat.rules.duel.plans.widgets import Outcome
from combat.rules.duel.resolution import effects
from combat.rules.duel.resolution.playout import ALREADY_DOWN, SAFE, Bout
from combat.sdk import (
    ONLOOKERS,
    Audience,
    Part,
    Span,
    Token,
    both,
    deal_damage,
    effects_of,
    hears,
    quiet,
    readers,
    strong,
    wear_cover,
)
from combat.sdk.dice import arithmetic, parse, roll, show_faces
from combat.sdk.mat import EXPOSED, Cover, Source

_BREAKS_ON = 1  # of a d6
_EVADES_FROM = 4


@dataclass(frozen=True)
class _Hit:
    parts: dict[str, int]  # by type of damage
    sums: list[Span]


class Attack:
    def __init__(self, bout: Bout, card: Card, guard: Card | None) -> None:
        draft = bout.draft
        self._bout, self._card, self._guard, self._draft = bout, card, guard, draft
        self._attacker, self._target = bout.token(card.row), bout.mark(card)
        self._verb = f" uses {card.name} on " if card.power else " attacks "
        self._watching = draft.witnesses([self._attacker, self._target])
        self._know_only_attacker = self._not_watching(draft.witnesses([self._attacker]))
        self._know_only_target = self._not_watching(draft.witnesses([self._target]))

    def _not_watching(self, to: Audience) -> Audience:
        seats = self._draft.seats.values()
        return tuple(s.id for s in seats if hears(s, to) and not hears(s, self._watching))

    def play(self) -> None:
        """Each seat is shown as much of it as concerns the tokens that it knows."""
        bout, card, guard = self._bout, self._card, self._guard
        attacker, target = self._attacker, self._target
        if to := self._know_only_attacker:
            deed = f"{self._verb}someone unseen"
            self._draft.tell(attacker, deed, to=(ONLOOKERS, *to))
            bout.cue(card, "done", attacker.name + deed, to)
        outcome, answer = self._strike()
        text = f"{attacker.name}{self._verb}{target.name}, who {answer}"
        if outcome == "wasted":
            text = f"{target.name} {answer}"
        met = {"met_by": bout.place_of(guard)} if guard else {}
        bout.cue(card, outcome, text, self._watching, target=target.id, **met)
        if guard and (to := self._know_only_target):
            bout.cue(guard, "missed" if outcome == "hit" else "done", f"{target.name} {answer}", to)

    def _strike(self) -> tuple[Outcome, str]:
        """With what the target does."""
        draft, card = self._draft, self._card
        why_not = self._bout.why_it_fails(card)
        if why_not == ALREADY_DOWN:
            draft.tell(self._attacker, " holds off: ", self._target, f" is {why_not}")
            return "wasted", f"is {why_not}"
        mixed_levels.note_attack(draft, self._attacker, self._target)
        if card.power:
            effects.pay(self._bout, card)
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
            self._strike_home(self._target, 0, 0, told)
        else:
            draft.tell(*self._opening(), self._target, " ", strong(answer), *dice)
        if hit and bystanders:
            self._catch(bystanders, hit)
        elif bystanders:
            self._spread(bystanders)
        if card.power and not stopped:
            effects.benefit(self._bout, card, card.power, [self._attacker])
        return "missed" if why_not else "stopped" if stopped else "hit", answer

    def _opening(self) -> list[Span]:
        """The rest of the line is about the target, and is for all who know that."""
        words = self._card.action.words
        spans = [strong(self._attacker.name), Span(text=self._verb), strong(self._target.name)]
        spans += [quiet(f" · {words}")] if words else []
        unseen = Span(text="Someone unseen attacks\n", audience=self._know_only_target)
        return [*(span.but(audience=self._watching) for span in (*spans, Span(text="\n"))), unseen]

    def _meet(self) -> tuple[bool, str, list[Span]]:
        """Whether it is stopped, what the target does, and the die that settled it."""
        if (guard := self._guard) is None:
            return False, "", []
        if guard.do == "dodge":
            return True, "dodges", []
        if guard.do == "block" and sheet_of(self._target).shield:
            return True, "blocks with a shield", []
        if guard.do == "move":
            self._bout.meet(guard)
        face = self._bout.cups[guard.row].die(6)
        target = self._bout.token(guard.row)
        cue = {"kind": "dice", "token": target.id, "faces": [[face, True]]}
        self._draft.cue(cue, self._draft.witnesses([target]))
        die = [quiet(" · "), Span(text=str(face), style="die"), *self._bout.cups[guard.row].mark()]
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
        dice, cup = (power and power.damage) or sheet.damage, self._bout.cups[self._card.row]
        rolled = roll(parse(dice), cup.die)
        show_faces(self._draft, rolled, self._attacker.id, self._watching)
        base, sums = max(0, rolled.total), arithmetic(rolled)
        sums.append(quiet(f" {(power or sheet).damage_type}"))
        halves = damage.halves_dealt(sheet, settings_of(self._draft.table))
        if halves < 2 and not power:
            base = base * halves // 2
            sums.append(quiet(f" ({base} with a broken weapon)"))
        for kind, bonus in damage.bonuses_of(sheet, power).items():
            sign = "+" if bonus > 0 else "−"
            sums.append(quiet(f" {sign} {abs(bonus)} {kind}", readers(self._attacker)))
        to = both(effects.sums_known_to(self._attacker), self._watching)
        sums = [s.but(audience=both(s.audience, to)) for s in (quiet("\n"), *sums, *cup.mark())]
        return _Hit(damage.by_type(sheet, base, power), sums)

    def _hurt(
        self, token: Token, hit: _Hit, opening: list[Part], notes: list[Span], halved: bool = False
    ) -> int:
        sheet = sheet_of(token)
        full = damage.past_defences(hit.parts, sheet)
        dealt = full // 2 if halved else full
        defences = {kind: sheet.defence(kind) for kind, amount in hit.parts.items() if amount}
        met = [
            f" · immune to {kind}" if defence is None else f" · {kind} defence {defence}"
            for kind, defence in defences.items()
            if defence != 0
        ]
        sums = [*hit.sums, *(quiet(each, readers(token)) for each in met)]
        told = (*opening, " takes ", strong(f"{dealt} damage"), *notes, *sums)
        self._strike_home(token, dealt, full, told)
        return dealt

    def _strike_home(self, token: Token, dealt: int, full: int, told: Iterable[Part]) -> None:
        blow = deal_damage(self._draft, token, dealt, *told, full=full)
        if self._card.power:
            with effects_of(self._draft, blow):
                effects.afflict(self._draft, self._card.power, token, self._attacker)

    def _spread(self, bystanders: list[tuple[Token, bool]]) -> None:
        """An area that deals no damage takes in only its mark's side."""
        near = [t for t, spared in bystanders if t.side == self._target.side and not spared]
        if not self._card.ignores_cover:
            near = movement.in_the_open(self._draft.open_mat(), self._target, near)
        for token in near:
            self._strike_home(token, 0, 0, [token, " is caught", quiet(" · in the area")])

    def _bystanders(self, radius: int) -> list[tuple[Token, bool]]:
        """With whether each is spared, which is judged before anyone falls."""
        draft, attacker, target = self._draft, self._attacker, self._target
        cells = movement.cells_round(draft.grid, target, radius)
        draft.cue({"kind": "blast", "cells": list(map(list, cells))}, draft.witnesses([target]))
        others = (token for token in draft.tokens() if token.id != attacker.id)
        near = movement.within(draft.grid, target, radius, others)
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
            wear_cover(draft, source, sum(hit.parts.values()), draft.witnesses([token]))

"""An attack: what meets it, and whom it hurts."""

from dataclasses import dataclass, replace

from combat.dice.notation import parse
from combat.dice.rolling import roll
from combat.mat.cover import Cover, Source, cover_from
from combat.rules.duel import damage, effects, footwork, protection
from combat.rules.duel.bout import ALREADY_DOWN, Bout
from combat.rules.duel.hand import Card
from combat.rules.duel.settings import settings_of
from combat.rules.duel.sheet import sheet_of
from combat.table import harm
from combat.table.cards import Outcome
from combat.table.cup import arithmetic, show_faces
from combat.table.draft import Part
from combat.table.entities import Token
from combat.table.story import Span, both, quiet, readers, strong

_BREAKS_ON = 1  # of a d6
_EVADES_FROM = 4
_SHARE_WHEN_BROKEN = {"full": 2, "half": 1, "none": 0}  # halves


@dataclass(frozen=True)
class _Hit:
    dice: str
    parts: dict[str, int]  # by type of damage
    sums: list[Span]


class Attack:
    def __init__(self, bout: Bout, card: Card) -> None:
        self._bout, self._card, self._draft = bout, card, bout.draft
        self._attacker, self._target = bout.token(card.row), bout.token(1 - card.row)
        self._watching = bout.draft.witnesses([self._attacker, self._target])
        self._verb = f" uses {card.name} on " if card.power else " attacks "

    def play(self, guard: Card | None) -> tuple[Outcome, str]:
        """With how it came out, in a line."""
        draft, card = self._draft, self._card
        headline = f"{self._attacker.name}{self._verb}{self._target.name}"
        why_not = self._bout.why_it_fails(card)
        if why_not == ALREADY_DOWN:
            draft.tell(self._attacker, " holds off: ", self._target, f" is {why_not}")
            return "wasted", f"{self._target.name} is {why_not}"
        protection.note_attack(draft, self._attacker, self._target)
        if card.power:
            effects.pay(self._bout, card)
        if why_not:
            draft.tell(*self._opening(), self._target, f" is {why_not}")
            return "missed", f"{headline}, who is {why_not}"
        # The area falls where the target stood as the attack was made.
        bystanders = self._bystanders()
        stopped, answer, dice = self._meet(guard) if guard else (False, "", [])
        hit = None if stopped and not bystanders else self._roll()
        if hit and not stopped:
            tried = f" {answer}, but" if answer else ""
            dealt = self._hurt(self._target, hit, [*self._opening(), self._target, tried], dice)
            answer = f"{answer + ', but ' if answer else ''}takes {dealt}"
        else:
            draft.tell(*self._opening(), self._target, " ", strong(answer), *dice)
        if hit:
            self._catch(bystanders, hit)
        if card.power and not stopped:
            effects.benefit(self._bout, card, card.power, self._attacker)
        return "stopped" if stopped else "hit", f"{headline}, who {answer}"

    def _opening(self) -> list[Span]:
        """Only for those who know the attacker. The rest of the line is about the target."""
        words = self._card.action.words
        spans = [strong(self._attacker.name), Span(text=self._verb), strong(self._target.name)]
        spans += [quiet(f" · {words}")] if words else []
        return [span.but(audience=self._watching) for span in (*spans, Span(text="\n"))]

    def _meet(self, guard: Card) -> tuple[bool, str, list[Span]]:
        """Whether it is stopped, what the target does, and the die that settled it."""
        if guard.do == "dodge":
            return True, "dodges", []
        if guard.do == "block" and sheet_of(self._target).shield:
            return True, "blocks with a shield", []
        if guard.do == "move":
            self._bout.move(guard)
        face = self._bout.cups[guard.row].die(6)
        target = self._bout.token(guard.row)
        cue = {"kind": "dice", "token": target.id, "faces": [[face, True]]}
        self._draft.cue(cue, self._draft.witnesses([target]))
        die = [quiet(" · "), Span(text=str(face), style="die")]
        if guard.do == "move":
            evades = face >= _EVADES_FROM
            die.append(quiet(f" evades on {_EVADES_FROM} to 6"))
            return evades, "slips away in mid-move" if evades else "moves", die
        if face == _BREAKS_ON:
            effects.change_sheet(self._draft, target, weapon_broken=True)
        answer = "blocks, and the weapon breaks" if face == _BREAKS_ON else "blocks with a weapon"
        return True, answer, [*die, quiet(f" breaks on {_BREAKS_ON}")]

    def _roll(self) -> _Hit:
        sheet, power = sheet_of(self._attacker), self._card.power
        dice, cup = (power and power.damage) or sheet.damage, self._bout.cups[self._card.row]
        rolled = roll(parse(dice), cup.die)
        show_faces(self._draft, rolled, self._attacker.id, self._watching)
        base, sums = max(0, rolled.total), arithmetic(rolled)
        sums.append(quiet(f" {(power or sheet).damage_type}"))
        share = settings_of(self._draft.state.table).broken_weapon
        if sheet.weapon_broken and not power and share != "full":
            base = base * _SHARE_WHEN_BROKEN[share] // 2
            sums.append(quiet(f" ({base} with a broken weapon)"))
        bonuses = damage.bonuses_of(sheet, power).items()
        sums += [quiet(f" {_signed(n)} {kind}", readers(self._attacker)) for kind, n in bonuses]
        sums = [s.but(audience=both(s.audience, self._watching)) for s in (*sums, *cup.mark())]
        return _Hit(dice, damage.by_type(sheet, base, power), [quiet("\n", self._watching), *sums])

    def _hurt(
        self, token: Token, hit: _Hit, opening: list[Part], notes: list[Span], halved: bool = False
    ) -> int:
        sheet = sheet_of(token)
        full = damage.past_defences(hit.parts, sheet)
        dealt = full // 2 if halved else full
        defences = {kind: sheet.defence(kind) for kind, amount in hit.parts.items() if amount}
        met = [
            f" · immune to {kind}" if defence is None else f" {_signed(-defence)} {kind} defence"
            for kind, defence in defences.items()
            if defence != 0
        ]
        sums = [*hit.sums, *(quiet(each, readers(token)) for each in met)]
        told = (*opening, " takes ", strong(f"{dealt} damage"), *notes, *sums)
        harm.strike(self._draft, token, dealt, full, hit.dice, *told)
        if self._card.power:
            effects.afflict(self._draft, self._card.power, token)
        return dealt

    def _bystanders(self) -> list[Token]:
        draft, target = self._draft, self._target
        if not (radius := self._card.power.radius if self._card.power else 0):
            return []
        cells = footwork.cells_round(draft.grid, target, radius)
        draft.cue({"kind": "blast", "cells": list(map(list, cells))}, draft.witnesses([target]))
        return [
            token
            for token in draft.tokens()
            if token.id not in (self._attacker.id, target.id) and not token.down
            if footwork.cells_between(draft.grid, token, target) <= radius
        ]

    def _catch(self, bystanders: list[Token], hit: _Hit) -> None:
        if not bystanders:
            return
        draft, mat = self._draft, self._draft.open_mat()
        fighting = (self._attacker.id, self._target.id)
        mat = replace(mat, creatures=tuple(c for c in mat.creatures if c.id not in fighting))
        # All are judged before any falls, or the order of the list would decide.
        fates = [(token, protection.spared(draft, self._attacker, token)) for token in bystanders]
        worn: dict[Source, Token] = {}
        for token, spared in fates:
            shelter = cover_from(mat, self._target.creature, token.creature)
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
            harm.wear(draft, source, sum(hit.parts.values()), draft.witnesses([token]))


def _signed(number: int) -> str:
    return f"{'+' if number >= 0 else '−'} {abs(number)}"

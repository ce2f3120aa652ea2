"""Dice expressions from text: the grammar of the notation, and the terms that it gives."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Any, cast

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken
from pydantic import AfterValidator

from combat.dice.free_text import TypedRoll, apply_words, split
from combat.dice.limits import MAX_NESTING, MAX_NUMBER, check, check_text
from combat.dice.terms import (
    Brackets,
    Constant,
    Dice,
    Expression,
    Group,
    Keep,
    Negative,
    Noted,
    Operation,
    Sign,
    Target,
    Term,
    with_dice,
)
from combat.refusal import Refusal

_PARSER = Lark(
    r"""
    ?sum: product | sum PLUS_MINUS product -> operation
    ?product: signed | product TIMES_OVER signed -> operation
    ?signed: noted | PLUS_MINUS+ noted
    ?noted: atom | noted NOTE
    ?atom: NUMBER -> constant
        | [NUMBER] ("d" | "w") (NUMBER | SPECIAL_DIE) modifier* -> dice
        | [ROUNDING] "(" sum ")" -> brackets
        | "{" members "}" [KEEP [NUMBER]] -> group
        | (MIN | MAX) "(" members ")" -> extreme
    members: sum ("," sum)*

    modifier: KEEP [NUMBER] -> keep
        | REROLL [COMPARISON] NUMBER -> reroll
        | EXPLODE [[COMPARISON] NUMBER] -> explode
        | MIN NUMBER -> least
        | MAX NUMBER -> most
        | "cs" [COMPARISON] NUMBER -> successes
        | COMPARISON NUMBER -> successes

    PLUS_MINUS: "+" | "-"
    TIMES_OVER: "*" | "/"
    NUMBER: /[0-9]+/
    SPECIAL_DIE: "%" | "f"
    ROUNDING: "floor" | "ceil" | "round"
    KEEP: /k[hl]?|[dp][hl]|d(?= ?[0-9])/
    REROLL: /r[ro]?/
    EXPLODE: /!!?|x|e(?=[0-9<>=≤≥])/
    MIN: /min?/
    MAX: /max?/
    COMPARISON: /[<>]=?|[=≤≥]/
    NOTE: /\[[^\[\]]*\]/
    %ignore " "
    """,
    start="sum",
    parser="lalr",
)
_KEEPS = {"k": "kh", "d": "dl", "pl": "dl", "ph": "dh"}
_COMPARISONS = {None: "=", "≤": "<=", "≥": ">="}

# Which children a node has depends on its rule, which types cannot follow.
Node = Tree[Any]


def parse(text: str) -> Expression:
    expression, times = parse_repeated(text)
    if times != 1:
        said = f"“{times}x” makes {times} separate rolls, and this takes one. To multiply, use *."
        raise Refusal("invalid", said)
    return expression


# Stored rolls are checked again each time the model that holds them is rebuilt.
@lru_cache(maxsize=512)
def parse_repeated(text: str) -> tuple[Expression, int]:
    """With how many times to roll it, which is six for "6x4d6k3"."""
    check_text(text)
    words = split(text)
    expression = Expression(apply_words(_read(words), words.phrases), words.label)
    check(expression.term, words.times)
    # The clean text can be the longer one ("d6" is "1d6"), and it must parse too.
    check_text(expression.text)
    return expression, words.times


def doubled(expression: Expression) -> Expression:
    """Twice the dice and the same modifiers, for a critical hit. The limits still apply."""
    return replace(parse(str(with_dice(expression.term, _doubled))), label=expression.label)


def _doubled(dice: Dice) -> Term:
    # Keeping from one pool of twice the size would give more than twice as much.
    if dice.keep:
        return Brackets(Operation("+", dice, dice))
    return replace(dice, count=2 * dice.count)


def _parses(text: str) -> str:
    try:
        parse(text)
    except Refusal as refusal:
        raise ValueError(refusal.message) from None
    return text


DiceText = Annotated[str, AfterValidator(_parses)]


def _read(typed: TypedRoll) -> Term:
    if not typed.notation:
        raise Refusal("invalid", "Type some dice to roll, such as 1d20+5.")
    try:
        tree = _PARSER.parse(typed.notation)
    except UnexpectedInput as error:
        raise Refusal("invalid", _explain(error, typed)) from None
    return _term(tree, typed, depth=0, exact=False)


def _explain(error: UnexpectedInput, typed: TypedRoll) -> str:
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        if sum(map(typed.notation.count, "({")) > sum(map(typed.notation.count, ")}")):
            return "A bracket in that roll is never closed."
        return f"Something is missing at the end of “{typed.original.strip()[-30:]}”."
    place = error.pos_in_stream or 0
    if re.match(r"[0-9]?[.,][0-9]", typed.notation[max(place - 1, 0) :]):
        return "Rolls use whole numbers. For one and a half times, write *3/2."
    # "2d6radiant" fails after its r, but the whole word is what the player should see.
    while place and typed.notation[place - 1 : place + 1].isalpha():
        place -= 1
    unknown = typed.original[place:].strip().split(" ")[0][:30]
    before = typed.original[:place].strip()[-30:]
    if not before:
        return f"“{unknown}” is not a roll. Try something like 1d20+5."
    return f"“{unknown}” makes no sense after “{before}”."


def _term(node: Node, typed: TypedRoll, depth: int, exact: bool) -> Term:
    children: list[Any] = node.children
    if node.data in ("brackets", "group", "extreme") and depth == MAX_NESTING:
        raise Refusal("too_large", f"Brackets can be at most {MAX_NESTING} deep.")
    match node.data:
        case "constant":
            return Constant(_number(children[0]))
        case "dice":
            return _dice(*children)
        case "brackets":
            rounding = str(children[0] or "")
            return Brackets(_term(children[1], typed, depth + 1, exact or bool(rounding)), rounding)
        case "group":
            members = [_term(each, typed, depth + 1, exact) for each in children[0].children]
            return _group(members, _keep(*children[1:]) if children[1] else None, exact)
        case "extreme":
            members = [_term(each, typed, depth + 1, exact) for each in children[1].children]
            return _group(members, Keep("kh" if children[0].type == "MAX" else "kl", 1), exact)
        case "noted":
            inner = _term(children[0], typed, depth, exact)
            note = typed.original[children[1].start_pos + 1 : children[1].end_pos - 1].strip()
            return Noted(inner, note) if note else inner
        case "signed":
            inner = _term(children[-1], typed, depth, exact)
            return Negative(inner) if children[:-1].count("-") % 2 else inner
    sign = cast(Sign, str(children[1]))
    left, right = (_term(child, typed, depth, exact) for child in children[::2])
    if sign in "+-" and isinstance(right, Negative):
        return Operation("-" if sign == "+" else "+", left, right.inner, exact)
    return Operation(sign, left, right, exact)


def _group(members: list[Term], keep: Keep | None, exact: bool) -> Term:
    if keep is None:
        total, *others = members
        for member in others:
            plain = isinstance(member, Dice | Constant)
            total = Operation("+", total, member if plain else Brackets(member), exact)
        return Brackets(total)
    if len(members) == 1:
        # Elsewhere this keeps single dice from among several sizes.
        raise Refusal("invalid", "Put commas between the rolls to keep from: {1d8, 1d6}kh1.")
    return Group(tuple(members), keep)


def _dice(count: Token | None, size: Token, *modifiers: Node) -> Dice:
    sides = {"%": 100, "f": 3}.get(size) or _number(size)
    dice = Dice(_number(count) if count else 1, sides, fate=size == "f")
    seen = set()
    for modifier in modifiers:
        if modifier.data in seen:
            raise Refusal("invalid", f"“{dice}” cannot take the same kind of modifier twice.")
        seen.add(modifier.data)
        dice = _modified(dice, modifier.data, modifier.children)
    compounds = any(modifier.children[0] == "!!" for modifier in modifiers)
    # Only for these does it matter whether a die and its explosions are one die or several.
    if compounds and seen & {"successes", "least", "most"}:
        raise Refusal("invalid", "Dice with “!!” can be added or kept, but not counted or limited.")
    return dice


def _modified(dice: Dice, kind: str, words: list[Any]) -> Dice:
    match kind:
        case "keep":
            return replace(dice, keep=_keep(*words))
        case "reroll":
            return replace(dice, reroll=_target(*words[1:]), reroll_again=words[0] == "rr")
        case "explode":
            target = _target(*words[-2:]) if words[-1] else Target("=", dice.sides)
            if words[0] == "x" and not words[-2] and target.number != dice.sides:
                either = f"To multiply, use *. To explode on {target}, write !{target}."
                raise Refusal("invalid", f"“x{target}” could mean two things. {either}")
            return replace(dice, explode=target)
        case "least":
            return replace(dice, least=_number(words[1]))
        case "most":
            return replace(dice, most=_number(words[1]))
    return replace(dice, successes=(_target(*words),))


def _keep(word: Token, number: Token | None = None) -> Keep:
    return Keep(_KEEPS.get(word, str(word)), _number(number) if number else 1)


def _target(comparison: Token | None, number: Token) -> Target:
    return Target(_COMPARISONS.get(comparison, str(comparison)), _number(number))


def _number(digits: str) -> int:
    if int(digits) > MAX_NUMBER:
        raise Refusal("too_large", f"A number in a roll can be at most {MAX_NUMBER:,}.")
    return int(digits)

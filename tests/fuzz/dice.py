"""Dice expressions: sound ones from the grammar, which are then often damaged."""

from random import Random

from combat.dice.notation import doubled, parse
from combat.dice.odds import chances, summary
from combat.dice.rolling import roll

NUMBERS = [0, 1, 1, 2, 2, 3, 4, 5, 6, 6, 8, 10, 12, 20, 20, 50, 99, 100, 499, 500, 1000, 10**6]
MODIFIERS = ["kh", "kl", "k", "dh", "dl", "d", "r", "rr", "ro", "!", "x", "min", "max", "cs", ""]
NOISE = [
    *"d%f()[]+-*/!<>=≤≥−×÷#.,\\ \t\n\0٣²ßİﬁ\u200b\u202e\U0001f3b2",
    "floor(",
    "9" * 30,
    "(" * 40,
]


def case(random):
    text = _term(random, random.randrange(5))
    for _ in range(random.choice([0, 0, 0, 1, 2, 6])):
        start = random.randint(0, len(text))
        end = start + random.randrange(3)
        insert = random.choice([*NOISE, "", text[start:], text[start:end] * 200])
        text = text[:start] + insert + text[end:]
    return text.encode()


def _term(random, depth):
    def number():
        return random.choice(NUMBERS[: random.choice([10, 15, len(NUMBERS)])])

    def inner():
        return _term(random, depth - 1)

    match random.randrange(7 if depth else 3):
        case 0:
            return str(number())
        case 1 | 2:
            text = f"{random.choice(['', number()])}d{random.choice([number(), number(), *'%f'])}"
            for word in random.sample(MODIFIERS, random.choice([0, 0, 1, 1, 2, 3])):
                text += word + random.choice(["", "", "", "<", ">=", "="]) + str(number())
            return text + random.choice(["", "", "", "", "!", "[fire]"])
        case 3:
            return f"{random.choice(['', '-', 'floor', 'ceil', 'round'])}({inner()})"
    return f"{inner()}{random.choice('++-*/')}{inner()}"


def check(content):
    expression = parse(content.decode())
    assert parse(expression.text).term == expression.term
    dice = Random(0)
    total = roll(expression, lambda sides: dice.randint(1, sides)).total
    odds = summary(expression)
    assert odds.min is None or odds.min <= min(total, odds.mean)
    assert odds.max is None or odds.max >= max(total, odds.mean)
    assert 1 - 1e-8 < sum(chances(expression).values()) <= 1
    doubled(expression)

"""Stat blocks: sound ones in each layout, which are then damaged and spliced."""

import re
from functools import cache

from combat.rules.fifth.blocks.features import Attack, Damage, Save, every
from combat.rules.fifth.blocks.sheet import Sheet
from combat.rules.fifth.content.bestiary import read_stat_block
from combat.rules.fifth.content.package import entries
from combat.rules.fifth.reading.markup import lines_of
from combat.rules.fifth.reading.summary import part_of
from tests.support.stat_blocks import BOOK_2014, NEWTS, printed, wrapped
from tests.support.stat_blocks_found import FOUND

NOISE = [
    *"()[]{}<>*_#|.,:;+-−—/\\ \t\r\n\0٣²½ßİǅﬁﷺ\u00ad\u200b\u202e\U0001f3b2",
    *("0", "99", "9" * 30, "0d0", "999d999", "d", " or ", " and ", " if ", " plus ", "&#9999999;"),
    *("\nActions\n", "\nLegendary Actions\n", "\nAC 0\n", "\nSTR\n", "Hit: ", "Failure: ", "DC 0 "),
    *(" (0/Day)", " (Costs 0 Actions)", " (Recharge 9)", "\nMultiattack. ", "{@hit }", "#0"),
]


@cache
def _blocks():
    found = [each.text for each in FOUND.values()]
    return [[BOOK_2014], [*NEWTS.values()], found, [*map(printed, entries("creatures").values())]]


def case(random):
    text, other = (random.choice(random.choice(_blocks())) for _ in range(2))
    text = wrapped(text, random.randint(20, 90)) if random.random() < 0.3 else text
    for _ in range(random.choice([0, 1, 1, 2, 4, 12])):
        start = random.randint(0, random.choice([len(text), len(text), min(len(text), 120)]))
        end, at = start + random.choice([0, 1, 3, 40]), random.randrange(len(other))
        pieces = [random.choice(NOISE), "", other[at : at + 200], text[start:end] * 90]
        text = text[:start] + random.choice(pieces) + text[end:]
    return text.encode()


def check(content):
    text = content.decode()
    read = read_stat_block(text)
    assert Sheet.read(read.sheet.as_json()) == read.sheet
    assert read.name
    for part in read.parts:
        part_of(part)
    written = re.sub(r"\s", "", "".join(line.text for line in lines_of(text)))
    for effect in every(it for feature in read.sheet.features for it in feature.effects):
        # No number is made up, but for the damage of burning.
        numbers = {Attack: "bonus", Save: "dc", Damage: "dice"}.get(type(effect))
        for number in re.findall(r"[1-9]\d*", getattr(effect, numbers) if numbers else ""):
            assert number in written or effect.dice == "1d4", number

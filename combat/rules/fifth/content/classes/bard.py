"""The bard, of the College of Lore."""

from combat.rules.fifth.blocks.features import Amend, End, Give
from combat.rules.fifth.blocks.modifiers import Modifier, When
from combat.rules.fifth.blocks.terms import SKILLS, Skill
from combat.rules.fifth.content.classes.parts import (
    Gains,
    Numbers,
    Outline,
    by_level,
    feature,
    pool,
    regain,
    trait,
)

OUTLINE = Outline(
    icon="bard",
    best=("cha", "dex", "con", "wis", "int", "str"),
    skills=("acrobatics", "deception", "insight", "performance", "persuasion"),
    weapons={"Dagger": 2, "Light Crossbow": 1},
    gear={"Bolt": 20, "Lute": 1, "Entertainer’s Pack": 1},
    gp=19,
    armour={1: "Leather Armor", 3: "Studded Leather Armor"},
    spells={
        1: "Vicious Mockery, Starry Wisp, Healing Word, Dissonant Whispers, Faerie Fire, Sleep",
        2: "Thunderwave",
        3: "Shatter",
        4: "Mage Hand, Hold Person",
        5: "Hypnotic Pattern, Mass Healing Word",
        6: "Invisibility, Counterspell, Fireball",
        7: "Greater Invisibility",
        8: "Dimension Door",
        9: "Hold Monster, Mass Cure Wounds",
        10: "Minor Illusion, Polymorph",
        11: "Irresistible Dance",
        13: "Forcecage",
        15: "Power Word Stun",
        17: "Foresight",
        18: "Dispel Magic",
        19: "Dominate Monster",
        20: "Teleport, Power Word Heal, Power Word Kill",
    },
)

_POOL = "Bardic Inspiration"
_LORE: tuple[Skill, ...] = "arcana", "history", "perception"


def gains(level: int) -> Gains:
    die = f"1d{by_level(level, {1: 6, 5: 8, 10: 10, 15: 12})}"
    add = Amend(way="add", amount=die)
    held = feature("Bardic Inspiration die", "free", add, End(), triggers=("fails",))
    trained = (*OUTLINE.skills, *_LORE * (level >= 3))
    untrained = [each for each in SKILLS if each not in trained]
    return {
        1: [
            pool(_POOL, "(max(1,cha))", "short" if level >= 5 else "long"),
            feature(
                _POOL,
                "bonus",
                Give(name="Inspired", grants=(held,), rounds=600),
                spends=_POOL,
                aim="creature",
                range_ft=60,
                when=When(lacks=("Inspired",)),
            ),
        ],
        2: [
            Numbers("Expertise", expert=("performance", "persuasion")),
            trait("Jack of All Trades", Modifier(to="check", amount="(pb/2)", of=untrained)),
        ],
        3: [
            Numbers("Bonus Proficiencies", proficient=_LORE),
            feature(
                "Cutting Words",
                "reaction",
                Amend(way="add", amount=f"-{die}"),
                triggers=("foe_succeeds",),
                when=When(seen=True),
                spends=_POOL,
                aim="creature",
                range_ft=60,
                by_hand="taking it from a damage roll",
            ),
        ],
        5: [feature("Font of Inspiration", "free", regain(_POOL), spends_slot=True)],
        6: [Numbers("Magical Discoveries")],
        7: [feature("Countercharm", "reaction")],
        9: [Numbers("Expertise", expert=("deception", "insight"))],
        14: [
            feature(
                "Peerless Skill",
                "free",
                add.but(refunds=True),
                triggers=("fails",),
                when=When(any_tag=("check", "attack")),
                spends=_POOL,
            )
        ],
    }

"""The props that a GM can choose from, each with the rules that it starts with."""

from dataclasses import dataclass
from typing import Literal

from combat.mat.geometry.points import Point

PropCover = Literal["none", "half", "full"]

FIRELIGHT = "#ffb86b"
PICTURE = "picture"
# What a new prop takes from its kind.
USUAL_FIELDS = "size", "cover", "cost", "height_ft", "bridge", "light_ft", "colour"


@dataclass(frozen=True)
class PropKind:
    label: str
    size: Point = (1, 1)  # in cells, across and down
    cover: PropCover = "none"
    cost: int = 0
    height_ft: int | None = None
    light_ft: int = 0
    colour: str = FIRELIGHT
    bridge: bool = False
    core: float = 1  # the share of its width that the rules see: a tree's trunk, not its leaves
    round: bool = False
    wet: bool = False  # it is scattered on water too
    words: str = ""  # that a search also finds it by


def _low(label: str, size: Point = (1, 1), *, words: str = "", round: bool = False) -> PropKind:
    return PropKind(label, size, "half", cost=1, round=round, words=words)


def _tall(
    label: str, size: Point, feet: int | None, *, core: float = 1, words: str = ""
) -> PropKind:
    return PropKind(label, size, "full", height_ft=feet, core=core, round=core < 1, words=words)


def _fire(label: str, size: Point, feet: int, *, low: bool, words: str = "") -> PropKind:
    return PropKind(label, size, "half" if low else "none", int(low), None, feet, words=words)


GROUPS: dict[str, dict[str, PropKind]] = {
    "Wilds": {
        "tree": _tall("Tree", (2, 2), 30, core=0.4, words="oak forest wood"),
        "pine": _tall("Pine", (2, 2), 40, core=0.4, words="tree fir forest"),
        "palm": _tall("Palm", (2, 2), 25, core=0.4, words="tree desert"),
        "dead_tree": _tall("Dead tree", (2, 2), 20, core=0.4, words="swamp"),
        "bush": _low("Bush", words="shrub hedge", round=True),
        "reeds": PropKind("Reeds", cost=1, wet=True, words="rushes marsh"),
        "flowers": PropKind("Flowers", words="meadow"),
        "lily_pads": PropKind("Lily pads", wet=True, words="pond water"),
        "cactus": _low("Cactus", words="desert", round=True),
        "stump": _low("Stump", words="tree", round=True),
        "log": _low("Log", (2, 0.6), words="fallen tree trunk"),
        "boulder": _tall("Boulder", (1.2, 1.2), 10, core=0.8, words="rock stone"),
        "stones": PropKind("Stones", cost=1, wet=True, words="rocks pebbles"),
    },
    "Cave": {
        "stalagmite": _tall("Stalagmite", (1, 1), 10, core=0.8, words="rock"),
        "crystal": PropKind("Crystals", cover="half", cost=1, light_ft=15, colour="#9fe0ff"),
        "mushrooms": PropKind("Mushrooms", words="fungus toadstools"),
        "bones": PropKind("Bones", words="skeleton skull"),
        "cobweb": PropKind("Cobweb", cost=1, words="spider"),
        "rubble": PropKind("Rubble", cost=1, words="debris ruin stones"),
    },
    "Camp and town": {
        "campfire": PropKind("Campfire", cost=1, light_ft=40, round=True, words="light"),
        "tent": _tall("Tent", (2, 2), 5, words="camp"),
        "bedroll": PropKind("Bedroll", (1.2, 0.6), words="camp blanket"),
        "cart": _low("Cart", (3, 1.4), words="wagon"),
        "boat": PropKind("Boat", (3, 1.2), bridge=True, wet=True, words="ferry rowing"),
        "bridge": PropKind("Bridge", (4, 2), bridge=True, wet=True, words="river crossing jetty"),
        "well": _low("Well", (1.2, 1.2), words="water", round=True),
        "fountain": _low("Fountain", (2, 2), words="water", round=True),
        "haystack": _tall("Haystack", (1.6, 1.6), 10, core=0.9, words="straw farm"),
        "stall": _low("Market stall", (2, 2), words="shop"),
        "signpost": PropKind("Signpost", words="road"),
        "lamp_post": _fire("Lamp post", (0.6, 0.6), 40, low=False, words="lantern street light"),
        "barrel": _low("Barrel", (0.7, 0.7), words="cask keg", round=True),
        "crate": _low("Crate", (0.8, 0.8), words="box"),
        "sacks": _low("Sacks", words="grain bags"),
    },
    "Indoors": {
        "table": _low("Table", (2, 1)),
        "round_table": _low("Round table", (1.2, 1.2), round=True),
        "chair": PropKind("Chair", (0.6, 0.6), words="seat"),
        "stool": PropKind("Stool", (0.45, 0.45), words="seat"),
        "bench": PropKind("Bench", (2, 0.5), cost=1, words="seat pew"),
        "counter": _low("Counter", (3, 0.8), words="bar tavern shop"),
        "desk": _low("Desk", (1.6, 0.9), words="study table"),
        "bed": _low("Bed", (2, 1)),
        "bookshelf": _tall("Bookshelf", (2, 0.6), 10, words="library case"),
        "chest": _low("Chest", (0.8, 0.6), words="treasure"),
        "rug": PropKind("Rug", (3, 2), words="carpet"),
        "fireplace": _fire("Fireplace", (2, 0.9), 30, low=True, words="hearth light"),
        "candles": _fire("Candles", (0.5, 0.5), 10, low=False, words="light"),
        "cauldron": _low("Cauldron", (0.9, 0.9), words="pot kitchen", round=True),
        "anvil": _low("Anvil", (0.9, 0.6), words="smith forge"),
        "weapon_rack": _low("Weapon rack", (2, 0.6), words="armoury"),
    },
    "Dungeon": {
        "pillar": _tall("Pillar", (0.9, 0.9), None, words="column"),
        "broken_pillar": _low("Broken pillar", words="column ruin", round=True),
        "statue": _tall("Statue", (1, 1), 10, words="idol"),
        "altar": _low("Altar", (2, 1), words="shrine temple"),
        "sarcophagus": _low("Sarcophagus", (2, 1), words="coffin tomb crypt"),
        "gravestone": _low("Gravestone", words="tomb cemetery"),
        "throne": _low("Throne", words="seat"),
        "cage": _low("Cage", (1.2, 1.2), words="prison cell"),
        "brazier": _fire("Brazier", (0.8, 0.8), 30, low=True, words="fire light"),
        "torch": _fire("Wall torch", (0.5, 0.5), 40, low=False, words="sconce fire light"),
    },
}

PROP_KINDS = {name: kind for group in GROUPS.values() for name, kind in group.items()}
PROP_KINDS[PICTURE] = PropKind("Object")


def kind_called(name: str) -> PropKind:
    """One that is no longer offered still plays, by the rules that were stored with it."""
    return PROP_KINDS.get(name, PROP_KINDS[PICTURE])


def unsuited(cover: PropCover) -> dict[str, tuple[object, str]]:
    """The fields that mean nothing with this cover, each with its empty value and the reason."""
    if cover != "full":
        return {"height_ft": (None, "only a prop with full cover has a height of its own")}
    barred = "nobody can step onto a prop with full cover"
    unlit = "a prop with full cover would block its own light"
    return {"cost": (0, barred), "bridge": (False, barred), "light_ft": (0, unlit)}

"""Clauses about being swallowed or engulfed, and about getting out."""

from combat.rules.fifth.reading.clauses.pieces import parts_in, triggered
from combat.rules.fifth.reading.outcomes import Clauses, Found, Outcomes
from combat.rules.fifth.reading.wording import DAMAGE_TYPE, DICE, IS, SELF, TARGET

_PRONE = {"do": "give", "conditions": ["Prone"]}
clause = Clauses()


@clause(
    rf"{IS}(?P<state>swallowed|engulfed)(?: by [a-z ]{{3,30}}?)?"
    rf"|{SELF} (?P<does>swallows|engulfs) (?:the target|an? [a-z ]{{3,70}})"
)
def _taken_in(it: Outcomes, found: Found) -> bool:
    if it.doubt or it.during:
        return False
    it.add("end", names=["Grappled"])
    it.open = None
    if (found["state"] or found["does"]).startswith("swallow"):
        # Whether it is spat out or crawls from the corpse.
        it.lasting(name="Swallowed", carried=True, afterwards=[_PRONE])
    else:
        it.lasting(name="Engulfed", carried=True)
    return True


@clause(rf"has total cover against attacks and other effects outside {SELF}")
def _out_of_reach(it: Outcomes, found: Found) -> bool:
    if it.carried:
        it.carried.setdefault("rules", []).append("enclosed")
    return it.carried is not None


@clause(rf"at the end of {SELF}'s next turn, {TARGET} takes (?P<hurt>{DICE} {DAMAGE_TYPE}) damage$")
def _hurt_once(it: Outcomes, found: Found) -> bool:
    """The turn in which it is swallowed ends first."""
    if it.carried:
        later = {"do": "tick", "reaches": 2, "effects": parts_in(found["hurt"])}
        ticks = triggered(it.name, "other_turn_end", later, when={"is_source": True})
        it.carried.setdefault("grants", []).append(ticks)
    return it.carried is not None


@clause(rf"if that damage doesn't kill it, {SELF} disgorges it, causing it to exit prone$")
def _disgorged(it: Outcomes, found: Found) -> bool:
    effects = (
        each for granted in (it.carried or {}).get("grants", ()) for each in granted["effects"]
    )
    later = next((each for each in effects if each["do"] == "tick"), None)
    if later:
        later["effects"].append({"do": "end"})
    return later is not None


@clause(rf"(?:when|if) {SELF} moves, {TARGET} moves with it(?:, costing it no extra movement)?$")
def _goes_along(it: Outcomes, found: Found) -> bool:
    gift = it.carried or it.gift("grapple")
    if gift:
        gift["carried"] = True
        it.left = [each for each in it.left if "is pulled into" not in each.plain]
    return gift is not None


@clause(
    rf"if {SELF} dies, [a-z ]{{3,30}} (?:is no longer|no longer is) restrained(?: by it)? and can "
    r"escape from the corpse (?:by )?using (?P<feet>\d{1,2}) ft of movement, exiting [a-z ]{5,30}$"
)
def _leaves_the_corpse(it: Outcomes, found: Found) -> bool:
    if it.carried:
        it.leave(f"leaving the corpse takes {found['feet']} ft")
    return it.carried is not None


@clause(
    r"on a success(?:ful check)?, the [a-z]+ escapes and enters (?:the nearest unoccupied space"
    r"|a space of its choice within 5 ft of [a-z ]{3,30})$"
)
def _escapes(it: Outcomes, found: Found) -> bool:
    return bool(it.carried and "escape" in it.carried)

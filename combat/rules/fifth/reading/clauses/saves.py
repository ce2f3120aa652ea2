"""Clauses that call for a saving throw, or say what a success does."""

from combat.rules.fifth.reading.circumstances import both
from combat.rules.fifth.reading.clauses.pieces import triggered
from combat.rules.fifth.reading.outcomes import Clauses, Found, Outcomes
from combat.rules.fifth.reading.wording import (
    ROUNDS,
    SAVE,
    TARGET,
)

clause = Clauses()


@clause(r"(?:is subjected to the following effect|must make the following save)")
def _save_follows(it: Outcomes, found: Found) -> bool:
    it.announced = it.when
    return not it.doubt


@clause(
    rf"(?:(?:must |has to )?(?:succeeds? on|makes?(?: on)?|pass) )?(?:an? )?{SAVE}"
    r"(?: \((?:target's choice)\))?(?: against (?:this [a-z]+|disease|poison|being [a-z]+))?"
    r"(?: or(?: else)?\b(?! half))?",
    ends=False,
)
def _save(it: Outcomes, found: Found) -> bool:
    if it.doubt or it.during or it.save:
        return False
    it.when, it.announced = both(it.announced or {}, it.when), None
    fields = {"alternative": found["other"]} if found["other"] else {}
    ability, dc = found["ability"] or found["ability2"], found["dc"] or found["dc2"]
    it.save = it.add("save", ability=ability, dc=dc, fail=[], success=[], **fields)
    it.into, it.open = it.save["fail"], None
    return True


@clause(r"on a fail(?:ure|ed save|ed one)?")
def _on_a_failure(it: Outcomes, found: Found) -> bool:
    return it.save is not None


@clause(
    r"(?:or )?(?:takes? |taking )?(?:only )?(?:save (?:for )?)?hal(?:f|ve[ds])"
    r"(?: as much| that| the)?(?: [a-z]+(?= damage))?(?: damage)?(?: only)?"
    r"(?P<on> (?:on|with) (?:a )?(?:success(?:ful (?:one|save))?|save|pass))?|(?P<for>for half)"
)
def _half(it: Outcomes, found: Found) -> bool:
    meant = it.save and (found["on"] or "for half" in found[0] or it.into is it.save["success"])
    # Last of all, after the damage of a failure, it can mean nothing else.
    last = it.save and it.save["fail"][-1:] and found.end() == len(found.string)
    meant = meant or (last and it.save and it.save["fail"][-1]["do"] == "damage")
    if it.save and meant:
        it.save["half"] = True
    return bool(meant)


@clause(r"is immune to [a-z' -]{3,70}(?:\([a-z ]{3,30}\) )?for (?:the next )?24 hours")
def _immune(it: Outcomes, found: Found) -> bool:
    if not it.save or it.into is not it.save["success"]:
        return False
    name = f"Immune to {it.name}"[:80]
    it.add("give", name=name, rounds=ROUNDS["day"])
    it.save["when"] = it.save.get("when", {}) | {"unless": {"has_mine": [name]}}
    return True


@clause(
    r"(?:(?:must )?repeats? the save at the end of its next turn(?: if it is still [a-z]+)?"
    r"|(?:at which point|when) it repeats the save)"
)
def _second_save(it: Outcomes, found: Found) -> bool:
    if not (it.save and it.gifts):
        return False
    gift, ends = it.gifts[-1], {"do": "end"}
    gift.pop("until", None)
    again = {name: it.save[name] for name in ("do", "ability", "dc")} | {"ignores_cover": True}
    it.second_save = again | {"fail": [ends], "success": [ends]}
    gift.setdefault("grants", []).append(triggered(it.name, "turn_end", it.second_save))
    return True


@clause(
    r"(?:can |must )?repeats? (?:the|this) save (?:at the end of (?:each of )?(?:its|their|each) "
    r"turns?|(?P<hurt>whenever it takes damage)[^,]{0,99})"
    rf"|at the end of each of its turns, {TARGET} (?:can )?repeats? the save|save ends"
)
def _repeat(it: Outcomes, found: Found) -> bool:
    gift = it.open or next(iter(it.gifts[::-1]), None)
    if not (it.save and gift) or "escape" in gift:
        return False
    gift["repeat"] = ["damaged" if found["hurt"] else "turn_end"]
    return True

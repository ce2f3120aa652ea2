"""The common traits, reactions and small actions. Each is known by its wording, not by its name."""

from collections.abc import Sequence

from combat.rules.fifth.reading.entries import Reading
from combat.rules.fifth.reading.traits import damage, hit_points, reactions, rolls, small_actions
from combat.rules.fifth.reading.wording import Sentence, compiled

_SUBJECTS = rolls, hit_points, damage, reactions, small_actions
_TRAITS = [each for subject in _SUBJECTS for each in subject.trait.all]


def trait_in(name: str, text: Sequence[Sentence]) -> Reading | None:
    words = ". ".join(each.plain for each in text)
    for pattern, read in _TRAITS:
        if (found := compiled(pattern).match(words)) and (fields := read(found, name)):
            whole = words[found.end() : found.end() + 1] in ("", ".")
            rest = text[found[0].count(". ") + whole :]
            # The words that were not read may be a condition on those that were.
            if not whole and not words.startswith((",", " and "), found.end()):
                continue
            by_hand, second = fields.pop("by_hand", None), fields.pop("second", None)
            if (
                len(rest) > 1
                and second is None
                and (last := trait_in(name, rest[-1:]))
                and "takes" not in last.fields
            ):
                second = last.fields | {"name": f"{name[:70]} (also)", "text": rest[-1].written}
                rest = (*rest[:-1], *last.left)
            return Reading(fields, tuple(rest), (by_hand,) if by_hand else (), second)
    return None

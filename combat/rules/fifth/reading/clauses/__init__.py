"""The clauses that `Outcomes` understands. Each is matched against plain wording."""

from collections.abc import Iterable

from combat.rules.fifth.reading.clauses import conditions, damage, endings, saves, swallowing
from combat.rules.fifth.reading.outcomes import Outcomes
from combat.rules.fifth.reading.wording import Sentence

# Of several that fit, the first is tried first.
_SUBJECTS = saves, damage, swallowing, conditions, endings
_CLAUSES = [each for subject in _SUBJECTS for each in subject.clause.all]


def outcomes_of(name: str, text: Iterable[Sentence]) -> Outcomes:
    return Outcomes(name, _CLAUSES).read(text)

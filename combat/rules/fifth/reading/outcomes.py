"""What a hit or a saving throw does, read clause by clause into effects.

A clause counts only if it is understood to its end, so that "1d6 damage for every 10 feet" is never
taken for 1d6. Whatever is not understood is kept in `left`.
"""

import re
from collections.abc import Callable, Iterable, Sequence

from combat.rules.fifth.reading.circumstances import both, circumstance, is_partly_known
from combat.rules.fifth.reading.wording import TARGET, Sentence, compiled, conditions_in
from combat.sdk import Json

Found = re.Match[str]
Clause = Callable[["Outcomes", Found], bool | None]  # False if it makes no sense here
_TIMING = ("until", "rounds")

_JOIN = re.compile(r"(?:[,;:]? (?:and|but|then)\b|[,;:])? ?(?:then )?")
_END = r"(?=$|[,;]| (?:and|but|plus|or half|\+) | (?:if|until|for \d|on a fail)"
_END += r"| \((?!if|only|when|while|per|for|unless|plus|\+))"
_SUBJECT = rf"(?P<subject>(?:{TARGET}|which) )?"
_QUALIFIES = re.compile(
    r"\b(?:if|unless|when(?:ever)?|while|until|or|instead|each time|every|can(?!'t))\b"
)
_LABEL = re.compile(
    r"(?:(?P<either>failure or success|hit or miss)"
    r"|(?P<badly>failure by 5 or more|if the (?:save fails|target fails the save) by 5 or more)"
    r"|(?P<second>second failure)"
    r"|(?P<fail>(?:first )?fail(?:ure|ed save)?|on (?:a )?fail(?:ure|ed save)?"
    r"|if (?:the save fails|it fails))"
    r"|(?P<success>success(?:ful save)?|on (?:a )?success(?:ful save)?"
    r"|if (?:the|a creature's|a target's) save is successful(?: or the effect ends for it)?"
    r"|if the target successfully saves against the effect, or if the effect on it ends)"
    r"|(?P<other>miss|subsequent failures|failure by \d+ or more))[:,] ?"
    r"|(?:an?|each) (?:creature|target) that (?:(?P<fails>fails)|(?P<succeeds>succeeds))"
    r"(?: on)?(?: th(?:e|is) save)? (?!a dc|by|this check)"
)
_DURING = re.compile(
    r"(?:while (?:it is |the [a-z]+ is )?(?P<state>[a-z]+ed)(?: in this way| by [a-z ]{3,30})?,"
    r"|until (?:the|this) (?P<cause>grapple|poison|curse) ends,"
    r"|(?=(?:the|an?) (?P<named>swallowed|engulfed|cursed|poisoned|restrained|charmed|frightened)"
    r" (?:target|creature) )) ?"
)
_KINDS = {"fails": "fail", "succeeds": "success"}
_STATES = {"grapple": "grappled", "poison": "poisoned", "curse": "cursed"}


class Clauses:
    """Those of one subject, in the order in which they are declared."""

    def __init__(self) -> None:
        self.all: list[tuple[str, Clause]] = []

    def __call__(self, pattern: str, ends: bool = True) -> Callable[[Clause], Clause]:
        def declare(read: Clause) -> Clause:
            self.all.append((f"{_SUBJECT}(?:{pattern}){_END * ends}", read))
            return read

        return declare


class Outcomes:
    """The effects of one action so far, and where in them the next words belong."""

    def __init__(self, name: str, clauses: Sequence[tuple[str, Clause]]) -> None:
        self.name, self._clauses = name, clauses
        self.effects: list[Json] = []
        self.fields: Json = {}  # of the feature
        self.left: list[Sentence] = []
        self.into: list[Json] | None = self.effects  # None within a part that is not understood
        self.save: Json | None = None
        self.second_save: Json | None = None
        self.gifts: list[Json] = []
        self.open: Json | None = None  # the lasting effect that this sentence is describing
        self.during = False  # and it was given earlier
        self.when: Json = {}
        self.branch: Json = {}  # holds for all under one label
        self.announced: Json | None = None  # of a save that the next sentence gives
        self.timing: Json = {}  # said at the start of this sentence
        self.doubt = False  # what follows may depend on something that was not understood
        self._before: Json = {}
        self._sentence = Sentence("", "")

    def add(self, do: str, **fields: object) -> Json:
        assert self.into is not None
        when = both(both(self.branch, self.when), fields.pop("when", {}))  # type: ignore[arg-type]
        self.into.append(effect := {"do": do, **fields} | ({"when": when} if when else {}))
        return effect

    def lasting(self, **fields: object) -> Json:
        if self.open is None:
            self.open = self.add("give", **self.timing)
            self.gifts.append(self.open)
        for name, value in fields.items():
            more = isinstance(value, list)
            self.open[name] = self.open.get(name, []) + value if more else value
        return self.open

    def gift(self, state: str) -> Json | None:
        """The last that gave this condition, or has this name."""
        state = _STATES.get(state, state).capitalize()
        named = (
            it for it in self.gifts[::-1] if state in (it.get("name"), *it.get("conditions", ()))
        )
        return next(named, None)

    @property
    def carried(self) -> Json | None:
        """That of being swallowed or engulfed."""
        return next((it for it in self.gifts[::-1] if it.get("carried")), None)

    def leave(self, words: str) -> None:
        self.left.append(Sentence(self._sentence.written, words))

    def read(self, text: Iterable[Sentence]) -> "Outcomes":
        for self._sentence in text:
            self.open, self.during, self.timing = None, False, {}
            self._before, self.when = self.when, {}
            words = self._after_label(self._sentence.plain)
            if self.into is None or not self._read_sentence(words):
                self.leave(words)
                self.doubt = self.doubt or bool(_QUALIFIES.search(words))
        return self

    def _after_label(self, words: str) -> str:
        label = _LABEL.match(words)
        if label is None:
            return words
        save, kind = self.save, _KINDS.get(label.lastgroup or "", label.lastgroup)
        if save is None and kind != "either":
            self.into = None
            return words
        self.branch, self.doubt = {"tags": ["badly"]} if kind == "badly" else {}, False
        if kind in ("second", "fail") and self.second_save:
            self.into = self.second_save["fail"]
        elif save and kind in ("fail", "badly"):
            self.into = save["fail"]
        elif save and kind == "success":
            self.into = save["success"]
        else:
            # Only what changes the whole feature is read there.
            self.into, self.doubt = [] if kind == "either" else None, True
        return words[label.end() :]

    def _read_sentence(self, words: str) -> bool:
        words = re.sub(r"^(?:in addition|while in the [a-z]+), ", "", words)
        if otherwise := re.match(r"otherwise, |(?=it otherwise )", words):
            if not self._before:
                return False
            self.when = {"unless": self._before}
            words = words[otherwise.end() :].replace("it otherwise ", "it ")
        if supposed := re.match(r"if ([^,]{3,200}), ", words):
            if not self.suppose(supposed[1]):
                # Some clauses are whole sentences.
                return self._read_clause(words, 0, needs_subject=False) is not None
            words = words[supposed.end() :]
        elif during := _DURING.match(words):
            if not self._resume(during[during.lastgroup or 0]):
                return False
            words = words[during.end() :]
        return self._read_clauses(words)

    def suppose(self, words: str) -> bool:
        when = circumstance(words)
        if when is not None:
            self.when = both(self.when, when)
            if is_partly_known(words):
                self.leave(words)
        return when is not None

    def _resume(self, state: str) -> bool:
        gift = self.gift(state)
        if gift and self.branch:
            self.timing = {name: gift[name] for name in _TIMING if name in gift}
        elif gift:
            self.open, self.during = gift, True
        return gift is not None

    def _read_clauses(self, words: str) -> bool:
        at, any_read, about_another = 0, False, False
        while at < len(words) and self.into is not None:
            supposed = re.compile(r"if ([^,]{3,200}), ").match(words, at)
            if supposed and self.suppose(supposed[1]):
                self.open, at = None, supposed.end()
            end = self._read_clause(words, at, about_another)
            if end is None:
                stop = re.compile(r"[,;] | and |$").search(words, at + 1)
                end = stop.start() if stop else len(words)
                skipped = words[at:end]
                if _QUALIFIES.search(skipped) or not (any_read or self.during or self.save):
                    if any_read:
                        self.leave(words[at:])
                    return any_read
                self.leave(skipped)
                about_another = not re.match(rf"{TARGET} |is |be |can't ", skipped)
            else:
                any_read, about_another = True, False
            joined = _JOIN.match(words, end)
            at = joined.end() if joined else end
        return True

    def _read_clause(self, words: str, at: int, needs_subject: bool) -> int | None:
        """Where it ends, if it is understood."""
        for pattern, read in self._clauses:
            found = compiled(pattern).match(words, at)
            if found is None or found.end() == at:
                continue
            if needs_subject and not (found["subject"] or found[0].startswith("the ")):
                continue
            before, end = self.when, found.end()
            supposed = re.compile(r" if ([^,;]{3,200})").match(words, end)
            if supposed and not self.suppose(supposed[1]):
                continue
            understood = read(self, found) is not False
            self.when = before
            if understood:
                return supposed.end() if supposed else end
        return None

    def finished(self) -> list[Json]:
        return _without_idle(self.effects)


def _without_idle(effects: list[Json]) -> list[Json]:
    """A lasting effect of which only the end was understood does nothing."""
    for effect in effects:
        for branch in effect.keys() & {"hit", "fail", "success"}:
            effect[branch] = _without_idle(effect[branch])
    does = {"name", "conditions", "modifiers", "rules", "grants", "body"}
    return [it for it in effects if it["do"] != "give" or does & it.keys()]


def add_conditions(outcomes: Outcomes, words: str) -> None:
    """Prone is apart from the rest, since it has an end of its own."""
    names = conditions_in(words)
    if "Prone" in names:
        outcomes.add("give", conditions=["Prone"])
    if rest := [name for name in names if name != "Prone"]:
        gift = outcomes.lasting(conditions=rest)
        gift["conditions"] = list(dict.fromkeys(gift["conditions"]))
        if outcomes.during and "name" not in gift:
            gift["dependent"] = True

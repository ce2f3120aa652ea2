"""A table with markup wherever people can write, found from the schemas of its commands."""

from functools import cached_property

from combat.rules import rules_for_new_table
from combat.table.commands import COMMANDS
from tests.support.clients import done, message
from tests.vtt.access import examples, rule_examples
from tests.vtt.access.cast import PICTURE, Cast

# It leaves any element or attribute that it is pasted into, and no page has a <q> of its own.
MARKUP = """</textarea></title></select><q>" data-q="' data-q='{{7*7}}&amp;"""
INJECTED = "q, [data-q]"
FILE = {"file": (MARKUP.replace("/", "") + ".png", PICTURE["file"][1])}

# These name one of the rules' own things, so markup is refused there.
CHOICES = {"add_fixture.kind", "answer.choice", "configure.preset", "start_combat.opening"}
CHOICES |= {"set_gauge.name", "type_initiative.text"}
CHOICES |= {"attack.option", "cast.option", "use.option", "damage.kind", "place_creature.name"}
CHOICES |= {"change_sheet.field", "change_sheet.entry", "set_manner.name"}
_EFFECT = {"damage": "1", "damage_type": "fire", "condition": MARKUP}
# What else a command needs before it takes its text.
_FITTING = {
    "add_mark": {"points": [[1, 1]]},
    "edit_mark": {"points": [[1, 1]]},
    "add_area": {"effect": _EFFECT},
    "edit_area": {"effect": _EFFECT},
    "swap": {"worn": f"{MARKUP} 2"},  # numbered, since the weapon has the same name
    "standing_counter": {"actions": [{"do": "attack", "words": MARKUP}]},
}
# Its blocks have fields that must be given, so this one cannot be found from its schema.
_MARKED = {"name": MARKUP, "text": MARKUP, "by_hand": MARKUP}
_HIT = {"do": "attack", "hit": [{"do": "give", "name": MARKUP}]}
_FEATURE = _MARKED | {"level": 0, "aim": "creature", "limit": {"most": 9}, "effects": [_HIT]}
_SHEETS = {
    "fifth": {
        "about": MARKUP,
        "languages": MARKUP,
        "features": [_FEATURE],
        "inventory": [{"name": MARKUP, "note": MARKUP}],
    }
}
_ID = {"minLength": 1, "maxLength": 200, "pattern": r"^[^\x00-\x1f\x7f]*$"}


def marked(schema, defs):
    """A value with markup in all of its text, or None if it has none."""
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return marked(defs[name], defs | {name: {}})  # a card can hold cards
    if options := schema.get("anyOf") or schema.get("oneOf"):
        return next(filter(None, (marked(option, defs) for option in options)), None)
    if "items" in schema:
        item = marked(schema["items"], defs)
        return item and [item]
    if "properties" in schema:
        values = {name: marked(each, defs) for name, each in schema["properties"].items()}
        return {name: value for name, value in values.items() if value} or None
    if schema.get("pattern", "").startswith("^[^") and not _ID.items() <= schema.items():
        return "<q>" if schema.get("maxLength", len(MARKUP)) < len(MARKUP) else MARKUP
    return None


def text_of(model):
    schema = model.model_json_schema()
    return marked(schema, schema.get("$defs", {})) or {}


def _taking_text(kinds):
    for kind in kinds:
        name = kind.type_name()
        if text := {f: v for f, v in text_of(kind).items() if f"{name}.{f}" not in CHOICES}:
            yield name, text


class Vandals(Cast):
    """Their seats and tokens are named in markup too."""

    def do(self, kind, /, by=None, **fields):
        return super().do(kind, by, **fields | ({"name": MARKUP} if kind == "add_token" else {}))

    def _join(self, name):
        return super()._join(f"{MARKUP} {name}")

    @cached_property
    def handout(self):
        text = f"{MARKUP}\n\n[{MARKUP}](https://example.com/{MARKUP})\n\n```{MARKUP}\n{MARKUP}"
        page = self.made("add_page", title=MARKUP, text=f"`{MARKUP}`\n\n{text}")
        self.do("share_page", page=page)
        return page

    @cached_property
    def rule_set(self):
        return rules_for_new_table(self.rules)

    @cached_property
    def _gear(self):
        return _SHEETS.get(self.rules) or text_of(self.rule_set.sheet)

    def write_everywhere(self):
        """Returns the names of the commands that were found to take text."""
        sent = set()
        for name, text in _taking_text(self.rule_set.commands):
            fields = rule_examples.COMMANDS[self.rules][name].fields(self)
            for token in self.pair.values():
                self.sheet(token, **self._gear)
            self.do(name, **fields | text | _FITTING.get(name, {}))
            sent.add(name)
            self._clear()
        scene = self.view()["scene"]["id"]
        for name, text in _taking_text(COMMANDS):
            example = examples.COMMANDS[name]
            by = self._join("Cy") if example.may == examples.May.NEWCOMER else None
            made = self.do(name, by, **example.fields(self) | text | _FITTING.get(name, {}))
            if by:
                self.do("place", token=made["id"], to=[11, 11])  # out of the other examples' way
            sent.add(name)
            self.do("view_scene", scene=scene)
        self.do("configure", locked=False, settings=text_of(self.rule_set.settings))
        self.do("add_condition", token=self.hero, name=MARKUP, badge="<q>")
        self.do("roll", dice=f"1d6 # {MARKUP}", token=self.hero)
        self.sheet(self.hero, **self._gear)
        for part in (f"tokens/{self.hero}/picture", "maps"):
            done(self.call(self.gm, "POST", part, files=FILE))
            self.do("view_scene", scene=scene)
        assert self.fight
        return sent

    def _clear(self):
        for kind in ("cancel", "end_combat"):
            self.call(self.gm, "POST", "commands", json=message(kind))
        for token in self.view()["tokens"]:
            self.do("remove_token", token=token)
        for made in ("hero", "foe", "pair", "fight"):
            vars(self).pop(made, None)

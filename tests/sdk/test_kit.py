"""The test kit passes the built-in rule sets, and fails one with each kind of fault."""

import pytest
from brawl import Brawl

from combat import sdk
from combat.rules import installed
from combat.sdk import events
from combat.sdk.testing import check_rule_set


@pytest.mark.parametrize("name", installed())
def test_a_built_in_rule_set_has_the_common_properties(name):
    check_rule_set(installed()[name], seeds=[0], commands=50)


class Fault(sdk.Step):
    tag = "brawl.fault"
    token: str
    fault: str

    def run(self, draft, replies):
        token = draft[self.token]
        match self.fault:
            case "tells a hidden name":
                draft.tell(f"{token.name} is up", to=sdk.EVERYONE)
            case "tells HP":
                draft.tell(token, f" has {token.hp} HP")
            case "cues a hidden id":
                draft.cue({"kind": "wave", "token": token.id}, sdk.EVERYONE)
            case "keeps what is not JSON":
                draft.put(token.but(details={"seen": (1, 2)}))
            case "counts commands":
                draft.put(token.but(details={"count": token.details.get("count", 0) + 1}))
            case "spoils a sheet":
                draft.put(token.but(sheet={"wings": 2}))


class Faulty(Brawl):
    def __init__(self, fault):
        self.fault = fault

    def on(self, truth, event):
        if isinstance(event, events.TurnBegan) and self.fault != "counts commands":
            if truth.fight.round > 1:
                yield Fault(token=event.token.id, fault=self.fault)
        elif isinstance(event, events.CommandDone) and self.fault == "counts commands":
            yield from (Fault(token=each.id, fault=self.fault) for each in truth.tokens()[:1])


@pytest.mark.parametrize(
    ("fault", "found"),
    [
        ("tells a hidden name", "Secrecy"),
        ("tells HP", "Secrecy"),
        ("cues a hidden id", "Secrecy"),
        ("keeps what is not JSON", "Replay"),
        ("counts commands", "Undo|Too late"),
        ("spoils a sheet", "should have been refused"),
    ],
)
def test_a_fault_is_found(fault, found):
    with pytest.raises(AssertionError, match=found):
        check_rule_set(Faulty(fault), seeds=[0])


def test_a_reaction_to_a_hidden_token_is_found(monkeypatch):
    monkeypatch.setattr(sdk.Truth, "is_aware", lambda *_: True)
    with pytest.raises(AssertionError, match="hidden token’s move"):
        check_rule_set(Brawl())


class Nameless(sdk.ZoneKind):
    title = "Fire"


class Untitled(sdk.ZoneKind):
    name: str = "Fire"


@pytest.mark.parametrize(
    ("slip", "told"),
    [
        ({"zones": {"fire": Nameless}}, "Nameless.name needs a default"),
        ({"zones": {"fire": Untitled}}, "Untitled needs a `title`"),
        ({"zones": (Untitled,)}, "maps kinds to classes"),
        ({"upgrades": (sdk.Upgrade,)}, "holds instances"),
    ],
)
def test_a_slip_in_a_rule_set_is_told_as_it_is_defined(slip, told):
    with pytest.raises(TypeError, match=told):
        type("Slipshod", (Brawl,), slip)

"""A recorded step of play, as both the released server and today's are given it."""

from tests.support.clients import done, message

_RANDOM = {"id", "ids", "pending"}
_SPENT = ("essence", "shield_durability", "mp", "destiny", "mana")


def play(seats, step):
    """What the step answers, and how it leaves the scene that the GM looks at."""
    seat, fields = seats[step["seat"]], dict(step["send"])
    kind = fields.pop("type")
    if "prompt" in fields:  # by its token and kind, since a new prompt's id is random
        prompts = seat.view()["prompts"]
        found = [key for key, p in prompts.items() if [p["token"], p["kind"]] == fields["prompt"]]
        assert len(found) == 1, (step, prompts)
        fields["prompt"] = found[0]
    if step.get("query"):
        result = done(seat.ask(kind, **fields))
    else:
        answer = seat.send(message(kind, **fields)).json()
        result = {"refused": answer["error"]["code"]} if "error" in answer else answer["result"]
    return {
        "result": {name: value for name, value in (result or {}).items() if name not in _RANDOM},
        "outcome": outcome(seats["GM"].view()),
    }


def outcome(view):
    """What the rules decide, with no id in it."""
    names = {key: token["name"] for key, token in view["tokens"].items()}
    turn = view["turn"]
    return {
        "scene": view["scene"]["name"],
        "turn": turn and [turn["round"], names.get(turn["token"])],
        "tokens": {token["name"]: _state_of(token) for token in view["tokens"].values()},
        "prompts": sorted([names[p["token"]], p["kind"]] for p in view["prompts"].values()),
        "traps": sorted([t["text"], t["armed"], t["shown"]] for t in view["traps"].values()),
        "areas": sorted(
            [a["name"], len(a["cells"]), min(a["cells"])] for a in view["areas"].values()
        ),
        "fixtures": sorted([f["name"], f["cells"]] for f in view["fixtures"].values()),
    }


def _state_of(token):
    sheet = token["sheet"]
    state = {
        "hp": token["hp"],
        "at": token["at"],
        "conditions": [[each["name"], each["rounds"]] for each in token["conditions"]],
    }
    if "weapon" in sheet:
        weapon = sheet["weapon"]
        state["weapon"] = weapon and [weapon["name"], weapon["tiers_lost"]]
    return state | {name: sheet[name] for name in _SPENT if name in sheet}


def fights_of(seat):
    return done(seat.call("GET", "fights"))["fights"]


def replay_of(seat, fight):
    stretch = {"first": fight["first"], "scene": fight["scene"]}
    if fight["over"]:
        stretch["last"] = fight["last"]
    replay = done(seat.call("GET", "replay", params=stretch))
    assert replay["next"] is None
    return replay

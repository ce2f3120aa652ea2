"""From one version of what these rules store to the next."""

import re

from combat.sdk import Json, Upgrade


class ToTags(Upgrade):
    """Version 1 stored a step under its class's name, and ended Defending by name."""

    def pending(self, pending: Json) -> Json:
        return pending | {"steps": _tagged(pending["steps"][0]["steps"])}

    def token(self, token: Json) -> Json:
        details, stance = dict(token.get("details", {})), {"ends": "turn_start", "quiet": True}
        if slow := details.get("slow"):
            details["slow"] = slow | {"steps": _tagged(slow["steps"])}
        conditions = [
            each | stance if each["name"].casefold() == "defending" else each
            for each in token["conditions"]
        ]
        return token | {"details": details, "conditions": conditions}


def _tagged(steps: list[Json]) -> list[Json]:
    return [step | {"step": tag} for step in steps for tag in _tags(step["step"])]


def _tags(name: str) -> list[str]:
    if name == "PassTurn":
        return ["ffd6.await_no_more", "core.pass_turn"]
    return ["ffd6." + re.sub(r"(?<=.)(?=[A-Z])", "_", name).lower()]

"""From one version of what these rules store to the next."""

from combat.sdk import Json, Upgrade

_ALL_THAT_IT_HAS = 100_000  # Essence


class ToSteps(Upgrade):
    """Version 1 kept an attack with its defence in one record."""

    def pending(self, pending: Json) -> Json:
        old = dict(pending["steps"][0])
        kind, old["token"] = old.pop("step"), old.pop("actor")
        if kind != "attack":
            return pending | {
                "steps": [old | {"step": kind.replace("blast", "standard.explosion")}]
            }
        proposal = old.pop("proposal", None)
        step = (
            {"step": "standard.rule_on_skill", "proposal": proposal}
            if proposal
            else {"step": "standard.defend"}
        )
        return pending | {"steps": [step | {"strike": old, "essence": _ALL_THAT_IT_HAS}]}

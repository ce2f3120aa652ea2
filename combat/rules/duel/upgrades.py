"""From one version of what these rules store to the next."""

from combat.sdk import Json, Upgrade


class ToSteps(Upgrade):
    """Version 1 kept locked cards in the exchange from the first."""

    def pending(self, pending: Json) -> Json:
        stored = pending["steps"][0].items()
        exchange = {name: it for name, it in stored if name not in ("step", "withdrawn")}
        writers = {"plan": exchange["actor"], "counter": exchange["target"]}
        if all(exchange[row] for row, token in writers.items() if token):
            return pending | {"steps": [{"step": "duel.reveal", "exchange": exchange}]}
        replies = []
        for row, token in writers.items():
            if (orders := exchange[row]) and orders["by"]:
                reply = {"choice": "lock", "by": orders["by"], "rolled": orders["rolled"]}
                replies.append([token, reply | {"fields": {"actions": orders["actions"]}}])
                exchange[row] = None
        write = {"step": "duel.write", "exchange": exchange}
        return pending | {"steps": [write], "replies": replies}

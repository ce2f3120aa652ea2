"""“Always” and “never”, as a prompt offers them."""

from combat.sdk import Habit

_HINT = "Do not ask again. The sheet can change that."


def habits(
    token: str, name: str, words: str, always: str | None = None, never: str | None = None
) -> tuple[Habit, ...]:
    """`name` is the manner's, and `always` and `never` are the labels of the choices they make."""
    return tuple(
        Habit(
            label=f"{manner.title()} {words}",
            hint=_HINT,
            command={"type": "set_manner", "token": token, "name": name, "manner": manner},
            choice=label,
        )
        for manner, label in (("always", always), ("never", never))
        if label
    )

"""What tests do and check on a screen, whatever the rules."""


def names(screen):
    return sorted(token["name"] for token in screen.view["tokens"].values())


def send(screen, type, **fields):
    reply = screen.page.evaluate(
        "(request) => import('/static/js/core/link.js').then(({send}) => send(request))",
        fields | {"type": type},
    )
    return reply["result"]


def only(screen, section, condition="true"):
    things = f"Object.values(state.view.{section})"
    return screen.until(f"{things}.length === 1 && {things}.find((it) => {condition})")


def count_is(screen, section, count):
    screen.until(f"Object.keys(state.view.{section}).length === {count}")


def open_replay(screen):
    screen.click("Replay", "link")
    screen.expect("#moment").to_contain_text("step")

"""Ways to spoil a sound file."""

from copy import deepcopy

ODD = [
    *(None, True, "", "x", "\0", "\ud800", "<b>", "9" * 30, "x" * 20_000, [], {}, [[]], [None]),
    *(0, -1, 0.5, 1e-9, 499, 501, 10**6, -(10**6), 1e9, 2**63, 10**30, 1e308),
    *(float("nan"), float("inf"), {"x": 0, "y": 0}, {"row": -5, "col": 10**6}),
]


def spoil_json(random, file):
    """Change, drop, repeat or swap a few values anywhere in it."""
    for _ in range(random.choice([0, 1, 1, 2, 3, 8])):
        holder, key = _place(random, file)
        value = holder[key]
        match random.randrange(6):
            case 0 if len(holder) > 1:
                del holder[key]
            case 1 if isinstance(value, list) and len(str(value)) < 2000:
                holder[key] = [deepcopy(each) for each in value * random.choice([2, 30])]
            case 2 | 3 if isinstance(value, int | float):
                holder[key] = value + random.choice([1, -1, 0.5, 1e-4, -1e-7, 7, -40])
            case 4:
                other, name = _place(random, file)
                holder[key] = deepcopy(other[name])
            case _:
                holder[key] = deepcopy(random.choice(ODD))
    return file


def _place(random, holder):
    while True:
        key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (isinstance(holder[key], dict | list) and holder[key] and random.random() < 0.85):
            return holder, key
        holder = holder[key]


def places_in(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


def spoil_bytes(random, content):
    spoilt = bytearray(content)
    for _ in range(random.choice([1, 1, 2, 5])):
        # Most of what can go wrong is in the headers.
        at = random.randint(0, min(len(spoilt), random.choice([40, 400, len(spoilt)])))
        new = random.choice([b"\0\0", b"\xff\xff", b"\x7f", b"\1", random.randbytes(1)])
        spoilt[at : at + random.choice([len(new)] * 8 + [0, 10**9])] = new
    return bytes(spoilt)

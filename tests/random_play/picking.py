"""Random fields for commands on a map of 10 by 8. Some name nothing, or lie off it."""


def pickers(random):
    def one_of(ids):
        return random.choice([*ids, *ids, *ids, "none"])

    def cell():
        return [random.randint(-1, 9), random.randint(0, 7)]

    return one_of, cell

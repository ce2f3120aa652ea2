"""Random commands on pictures that keep a map 10 by 8, many of them illegal."""


def commands(game, random):
    grid = random.choice([None, "square", "hex_pointy", "hex_flat"])
    return [
        ("fit_picture", {"columns": 10, "rows": 8, "grid": grid}),
        ("fit_picture", {"columns": random.choice([0, 501])}),
        ("align_picture", {"points": [[2, 2], [2, random.randint(0, 8)]], "cells": 500}),
        ("remove_picture", {}),
        ("remove_token_picture", {"token": random.choice([*game.state.tokens, "none"])}),
    ]

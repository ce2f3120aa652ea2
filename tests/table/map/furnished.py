"""A map with one of everything on it."""

from combat.table.indexes.mats import mat_of
from combat.table.state.entry import Change

SECTIONS = ("walls", "terrain", "marks", "notes", "traps", "lights", "tokens", "areas", "scene")
FLOOR = [[x, y] for x in (2, 3, 4) for y in (2, 3, 4)]


def the_map(game):
    view = game.gm.view
    return {section: view[section] for section in SECTIONS}


def lines(game):
    return sorted(wall["points"] for wall in game.gm.view["walls"].values())


def terrain(game):
    return mat_of(game.state, game.gm.vantage.scene.id).terrain


def plant(game, *entities):
    """For fields that no command of these tests sets."""
    game.state = game.state.apply(Change((e.collection, e.id), None, e) for e in entities)


def furnish(game):
    """A room with one of everything, whose wall runs on down a corridor. Gives its selection."""
    do = game.gm.do
    do("add_wall", points=[[9, 3], [5, 3], [5, 2], [2, 2], [2, 5], [5, 5], [5, 4], [9, 4]])
    do("add_wall", points=[[5, 3], [5, 4]], kind="door", locked=True)
    do("paint", cells=FLOOR, features=["planks"])
    return {
        "boxes": [[[5, 5], [2, 2]]],
        "cells": FLOOR,
        "marks": [do("add_mark", points=[[2.5, 2.5], [3, 3.25]])["id"]],
        "notes": [do("add_note", at=[4.5, 2.5], text="Pantry")["id"]],
        "traps": [do("add_trap", cells=[[3, 3], [3, 4]])["id"]],
        "lights": [do("add_light", at=[2.5, 4.5])["id"]],
        "tokens": [game.add("Ogre", [2, 2])],
    }

"""Views, patches, the log and the history, worked out in the plainest way, one thing at a time."""

from collections import Counter
from copy import deepcopy
from dataclasses import replace
from functools import cache, reduce
from math import isfinite
from operator import getitem

from pydantic import TypeAdapter

from combat.mat.board.heights import height_of
from combat.mat.board.terrain import Terrain
from combat.mat.geometry.size import SPAN
from combat.mat.targeting.areas import Spread
from combat.mat.vision.horizon import Body
from combat.model import tidy
from combat.table.indexes.mats import mat_of
from combat.table.indexes.sight import gaze_of, party_gaze, party_of
from combat.table.state import log, undo_stack
from combat.table.state.entities import KINDS, Seat
from combat.table.state.light_kinds import kind_of, light_name
from combat.table.state.log import EVERYONE, GM, ONLOOKERS
from combat.table.state.memories import packed, unpacked
from combat.table.state.zones import in_section
from combat.table.storage.codec import FORMAT


def sees(vantage, at, size="medium", altitude_ft=0):
    gaze = vantage.chart and gaze_of(vantage.state, vantage.seat)
    return not vantage.chart or gaze.sees_creature(at, size, altitude_ft)


def knows(vantage, token):
    friend = set(token.players) & party_of(vantage.state, vantage.seat)
    looks = () if vantage.seat.is_gm else party_gaze(vantage.state, vantage.seat).looks
    body = Body(token.at, token.fills, token.altitude_ft)
    pierced = vantage.seat.is_gm or any(it.pierces and it.shows_creature(body) for it in looks)
    seen = sees(vantage, token.at, token.fills, token.altitude_ft) and (
        pierced or not token.invisible
    )
    return token.known_to(vantage.seat) and (friend or seen)


def known_tokens(vantage):
    return [token for token in vantage.state.tokens.values() if knows(vantage, token)]


def out_of_sight(gm):
    gaze = gm.scene.fog != "off" and gaze_of(gm.state, gm.seat)
    monsters = [token for token in known_tokens(gm) if gaze and not token.owner]
    return [it.id for it in monsters if not gaze.sees_creature(it.at, it.fills, it.altitude_ft)]


def witnesses(vantage, tokens):
    players = [seat for seat in vantage.state.seats.values() if not seat.is_gm]
    newcomer = Seat(id="", name="", role="player", scene=vantage.state.stage)
    here = [seat for seat in (*players, newcomer) if seat.scene == vantage.seat.scene]
    told = [seat.id for seat in here if all(knows(vantage.of(seat), each) for each in tokens)]
    some = (*GM, ONLOOKERS, *filter(None, told)) if any(told) else GM
    return log.both(log.witnesses(tokens), EVERYONE if len(told) > len(players) else some)


def sections(vantage):
    state, seat = vantage.state, vantage.seat
    heard = [line.shown(seat) for line in state.log if line.reaches(seat)]
    areas = {each.id: _area(vantage, each) for each in in_section(state.zones, "areas")}
    fixtures = {each.id: _fixture(vantage, each) for each in in_section(state.zones, "fixtures")}
    return {
        "tokens": {token.id: _token(vantage, token) for token in known_tokens(vantage)},
        "turn": (fight := state.fights.get(seat.scene)) and _turn(vantage, fight),
        "areas": {name: area for name, area in areas.items() if area},
        "fixtures": {name: fixture for name, fixture in fixtures.items() if fixture},
        "log": heard[-log.LOG_LINES :],
    }


def _token(vantage, token):
    """Less its health."""
    rules, yours = vantage.rules, token.obeys(vantage.seat)
    fields = {"name", "at", "size", "side", "icon", "picture", "gait", "owner", "unclaimed", "away"}
    fields |= {"thing", "riding", "everyone", "altitude_ft"}
    shown = {
        "squeezed": bool(token.space and not token.riding),
        "players": token.players,
        "height_ft": height_of(mat_of(vantage.state, token.scene), token.creature),
        "cells": vantage.grid.footprint(token.at, token.fills),
        "span": SPAN[token.size],
        "climbing": token.climb_from is not None,
        "conditions": [
            each.model_dump(include={"name", "badge", "icon", "rounds", "helpless"})
            for each in token.conditions
        ],
        "tags": rules.looks(token).tags,
        "yours": yours,
    }
    light = token.light
    if token.light_ft and (light.on, light.angle) == (True, 360) and light.magic != "darkness":
        shown["glow"] = {"range_ft": token.light_ft, "colour": light.colour}
    if token.shown or yours:
        fields |= {"hp", "max_hp", "temp_hp", "move_points", "sheet"}
        shown["gauges"] = [each.as_json() for each in rules.gauges(vantage.state.table, token)]
        left = rules.move_points_left(vantage.state.table, token)
        shown["move_points_left"] = left if isfinite(left) else None
    if yours:
        fields |= {"hidden", "shown", "waived", "sight_ft", "darkvision_ft", "light_ft", "used"}
        fields |= {"blindsight_ft", "sees_invisible", "bystander", "notes"}
        shown["linked"] = {"sheet": bool(token.sheet_group), "initiative": bool(token.turn_group)}
        called = {"kind": kind_of(token), "name": light_name(token)}
        shown["light"] = token.light.as_json() | called if token.light_ft else None
        shown["initiative"] = token.initiative and tidy(token.initiative)
    return token.model_dump(mode="json", include=fields) | shown


def _turn(vantage, fight):
    seat, tokens = vantage.seat, vantage.state.tokens
    known = [slot for slot in fight.slots if knows(vantage, tokens[slot.token])]
    acting = [
        slot for each in (fight.current, *fight.together) for slot in known if slot.id == each
    ]
    current = next(iter(acting), None)
    groups = Counter(slot.group for slot in known if slot.group)
    up = (slot.token for slot in known if vantage.rules.may_act(fight, tokens[slot.token]))
    fighters = [tokens[slot.token] for slot in fight.slots]
    offer = {"decided": vantage.rules.decided(fight, fighters)} if seat.is_gm else {}
    return offer | {
        "round": fight.round,
        "title": vantage.rules.order.title(fight),
        "up": list(dict.fromkeys(up)),
        "token": current and current.token,
        "slot": current and current.id,
        "order": [
            {"slot": slot.id, "token": slot.token, "done": slot.id in fight.done}
            | ({"initiative": tidy(slot.initiative)} if tokens[slot.token].obeys(seat) else {})
            | ({"group": slot.group} if groups[slot.group] > (not seat.is_gm) else {})
            | ({"unaware": True} if seat.is_gm and slot.token in fight.unaware else {})
            for slot in known
        ],
    }


def _area(vantage, zone):
    area = zone.outline
    if not vantage.knows_area(zone):
        return None
    mat, caster = vantage.bare_mat(), vantage.state.tokens.get(zone.token or "")
    spreads = [
        Spread(mat, replace(area.template, centre=centre), ignores_cover=area.ignores_cover)
        for centre in (mat.cells_of(caster.creature) if caster and area.follows else [area.centre])
    ]
    cells = {cell for spread in spreads for cell in spread.cells} - set(area.spared)
    exposed = {cell for spread in spreads for cell in set(spread.cells) - set(spread.sheltered)}
    shown = area.model_dump(include={"shape", "radius_ft", "follows"})
    shown |= {"name": zone.details["name"], "token": zone.token}
    if vantage.chart and not (caster and caster.obeys(vantage.seat)):
        cells = {cell for cell in cells if sees(vantage, cell)}
    shown["token"] = zone.token if caster and knows(vantage, caster) else None
    if vantage.chart and not cells:
        return None
    return shown | {"cells": sorted(cells), "sheltered": sorted(cells - exposed)}


def _fixture(vantage, fixture):
    seat = vantage.seat
    if fixture.scene != seat.scene or (fixture.hidden and not seat.is_gm):
        return None
    cells = [cell for cell in fixture.cells if sees(vantage, cell)]
    details = vantage.rules.zones[fixture.kind].read(fixture.details)
    shown = {name: getattr(details, name) for name in ("name", "note", "colour", "painted")}
    if seat.is_gm:
        buttons = [button.as_json() for button in details.buttons(fixture.id)]
        shown |= {"hidden": fixture.hidden, "details": fixture.details, "buttons": buttons}
    return shown | {"kind": fixture.kind, "cells": cells} if cells or not fixture.cells else None


def changes(old, new, section):
    """Of a section that is sent entity by entity."""
    before, after = old[section], new[section]
    keys = [*sorted(before), *(key for key in after if key not in before)]
    return [[section, key, after.get(key)] for key in keys if after.get(key) != before.get(key)]


def extended(kept_before, lines):
    counts, kept = Counter(), []
    for line in reversed(kept_before + lines):
        counts.update(line.audience)
        if any(counts[listener] <= log.LOG_LINES for listener in line.audience):
            kept.append(line)
    return tuple(reversed(kept))


def with_item(items, item):
    count, size, kept = Counter(), Counter(), []
    for each in reversed((*items, item)):
        if each.undone_by != item.seat:
            count[each.seat] += 1
            size[each.seat] += len(each.changes)
            fits = (
                count[each.seat] <= undo_stack.MAX_ITEMS
                and size[each.seat] <= undo_stack.MAX_CHANGES
            )
            if fits or count[each.seat] == 1:
                kept.append(each)
    return tuple(reversed(kept))


_adapter = cache(TypeAdapter)


def _record(thing):
    fields = _adapter(type(thing)).dump_python(replace(thing, changes=()), mode="json")
    changes = [[*key, *(it and it.as_json() for it in sides)] for key, *sides in thing.changes]
    return fields | {"changes": changes}


def entry_record(entry):
    return _record(entry) | {"format": FORMAT}


def _with_edit(entity, edit):
    """As docs/keeping.md describes it, on JSON alone."""
    entity = deepcopy(entity)
    for field, *step in edit:
        if len(step) == 1:
            bits, flips = enumerate(unpacked(entity[field])), unpacked(step[0])
            entity[field] = packed(bytes(it ^ flips[n % 16 * 128 + n // 16] for n, it in bits))
        elif len(step) == 2:
            assert entity[field] == step[0]
            entity[field] = deepcopy(step[1])
        else:
            *path, index, removed, inserted = step
            items = reduce(getitem, path, entity[field])
            assert items[index : index + len(removed)] == removed
            items[index : index + len(removed)] = deepcopy(inserted)
    return entity


def in_full(record, entry):
    """A stored entry with each edit as both sides, given the entry for what came before."""
    changes = []
    for (name, key, *sides), (_, before, _) in zip(record["changes"], entry.changes, strict=True):
        if len(sides) == 1:
            sides = before.as_json(), _with_edit(before.as_json(), sides[0])
        changes.append([name, key, *sides])
    return record | {"changes": changes}


def snapshot_in_full(record):
    latest, record = {}, deepcopy(record)
    for change in (change for item in record["history"] for change in item["changes"]):
        key = tuple(change[:2])
        for at in 2, 3:
            if isinstance(change[at], list):
                change[at] = _with_edit(latest[key], change[at])
            latest[key] = change[at]
    return record


def snapshot_record(state):
    return {
        "format": FORMAT,
        "seq": state.seq,
        "rules_version": state.rules_version,
        "entities": {
            name: [it.as_json() for it in getattr(state, name).values()] for name in KINDS
        },
        "log": [line.as_json() for line in state.log],
        "history": list(map(_record, state.history)),
    }


def terrain_of(chunks, scene):
    here = (chunk for chunk in chunks if chunk.scene == scene)
    return Terrain(painted for chunk in here for painted in chunk.cells.items())

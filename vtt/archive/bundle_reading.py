"""From a saved hero, library or scene to the command that adds it, in a process of its own."""

import re
import sys
from pathlib import Path
from random import Random, SystemRandom

from pydantic_core import to_json

from combat.dice.chance import Chance
from combat.model import Json
from combat.refusal import Refusal
from combat.rules import rules_of_table
from combat.table.checks.bounds import check_bounds
from combat.table.commands.bundles.adding import AddBundle, check_kind
from combat.table.commands.bundles.bundle import Bundle
from combat.table.engine.ruleset import RuleSet
from combat.table.engine.vantage import Vantage
from combat.table.session import NewTable, Session
from combat.table.state.entities import Seat, Table
from combat.table.state.entry import Change, Entry
from combat.table.storage.upgrades import upgraded
from combat.table.views.view import view
from vtt.archive.guarded import (
    Budget,
    blaming,
    check_versions,
    limit_memory,
    manifest_of,
    parsed,
    too_heavy,
    unpack_pictures,
)
from vtt.archive.layout import CONTENTS, PICTURES, BundleManifest, damaged
from vtt.archive.pictures import Claims, note_claims
from vtt.archive.unzipping import A_BUNDLE, opened
from vtt.pictures.cutting import Report
from vtt.storage.syncing import sync_tree


def read_bundle_apart(
    source: Path, folder: Path, table: Table, seat: Seat, max_bytes: int, report: Report
) -> AddBundle:
    """With limits that hold for the whole process."""
    limit_memory()
    return read_bundle(
        source, folder, table, seat, Budget(max_bytes, report, sys.platform != "win32")
    )


def read_bundle(source: Path, folder: Path, table: Table, seat: Seat, budget: Budget) -> AddBundle:
    """Its pictures are left in the folder, under their new ids."""
    rules, chance = rules_of_table(table.rules), Chance(SystemRandom())
    holding = A_BUNDLE.holding
    budget.next_step()
    try:
        with opened(source, budget.max_bytes, A_BUNDLE) as export:
            manifest = manifest_of(export, BundleManifest)
            holding = manifest.kind
            check_kind(seat, manifest.kind)
            text = export.read(CONTENTS)
            with blaming(CONTENTS):
                bundle = _bundle_in(parsed(text), rules)
                claims = _claims_of(bundle)
            if bundle.kind != manifest.kind:
                raise damaged(f"It should hold a {manifest.kind}, and holds a {bundle.kind}.")
            pictures = {each: chance.new_id() for each in claims.keys() & manifest.pictures}
            command = AddBundle(id=chance.new_id(), bundle=bundle, pictures=pictures)
            with blaming(f"Its {bundle.kind}"):
                _try_out(command, table, rules, budget)
            unpack_pictures(export, claims, pictures, folder, budget)
    except MemoryError:
        raise of_a_bundle(too_heavy(), holding) from None
    except Refusal as refusal:
        raise of_a_bundle(refusal, holding) from None
    for picture in pictures.values():
        sync_tree(folder / PICTURES / picture)
    return command


def of_a_bundle(refusal: Refusal, holding: str = A_BUNDLE.holding) -> Refusal:
    """The readers that it shares with a table's export call every file an export."""
    message = re.sub(
        r"\b(?:([Tt]hat)|([Aa])n) export(?! of)", rf"\1\2 saved {holding}", refusal.message
    )
    return Refusal(refusal.code, message)


def _bundle_in(record: Json, rules: RuleSet) -> Bundle:
    if not isinstance(record, dict):
        raise Refusal("invalid", "It is not a JSON object.")
    check_versions(record)
    own = record.get("rules") == rules.name
    # Another rule set's sheets are never read, so their version does not matter.
    snapshot: Json = record | {"history": []} | ({} if own else {"rules_version": 1})
    fields = upgraded(snapshot, rules.upgrades if own else ())
    for name in ("format", "rules_version", "history"):
        del fields[name]
    return Bundle.read(fields)


def _claims_of(bundle: Bundle) -> Claims:
    claims, entities = Claims(), bundle.entities.entities
    for entity in entities:
        check_bounds(entity)
    changes = tuple(Change((each.collection, each.id), None, each) for each in entities)
    note_claims(claims, Entry(seq=1, seat="", label="", changes=changes))
    return claims


def _try_out(command: AddBundle, table: Table, rules: RuleSet, budget: Budget) -> None:
    """On an empty table with the same settings, where a failure harms nobody."""
    session = Session(rules, Chance(Random()))
    first = session.first_entry(NewTable(name=table.name))
    empty = session.after(first).state
    alike = empty.table.but(settings=table.settings, options=table.options)
    session = Session(
        rules, session.chance, empty.apply([Change(("tables", alike.id), None, alike)])
    )
    session = session.after(session.decide(session.seat(first.seat), command))
    gm = session.known(first.seat)
    newcomer = Seat(id="", name="", role="player", scene=gm.seat.scene)
    for known in (gm, Vantage(session.state, newcomer, rules)):
        budget.next_step()
        to_json(view(known))
    saved = (it.token.but(id=it.id, scene=gm.seat.scene) for it in session.state.library.values())
    for token in (*session.state.tokens.values(), *saved):
        budget.next_step()
        rules.stat_block(gm, token)

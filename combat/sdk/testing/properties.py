"""What must hold of any rule set, tried by random play through its action bars and prompts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from itertools import chain
from random import Random

from combat.model import Json
from combat.refusal import Refusal, objection, raised_by
from combat.sdk.testing.game import Game, Player, over_the_wire
from combat.table.checks.integrity import check_entry, check_state
from combat.table.engine.ruleset import RuleSet
from combat.table.state.entities import KINDS
from combat.table.state.state import State
from combat.table.state.undo_stack import to_undo
from combat.table.storage.codec import (
    read_entries,
    read_entry,
    read_snapshot,
    write_entry,
    write_snapshot,
)
from combat.table.storage.upgrades import upgraded
from combat.table.views.patch import diff, patched
from combat.table.views.view import view

# Telltales, which nothing but a leak puts into what a player is sent.
_HIDDEN_NAME = "Zyzzyva"
_MONSTER_HP = 9_876_999
_TELLTALES = _HIDDEN_NAME, str(_MONSTER_HP)[:4]
_BY_A_RULE = "not_your_turn", "too_far", "in_cover", "spent"


def check_rule_set(
    rules: RuleSet,
    hero: Json | None = None,
    monster: Json | None = None,
    secrets: Sequence[str] = (),
    seeds: Iterable[int] = range(3),
    commands: int = 80,
) -> None:
    """Raises an `AssertionError` that names the property, the seed and the command.

    `hero` and `monster` are sheets. `secrets` are texts from the monster's, such as an unusual
    number, that no player may ever be sent.
    """
    for seed in seeds:
        game, random = Game(rules, seed, width=7, height=5), Random(seed)
        for row, player in enumerate((game.ana, game.ben), 1):
            game.add(f"Hero {row}", (2, row), player, hp=60, sheet=hero or {})
        game.add("Monster", (3, 1), hp=_MONSTER_HP, sheet=monster or {})
        hidden = game.add(_HIDDEN_NAME, (3, 2), hp=_MONSTER_HP, sheet=monster or {}, hidden=True)
        game.gm.do("start_combat")
        states, patches, sent = {game.state.seq: game.state}, Patches(), list[object]()
        for _ in range(commands):
            player, command = _random_command(game, random, sent)
            try:
                _send(player, command, sent)
                states[game.state.seq] = game.state
                patches.check(game)
                check_undo(game, states)
                _check_secrecy(game, sent, (*_TELLTALES, hidden, *secrets))
                if (command["type"], command.get("token")) == ("move", hidden):
                    noticed = game.ana.view["pending"] or game.ben.view["pending"]
                    _require(not noticed, "Secrecy: players wait on a hidden token’s move.")
            except Exception as fault:
                raise AssertionError(f"Seed {seed}, after {command}: {fault!r}") from fault
        own = {kind.label for kind in rules.commands}
        _require(not own or any(e.label in own for e in game.entries), "No button could be used.")
        check_replay(game)
        check_export(game)


def _send(player: Player, command: Json, sent: list[object]) -> None:
    answer: object
    try:
        answer = player.do(**command)
    except Refusal as refusal:
        _check_anyway(player, command, refusal)
        offered = command["type"] == "answer"
        _require(not offered, f"A choice that was offered is refused: {refusal.message}")
        answer = refusal.message
    if player is not player.game.gm:
        sent.append(answer)


def _check_anyway(player: Player, command: Json, refusal: Refusal) -> None:
    """A rule gives way to the GM, on a copy of the table, and at a strict one to nobody else."""
    trial = player.game.branch()
    if refusal.code not in _BY_A_RULE or command["type"] == "end_turn":
        return
    own = raised_by(lambda: Player(trial, player.id).do(**command, anyway=True))
    if player is not player.game.gm:
        _require(bool(own) or trial.state.table.referee != "strict", "A player bent a rule.")
        own = raised_by(lambda: trial.gm.do(**command, anyway=True)) if own else None
    _require(not own or own.code not in _BY_A_RULE, f"Use `breach` for “{refusal.message}”")


def _random_command(game: Game, random: Random, sent: list[object]) -> tuple[Player, Json]:
    state, pick = game.state, random.choice
    prompt = next(iter(state.prompts.values()), None)
    turn = game.gm.view["turn"]
    token = state.tokens[prompt.token if prompt else pick((turn and turn["up"]) or [*state.tokens])]
    player = next((each for each in (game.ana, game.ben) if each.id == token.owner), game.gm)
    if prompt:
        player = game.gm if prompt.for_gm else player
        reply = pick([each for each in player.prompt(token.id)["choices"] if not each["inputs"]])
        return player, {"type": "answer", "prompt": prompt.id, **reply["reply"]}
    if not turn:
        return game.gm, {"type": "start_combat"}
    bar = player.ask("actions", token=token.id, targets=True)
    options: list[Json] = [
        {"type": "end_turn"},
        {"type": "move", "to": [pick(range(1, 5)), pick(range(4))]},
    ] * 2
    asked = [bar]
    for button in bar["buttons"]:
        targets = button["targets"] or [*player.view["tokens"]] * (button["needs"] == "target")
        if targets or button["needs"] in (None, "card"):
            command = button["command"] | ({"target": pick(targets)} if targets else {})
            legal = not button["why_not"] and targets == (button["targets"] or [])
            options += [command] * (6 if legal else 1)
            if button["needs"] and legal:
                asked.append(player.ask("preview", command=command | {"token": token.id}))
    sent += asked if player is not game.gm else []
    return player, pick(options) | {"token": token.id}


def _check_secrecy(game: Game, sent: list[object], telltales: Sequence[str]) -> None:
    for player in (game.ana, game.ben):
        sent += player.view, player.cues_of(game.entries[-1])
    ids = {*game.state.tokens, *game.state.seats} - {*telltales}
    for text in (each for each in _texts(over_the_wire(sent)) if each not in ids):
        leaks = [each for each in telltales if each in text]
        _require(not leaks, f"Secrecy: a player was sent {leaks} in “{text}”.")
    sent.clear()


def _texts(value: object) -> Iterator[str]:
    """But for the ids of lines and the fractions of odds, in which any digits may turn up."""
    if isinstance(value, dict):
        yield from _texts([[name, each] for name, each in value.items() if name != "id"])
    elif isinstance(value, list):
        yield from chain.from_iterable(map(_texts, value))
    elif not isinstance(value, float):
        yield str(value)


def reloaded(state: State) -> State:
    return read_snapshot(over_the_wire(write_snapshot(state)))


class Patches:
    """What each seat's browser holds, having been sent a patch after every command."""

    def __init__(self) -> None:
        self._sent: dict[str, Json] = {}
        self._held: dict[str, Json] = {}

    def check(self, game: Game) -> None:
        # Reloaded, so that the fresh view owes nothing to what the live state has cached.
        cold = replace(game.session, state=reloaded(game.state))
        _require(cold.state == game.state, "Replay: the table changes on being stored as JSON.")
        for seat in cold.state.seats:
            live = view(game.session.known(seat))
            patch = over_the_wire(diff(self._sent.get(seat, live), live))
            self._held[seat] = patched(self._held.get(seat) or over_the_wire(live), patch)
            self._sent[seat] = live
            fresh = over_the_wire(view(cold.known(seat)))
            _require(
                self._held[seat] == fresh, "Replay: a seat’s patches do not add up to its view."
            )


def check_undo(game: Game, states: Mapping[int, State]) -> None:
    """`states` has the table after each entry."""
    step = to_undo(game.state.history, None)
    if step and step[-1].seq == game.state.seq and (before := states.get(step[0].seq - 1)):
        trial = game.branch()
        for command, expected in (
            ({"type": "undo", "anyone": True}, before),
            ({"type": "redo"}, game.state),
        ):
            trial.gm.do(**over_the_wire(command))
            differ = [
                name for name in KINDS if getattr(trial.state, name) != getattr(expected, name)
            ]
            _require(
                not differ, f"Undo: after {command['type']}, the {differ} are not as they were."
            )


def check_replay(game: Game) -> None:
    entries = list(read_entries((over_the_wire(write_entry(e)) for e in game.entries), State()))
    half = len(entries) // 2
    snapshot = reloaded(reduce(State.after, entries[:half], State()))
    again = reduce(State.after, entries[half:], snapshot)
    _require(again == game.state, "Replay: the stored entries lead to another table.")


def check_export(game: Game) -> None:
    """By the checks that an import makes."""
    state, rules = State(), game.session.rules
    for stored in reversed(list(game.past(0))):
        entry = read_entry(upgraded(stored, rules.upgrades), state)
        fault = objection(check_entry, state, entry)
        state = state.after(entry)
        fault = fault or objection(check_state, state, rules)
        _require(not fault, f"Export: an import would refuse entry {entry.seq}. {fault}")


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise AssertionError(otherwise)

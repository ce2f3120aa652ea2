"""After a Teamwork Attack, any of the team can take what a foe aims at another."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from typing import Self

from combat.model import Json
from combat.rules.ffd6.basics.steps import Ask, Replies, Step, choice, name_of
from combat.rules.ffd6.character.battle import battle_of
from combat.rules.ffd6.character.fighter import Fighter
from combat.table.engine.draft import Draft
from combat.table.engine.prompts import Offer
from combat.table.engine.vantage import Vantage


def present(vantage: Vantage, token_id: str | None) -> Fighter | None:
    token = vantage.state.tokens.get(token_id or "")
    return Fighter(vantage, token) if token and token.scene == vantage.seat.scene else None


class Aimed(Step):
    """A step that targets one token."""

    @abstractmethod
    def mark(self, draft: Draft) -> Fighter | None:
        """The foe whom it is about to fall on, if any."""

    @abstractmethod
    def turned_on(self, friend: Fighter) -> Self: ...

    @abstractmethod
    def land(self, draft: Draft) -> Iterable[Step | Json]: ...

    @property
    @abstractmethod
    def aimed_at(self) -> str: ...

    def actor(self, draft: Draft) -> str | None:
        return self.token

    def asks(self, draft: Draft) -> Iterable[Ask]:
        guards = battle_of(draft.fight).guards
        teams = [guard.members for guard in guards if self.aimed_at in guard.members]
        if not teams or self.mark(draft) is None:
            return ()
        others = dict.fromkeys(each for team in teams for each in team if each != self.aimed_at)
        friends = (present(draft, each) for each in others)
        return [Ask("take_the_attack", each.id) for each in friends if each and each.able]

    def offer(self, vantage: Vantage, token: str) -> Offer:
        friend = name_of(vantage, self.aimed_at)
        choices = choice("Take it instead", "take"), choice("Let it be", "decline", best=True)
        return Offer(
            text=f"After your Teamwork Attack, you can step in for {friend}.", choices=choices
        )

    def run(self, draft: Draft, replies: Replies) -> Iterator[Step | Json]:
        taker = next((token for token in replies if replies[token].choice == "take"), None)
        if taker is None:
            yield from self.land(draft)
            return
        friend = Fighter(draft, taker)
        draft.tell(friend.token, " steps in to take the attack")
        yield from self.turned_on(friend).land(draft)


def opponent(draft: Draft, actor: str, target: str | None) -> Fighter | None:
    """The target, if it is here and of another side."""
    other = present(draft, target)
    return other if other and other.token.side != draft.state.tokens[actor].side else None

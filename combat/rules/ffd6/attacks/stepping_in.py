"""After a Teamwork Attack, any of the team can take what a foe aims at another."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from typing import Self

from combat.rules.ffd6.basics.steps import FighterStep
from combat.rules.ffd6.character.battle import battle_of
from combat.rules.ffd6.character.fighter import Fighter
from combat.sdk import Ask, Draft, Known, Offer, Replies, Result, Step, World, choice


def present(world: World, token_id: str | None) -> Fighter | None:
    return Fighter(world, token) if (token := world.find(token_id)) else None


class Aimed(FighterStep):
    """A step that targets one token."""

    @abstractmethod
    def mark(self, draft: Draft) -> Fighter | None:
        """The foe whom it is about to fall on, if any."""

    @abstractmethod
    def turned_on(self, friend: Fighter) -> Self: ...

    @abstractmethod
    def land(self, draft: Draft) -> Iterable[Step | Result]: ...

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

    def offer(self, known: Known, token: str) -> Offer:
        friend = known[self.aimed_at].name
        choices = choice("Take it instead", "take"), choice("Let it be", "decline", best=True)
        return Offer(
            text=f"After your Teamwork Attack, you can step in for {friend}.", choices=choices
        )

    def run(self, draft: Draft, replies: Replies) -> Iterator[Step | Result]:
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
    return other if other and other.token.side != draft[actor].side else None

"""Fifth edition. Its rules are large, so they load with the first table that plays by them."""

from combat.sdk import Listing


class Fifth(Listing):
    name = "fifth"
    title = "Fifth edition"
    about = "Its monsters, spells and classes, ready to play"
    rank = 5
    featured = True
    loads = "combat.rules.fifth.rules:Rules"

    @property
    def has_demo(self) -> bool:
        return True

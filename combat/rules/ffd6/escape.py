"""Running away."""

from combat.refusal import Refusal
from combat.rules.ffd6.fighter import Fighter, has_status, note
from combat.table import conditions
from combat.table.draft import Draft, Part
from combat.table.story import quiet


def check_way_out(fighter: Fighter) -> None:
    if fighter.vantage.fight is None:
        raise Refusal("invalid", "There is no fight to run from.")
    if fighter.settings.no_escape and not fighter.token.waived:
        raise Refusal("forbidden", "The GM has ruled that there is no way out of this fight.")


def is_formidable(fighter: Fighter) -> bool:
    return (fighter.is_("notorious") or fighter.is_("boss")) and not fighter.token.down


def difficulty_for(fighter: Fighter) -> int:
    """Only foes that the seat knows count, or the number would betray the others."""
    vantage, settings = fighter.vantage, fighter.settings
    foes = (t for t in vantage.known_tokens() if t.side != fighter.token.side and not t.hidden)
    formidable = any(is_formidable(Fighter(vantage, foe)) for foe in foes)
    return settings.escape_boss if formidable else settings.escape


def flee(draft: Draft, token_id: str) -> None:
    fighter = Fighter(draft, token_id)
    if draft.fight and not (fighter.settings.no_escape or fighter.has("Fled")):
        note(draft, token_id, slow=None)
        token = draft.state.tokens[token_id]
        draft.put(token.but(conditions=(*token.conditions, conditions.condition("Fled", None))))
        draft.tell(token, " escapes")


def all_have_fled(draft: Draft) -> bool:
    heroes = [token for token in draft.tokens() if token.side == "heroes"]
    fled = [has_status(token, "Fled") for token in heroes if not token.down]
    return bool(fled) and all(fled)


def tell_summary(draft: Draft) -> None:
    for token in draft.tokens():
        if token.side == "heroes" and has_status(token, "Fled"):
            draft.tell(token, " fled", quiet(" · no gil, experience or Destiny for this fight"))
    if all_have_fled(draft):
        foes = (Fighter(draft, token) for token in draft.tokens() if token.side != "heroes")
        lurking = [foe.token for foe in foes if is_formidable(foe) and not foe.token.hidden]
        lines: list[list[Part]] = [[token, " is still out there"] for token in lurking]
        for line in lines or [["All have fled, and the encounter is void"]]:
            draft.tell(*line)

"""The dealer's account of a solo game: what it did, what came of that, and the turning point."""

from itertools import groupby

from tetris.sitting.display import BoardDisplay
from tetris.sitting.persona import NEUTRAL_PRESSURE
from tetris.wording import counted

SHORTEST_SPELL = 8  # Pieces in a row, for a spell of hindering to be worth telling.
CLOSE_CALL = 0.7  # Of the well's height.
RESCUE_ROWS = 5
_CLEARS = {2: "two rows", 3: "three rows", 4: "four rows"}


def tell_story(board: BoardDisplay, topped_out: bool) -> list[str]:
    """Two or three sentences."""
    if board.pieces < 2:
        return [f"You placed {counted(board.pieces, 'piece')}.", "That was over before it began."]
    return list(filter(None, (_intent(board), _marks(board), _turning_point(board, topped_out))))


def _intent(board: BoardDisplay) -> str:
    pressures, pieces = board.curves.pressures, counted(board.pieces, "piece")
    if board.dealer.plain:
        return f"I dealt your {pieces} with my eyes shut."
    if board.dealer.leaning > 0:
        return "I was against you from the first piece to the last."
    if not board.steered:
        return f"You placed {pieces}, and I never steered for you or against you."
    helped = sum(pressure <= -NEUTRAL_PRESSURE for pressure in pressures)
    hindered = sum(pressure >= NEUTRAL_PRESSURE for pressure in pressures)
    if not helped and not hindered:
        return f"I took no side during your {pieces}."
    if not helped or not hindered:
        share = f"{helped + hindered:,} of your" if helped + hindered < board.pieces else "all of your"
        did, never = ("helped", "pushed back") if helped else ("pushed back", "helped")
        return f"I {did} for {share} {pieces}, and never {never}."
    spells = groupby(enumerate(pressures, 1), key=lambda entry: entry[1] >= NEUTRAL_PRESSURE)
    spell = max(([number for number, _ in run] for against, run in spells if against), key=len)
    longest = f", longest from piece {spell[0]:,} to {spell[-1]:,}" * (SHORTEST_SPELL <= len(spell) < hindered)
    return f"I helped for {counted(helped, 'piece')} and pushed back for {hindered:,}{longest}."


def _marks(board: BoardDisplay) -> str:
    answered = [(offer, offer.answer) for offer in board.offers.all if offer.answer and offer.mark]
    gifts = [lock.piece == offer.piece and lock.lines > 0 for offer, lock in answered if offer.mark == "gift"]
    traps = [lock.holes <= offer.holes for offer, lock in answered if offer.mark == "trap"]
    if traps and len(traps) >= len(gifts) / 2:
        return f"I set {counted(len(traps), 'trap')}, and you got past {_share(traps)} with no more holes than before."
    if not gifts:
        return ""
    given = f"I gave you {counted(len(gifts), 'gift')}"
    return f"{given}, and you cleared a row with {_share(gifts)}." if any(gifts) else f"{given}, which cleared no row."


def _share(outcomes: list[bool]) -> str:
    if all(outcomes):
        return "it" if len(outcomes) == 1 else "every one"
    return f"{sum(outcomes):,}" if any(outcomes) else "none"


def _turning_point(board: BoardDisplay, topped_out: bool) -> str:
    heights, lines, well = board.curves.heights, board.curves.lines, board.setup.rules.height
    lowest, rescue = heights[-1], (0, 0, 0)
    for number, height in reversed(list(enumerate(heights, 1))):
        lowest = min(lowest, height)
        if height >= CLOSE_CALL * well:
            rescue = max(rescue, (height - lowest, height, number))
    fall, peak, number = rescue
    if fall >= RESCUE_ROWS and not board.last_stack:  # A wipe is no rescue.
        return f"At piece {number:,} your stack was {peak} rows high, and you dug it down to {peak - fall}."
    safe = [number for number, height in enumerate(heights, 1) if height <= well / 2]
    if topped_out and safe and safe[-1] < len(heights):
        return f"After piece {safe[-1]:,}, the well was always more than half full."
    if (best := max(lines)) in _CLEARS:
        return f"Your best clear was {_CLEARS[best]} at once, at piece {lines.index(best) + 1:,}."
    return f"Your stack was never more than {counted(max(heights), 'row')} high."

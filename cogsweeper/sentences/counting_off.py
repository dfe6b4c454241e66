"""Counting mines off against the total, set by set, in the order in which the sets lie on the board."""

from collections.abc import Sequence

from cogsweeper.board.geometry import Grid
from cogsweeper.sentences.phrases import Phrases
from cogsweeper.trace.claims.claim import Bound
from cogsweeper.trace.claims.counts import Need, bound_of
from cogsweeper.trace.claims.subjects import TheClue, TheRule

_NAMED_IN_A_SET = 4
"""A number's set of more squares than this is pointed at through the number."""


def counted_off(shares: Sequence[Bound | Need], phrases: Phrases, at_least: bool = True) -> str:
    """A clause that lists what each set holds, and their sum if they do not overlap.

    For example: `from left to right, A4 and A5 hold one (the 1 at B4); D7 and E7 hold two (the 3 at E6), which makes
    three`. Where a set allows several counts, `at_least` says whether the lowest is added, or the highest.
    """
    ordered, direction = _as_they_lie(shares, phrases)
    holdings = phrases.words.clauses(_holding(share, phrases) for share in ordered)
    if direction and len(shares) > 2:
        holdings = phrases.say(f"holding.{direction}", holdings=holdings)
    bounds = list(map(bound_of, shares))
    squares = [square for bound in bounds for square in bound.squares]
    if len(bounds) < 2 or len(set(squares)) < len(squares):
        return holdings
    end = 0 if at_least else -1
    amount = phrases.words.spelled(sum(bound.counts[end] for bound in bounds))
    if any(len(bound.counts) > 1 for bound in bounds):
        amount = phrases.say("amount.least" if at_least else "amount.most", count=amount)
    return phrases.say("holding.makes", holdings=holdings, amount=amount)


def _as_they_lie(shares: Sequence[Bound | Need], phrases: Phrases) -> tuple[list[Bound | Need], str | None]:
    """The sets along the direction in which they are most spread out, and that direction: `across` or `down`."""
    grid = phrases.geometry
    if not isinstance(grid, Grid):
        return list(shares), None
    middles = {}
    for share in shares:
        columns, rows = zip(*map(grid.xy, phrases.indices(share.squares)), strict=True)
        middles[share] = sum(columns) / len(columns), sum(rows) / len(rows)
    columns_met, rows_met = zip(*middles.values(), strict=True)
    if max(columns_met) - min(columns_met) >= max(rows_met) - min(rows_met):
        return sorted(shares, key=middles.__getitem__), "across"
    return sorted(shares, key=lambda share: middles[share][::-1]), "down"


def _holding(share: Bound | Need, phrases: Phrases) -> str:
    """A clause that says how many mines one set holds, and which clue or rule says so."""
    amount = phrases.amount(share.counts, len(share.squares))
    if isinstance(share, Bound):
        return phrases.hold(share.squares, amount)
    source = phrases.subject(share.subject, share.allowed)
    are_seen = share.are_marked or not share.mines
    is_a_number = isinstance(share.subject, TheClue) and not share.is_implied
    if is_a_number and are_seen and len(share.squares) > _NAMED_IN_A_SET:
        squares = phrases.squares(len(share.squares))
        return phrases.say("holding.wide", squares=squares, subject=source, amount=amount)
    if isinstance(share.subject, TheRule) and share.subject.square:
        source = phrases.say("holding.around", subject=source)
    if not are_seen:
        source = phrases.say("holding.less", subject=source, mines=phrases.the_mines_at(share.mines))
    return phrases.say("holding.named", holds=phrases.hold(share.squares, amount), source=source)

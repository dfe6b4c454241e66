"""The words for where a square's risk comes from."""

from collections.abc import Callable, Collection

from cogsweeper.guessing.reasons.phrases import GuessPhrases
from cogsweeper.guessing.risk_source import Count, RiskSource

_MOST_NAMED = 4  # More of a number's squares are easier to find on the board than in a list.


def local_risk(phrases: GuessPhrases, square: int, source: RiskSource, risk: Callable[[int], float]) -> list[str]:
    """How safe the square is and which number it lies under; then what makes it safer or riskier than that looks."""
    words = phrases.words
    safe = words.percent(1 - risk(square))
    sentences = [words.say("guess.local", square=phrases.name(square), safe=safe, source=_needs(phrases, source.home))]
    if source.overlaps:
        sentences.append(words.sentence(_overlap(phrases, square, source, risk)))
    elif not source.is_even:
        sentences.append(_uneven(phrases, square, source.home, risk))
    return sentences


def interior_risk(phrases: GuessPhrases, square: int, risk: float, interior: int) -> str:
    """For one of the `interior` squares that no number touches."""
    words, mines = phrases.words, interior * risk
    if interior == 1:
        source = words.say("guess.source.left-over")
    elif mines < 0.5:
        source = words.say("guess.source.interior-few", count=words.digits(interior))
    else:
        tenths = round(10 * mines)
        if tenths % 10 == 0 or mines >= 20:
            amount = words.counted(round(mines), "mine")
        else:
            amount = words.plural("noun.mine", tenths, count=words.decimal(mines, 1))
        source = words.say("guess.source.interior", count=words.digits(interior), mines=amount)
    return words.say("guess.global", square=phrases.name(square), safe=words.percent(1 - risk), source=source)


def _needs(phrases: GuessPhrases, count: Count) -> str:
    words, inner = phrases.words, count.inner
    need = count.need + (inner.need if inner else 0)
    clue = phrases.position.clue(count.clue)
    has_mines_already = clue.shows != need
    key = "guess.source.still-needs" if has_mines_already else "guess.source.needs"
    squares = count.squares | inner.squares if inner else count.squares
    needs = words.say(key, clue=phrases.clue(count.clue), need=phrases.mines(need), squares=_among(phrases, squares))
    if inner is None:
        return needs
    return words.say(
        "guess.source.remainder",
        needs=needs,
        inner=phrases.clue(inner.clue),
        taken=words.spelled(inner.need),
        left=words.spelled(count.need),
        squares=phrases.first_squares(sorted(count.squares)),
    )


def _among(phrases: GuessPhrases, squares: Collection[int]) -> str:
    if len(squares) <= _MOST_NAMED:
        return phrases.squares(squares)
    return phrases.words.counted(len(squares), "square", spell=True)


def _overlap(phrases: GuessPhrases, square: int, source: RiskSource, risk: Callable[[int], float]) -> str:
    """How other numbers move the count's mines. They either draw them to the shared squares or keep them off."""
    words, count, other = phrases.words, source.home, source.overlaps[0]
    other_side = count.squares - source.side
    is_safer, is_shared = risk(square) < count.share, square in other.squares
    others = words.listed([phrases.clue(each.clue) for each in source.overlaps], "or")
    gaps = {"square": phrases.name(square), "other": others}
    if is_safer and not is_shared:
        return words.say("guess.overlap.draws-away", held=_held(phrases, count, other_side, risk), **gaps)
    if is_shared and not is_safer:
        return words.say("guess.overlap.draws-in", **gaps)
    gaps |= {"need": phrases.mines(other.need), "among": words.counted(len(other.squares), "square", spell=True)}
    if is_safer:
        return words.say("guess.overlap.keeps-off", held=_held(phrases, count, other_side, risk), **gaps)
    return words.say("guess.overlap.pushes-in", shared=phrases.first_squares(sorted(other_side)), **gaps)


def _held(phrases: GuessPhrases, count: Count, squares: Collection[int], risk: Callable[[int], float]) -> str:
    """How much of the count's mines lies on these squares of it."""
    words, mines = phrases.words, sum(map(risk, squares))
    if count.need == 1:
        return words.say("guess.held.the-mine", squares=phrases.squares(squares, "or"), chance=_often(phrases, mines))
    if len(squares) == 1:
        return words.say("guess.held.by-one", square=phrases.squares(squares), chance=_often(phrases, mines))
    return words.say("guess.held.on-average", squares=phrases.squares(squares), mines=words.decimal(mines, 1))


def _often(phrases: GuessPhrases, chance: float) -> str:
    """Risks that add up to a certainty may pass it by a rounding error."""
    return phrases.whole_percent(min(chance, 1.0))


def _uneven(phrases: GuessPhrases, square: int, count: Count, risk: Callable[[int], float]) -> str:
    """No one number accounts for the risk, so say where the count's mines lie instead, or where they do not."""
    others = sorted(count.squares - {square}, key=lambda other: round(risk(other), 9))
    is_safer = risk(square) < count.share
    other = others[-1] if is_safer else others[0]
    key = "guess.uneven.safer" if is_safer else "guess.uneven.riskier"
    return phrases.words.say(key, other=phrases.name(other), chance=phrases.whole_percent(risk(other)))

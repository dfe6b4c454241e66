"""The words for where a square's risk comes from."""

from collections.abc import Callable, Collection, Sequence

from cogsweeper.guessing.few_numbers import Count, Fillings, Link
from cogsweeper.guessing.reasons.phrases import GuessPhrases
from cogsweeper.guessing.risk_source import RiskSource

_MOST_NAMED = 4  # More of a number's squares are easier to find on the board than in a list.
_WORTH_A_REMARK = 0.03  # A risk nearer than this to an even share needs no excuse.


def local_risk(phrases: GuessPhrases, square: int, source: RiskSource, risk: Callable[[int], float]) -> list[str]:
    """How safe the square is and which number it lies under; then what makes it safer or riskier than that looks."""
    words, count = phrases.words, source.home
    safe = words.percent(1 - risk(square))
    sentences = [words.say("guess.local", square=phrases.name(square), safe=safe, source=_needs(phrases, count))]
    is_drawn_away = risk(square) < count.share and all(square not in other.squares for other in source.overlaps)
    if source.overlaps and is_drawn_away and count.need == 1:
        sentences += _cost_of_a_mine(phrases, square, source, risk)
        sentences.append(_the_rest(phrases, square, source, risk))
    elif source.overlaps:
        sentences.append(_shortfall(phrases, square, count, source.overlaps) if is_drawn_away else "")
        sentences.append(words.sentence(_overlap(phrases, square, source, risk)))
        sentences.append(_the_rest(phrases, square, source, risk))
    elif abs(risk(square) - count.share) < _WORTH_A_REMARK:
        return sentences
    elif source.links:
        sentences += _chain(phrases, square, source.links)
    elif source.counted:
        sentences.append(_ways_counted(phrases, square, *source.counted))
    else:
        sentences.append(_uneven(phrases, square, count, risk))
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


def _cost_of_a_mine(phrases: GuessPhrases, square: int, source: RiskSource, risk: Callable[[int], float]) -> list[str]:
    """What the other numbers would have to do if the count's one mine were on the square, and where it lies instead."""
    words, count = phrases.words, source.home
    shared = count.squares - source.side
    left_over = [other._replace(squares=other.squares - count.squares) for other in source.overlaps]
    demands = words.joined(_demand(phrases, other) for other in left_over)
    cleared = phrases.squares(shared)
    chance = _often(phrases, sum(map(risk, shared)))
    return [
        words.say("guess.cost.clears", square=phrases.name(square), cleared=cleared, demands=demands),
        words.say("guess.cost.saves", squares=phrases.squares(shared, "or"), chance=chance),
    ]


def _the_rest(phrases: GuessPhrases, square: int, source: RiskSource, risk: Callable[[int], float]) -> str:
    """Leads from the chance that the count's one mine is on the other side back to the square's own risk."""
    if source.home.need > 1 or len(source.side) == 1 or risk(square) > source.home.share:
        return ""
    return phrases.words.say(
        "guess.cost.rest",
        chance=_often(phrases, sum(map(risk, source.side))),
        squares=phrases.first_squares(sorted(source.side)),
        square=phrases.name(square),
        risk=phrases.words.percent(risk(square)),
    )


def _chain(phrases: GuessPhrases, square: int, links: Sequence[Link]) -> list[str]:
    """The mines that a mine on the square would force, with the numbers that force each."""
    words, name = phrases.words, phrases.name(square)
    sentences: list[str] = []
    for link in links:
        clears = words.joined(
            words.say("guess.chain.clears", clue=phrases.clue(full.clue), squares=phrases.squares(safe))
            for full, safe in link.cleared
        )
        gaps = {"clue": phrases.clue(link.short.clue), "squares": phrases.squares(link.mines)}
        demand = words.plural("guess.cost.forced", len(link.mines), **gaps)
        key = "guess.chain.next" if sentences else "guess.chain.first"
        sentences.append(words.say(key, square=name, clears=clears, demand=demand))
    return [*sentences, words.say("guess.chain.rarer", square=name)]


def _ways_counted(phrases: GuessPhrases, square: int, counts: Sequence[Count], ways: Fillings) -> str:
    words, with_a_mine = phrases.words, ways.with_a_mine.total()
    return words.say(
        "guess.ways",
        clues=phrases.clues(count.clue for count in counts),
        ways=words.digits(with_a_mine + ways.without.total()),
        square=phrases.name(square),
        with_a_mine=words.digits(with_a_mine),
    )


def _shortfall(phrases: GuessPhrases, square: int, count: Count, others: Sequence[Count]) -> str:
    """What one other number would have to find elsewhere if the square took one of the count's several mines."""
    other, left = others[0], count.need - 1
    shared = count.squares & other.squares
    if len(others) > 1 or left >= min(len(shared), other.need):
        return ""
    return phrases.words.say(
        "guess.cost.leaves",
        square=phrases.name(square),
        left=phrases.words.spelled(left),
        shared=phrases.squares(shared),
        clue=phrases.clue(other.clue),
        need=phrases.mines(other.need - left),
    )


def _demand(phrases: GuessPhrases, count: Count) -> str:
    words, clue = phrases.words, phrases.clue(count.clue)
    if count.share == 1:
        return words.plural("guess.cost.forced", count.need, clue=clue, squares=phrases.squares(count.squares))
    need, squares = phrases.mines(count.need), _among(phrases, count.squares)
    return words.say("guess.cost.among", clue=clue, need=need, squares=squares)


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
    places = 2 if round(mines, 1) == count.need else 1  # "2.0 of them" would read as all.
    return words.say("guess.held.on-average", squares=phrases.squares(squares), mines=words.decimal(mines, places))


def _often(phrases: GuessPhrases, chance: float) -> str:
    """Risks that add up to a certainty may pass it by a rounding error."""
    return phrases.whole_percent(min(chance, 1.0))


def _uneven(phrases: GuessPhrases, square: int, count: Count, risk: Callable[[int], float]) -> str:
    """No few numbers account for the risk, so say where the count's mines lie instead, or where they do not."""
    others = sorted(count.squares - {square}, key=lambda other: round(risk(other), 9))
    is_safer = risk(square) < count.share
    other = others[-1] if is_safer else others[0]
    key = "guess.uneven.safer" if is_safer else "guess.uneven.riskier"
    gaps = {"square": phrases.name(square), "other": phrases.name(other)}
    return phrases.words.say(key, chance=phrases.whole_percent(risk(other)), **gaps)

"""Words for what one clue or rule settles by itself, when it is no plain count."""

from cogsweeper.board.geometry import Grid
from cogsweeper.rulebook.expressions import filled
from cogsweeper.sentences.failures import end_of_path, joins_mines
from cogsweeper.sentences.phrases import Phrases, clauses_of
from cogsweeper.trace.claims.claim import Settled
from cogsweeper.trace.claims.failures import Crossing, Unmet, WrongCount
from cogsweeper.trace.claims.one_fact import Forces, Joins, Otherwise, Surrounds, Ways
from cogsweeper.trace.claims.subjects import TheRule

_NAMED_TWICE = 3


@clauses_of.register
def _otherwise(claim: Otherwise, phrases: Phrases) -> list[str]:
    """Says what would go wrong if the settled squares were the other way, and then what they are."""
    so = claim.so
    failure = claim.failure
    subject = failure.subject
    conclusion = phrases.conclusion(so)
    if isinstance(subject, TheRule) and (subject.square,) == so.squares:
        if isinstance(failure, WrongCount):
            return [_no_place_for_it(failure, so, phrases)]
        if isinstance(failure, Unmet) and so.safe:
            spec = phrases.spec_of(subject)
            blockers = phrases.conclusion(Settled(safe=failure.safe, mines=failure.mines))
            if spec.tile or spec.groups:
                key = "piece.unfit"
            else:
                key = "count.no_mine_since" if blockers else "count.no_mine"
            return [phrases.say(key, mine=subject.square, blockers=blockers, conclusion=conclusion)]
    (fault,) = clauses_of(failure, phrases)
    if isinstance(failure, Crossing):
        key = "connect.crossing_if_safe" if so.mines else "connect.crossing_if_mine"
        return [phrases.say(key, square=phrases.names(so.squares), crossing=fault, conclusion=conclusion)]
    key = "other_way.safe" if so.mines else "other_way.mine"
    assumption = phrases.say(key, squares=phrases.names(so.squares, "or"))
    return [phrases.say("other_way.reading", assumption=assumption, shown=fault, conclusion=conclusion)]


def _no_place_for_it(failure: WrongCount, so: Settled, phrases: Phrases) -> str:
    """Says that a square is safe, or a mine, because a rule about each mine, or each safe square, would fail there."""
    found = len(failure.mines)
    if found > failure.allowed[-1]:
        key = "count.crowded_at"
    elif found + len(failure.room) < failure.allowed[0]:
        key = "count.lonely_at"
    else:
        key = "count.unfit_at"
    return phrases.say(
        key,
        subject=phrases.say("subject.a_mine" if so.safe else "subject.a_safe", square=so.squares[0]),
        around=phrases.around(failure.subject),
        mines=phrases.names(failure.mines),
        least=phrases.mines(failure.allowed[0]),
        conclusion=phrases.conclusion(so),
    )


@clauses_of.register
def _ways(claim: Ways, phrases: Phrases) -> list[str]:
    """Lists the ways to meet a clue or rule, and says what they all agree on."""
    subject, conclusion = claim.subject, phrases.conclusion(claim.so)
    if isinstance(subject, TheRule) and phrases.spec_of(subject).tile:
        through = phrases.say("piece.or").join(phrases.names(way.mines) for way in claim.ways)
        return [phrases.say("piece.ways", mine=subject.square, ways=through, conclusion=conclusion)]
    ways = phrases.say("cases.or").join(_way(way, claim.are_whole, phrases) for way in claim.ways)
    key = "cases.few_of_rule" if isinstance(subject, TheRule) else "cases.few"
    return [phrases.say(key, subject=phrases.subject(subject), ways=ways, conclusion=conclusion)]


def _way(way: Settled, is_whole: bool, phrases: Phrases) -> str:
    """One way to meet a fact, in words. If it `is_whole`, it fills all the open squares, and only mines are named."""
    mines = phrases.mines_at(way.mines)
    safe = phrases.names(way.safe)
    if is_whole:
        return phrases.say("cases.just", mines=mines) if way.mines else phrases.say("cases.none_more")
    if way.mines and way.safe:
        return phrases.say("cases.both", mines=mines, safe=safe)
    return phrases.say("cases.mines", mines=mines) if way.mines else phrases.say("cases.safe", safe=safe)


@clauses_of.register
def _forces(claim: Forces, phrases: Phrases) -> list[str]:
    """Says that a clue or rule can be met only if the squares are settled so, with no further reason."""
    subject, conclusion = claim.subject, phrases.conclusion(claim.so)
    if isinstance(subject, TheRule) and subject.square and phrases.spec_of(subject).groups:
        if _is_off_a_straight_piece(subject, claim.so, phrases):
            gaps = {"square": subject.square, "conclusion": conclusion}
            return [phrases.words.plural("cases.straight", len(claim.so.safe), **gaps)]
        return [phrases.say("cases.any_piece", square=subject.square, conclusion=conclusion)]
    if isinstance(subject, TheRule):
        key = "cases.keeps_with" if claim.mines else "cases.keeps"
    else:
        key = "cases.only_with" if claim.mines else "cases.only"
    mines = phrases.the_mines_at(claim.mines)
    return [phrases.say(key, subject=phrases.subject(subject), mines=mines, conclusion=conclusion)]


def _is_off_a_straight_piece(rule: TheRule, so: Settled, phrases: Phrases) -> bool:
    """Whether `so` only clears corners of the rule's mine, whose piece must be straight and may touch no other."""
    groups = phrases.spec_of(rule).groups
    grid = phrases.geometry
    assert groups and rule.square
    pieces = groups.shapes or groups.fleet
    if so.mines or not pieces or (groups.what, groups.by) != ("mines", "king") or not isinstance(grid, Grid):
        return False
    are_straight = all(len({x for x, _ in piece}) == 1 or len({y for _, y in piece}) == 1 for piece in pieces)
    centre = grid.find(rule.square)
    corners = set(grid.around(centre, "king")).difference(grid.around(centre, "sides"))
    return are_straight and corners.issuperset(phrases.indices(so.safe))


@clauses_of.register
def _surrounds(claim: Surrounds, phrases: Phrases) -> list[str]:
    """Says what a rule settles round a mine, in the words that the rule's own file gives."""
    own_words = phrases.spec_of(claim.subject).words
    centre = claim.subject.square
    grid = phrases.geometry
    assert own_words and centre and isinstance(grid, Grid)
    text = own_words.mines if claim.so.mines else own_words.safe
    assert text
    gaps = {
        "mine": centre,
        "group": phrases.names(claim.group),
        "squares": phrases.names(claim.so.squares),
        "closed": phrases.say("closed.at_edge" if grid.is_edge(grid.find(centre)) else "closed"),
        "conclusion": phrases.conclusion(claim.so),
    }
    return [filled(phrases.words.translated(text), gaps)]


@clauses_of.register
def _joins(claim: Joins, phrases: Phrases) -> list[str]:
    """Says why a rule of connection settles squares: they are a bridge, are cut off, or would close a ring."""
    rule = claim.subject
    so = claim.so
    connect = phrases.spec_of(rule).connect
    assert connect is not None
    # A short list is named again, since "it" or "they" could be taken for the squares at the ends.
    is_short = len(so.squares) <= _NAMED_TWICE
    goal = None if connect.to or not claim.ends else claim.ends[0]
    return [
        phrases.say(
            f"connect.{claim.reason}",
            squares=phrases.names(so.squares),
            ends=phrases.names(claim.ends),
            start=end_of_path(rule, claim.ends[-1], phrases) if claim.ends else "",
            goal=end_of_path(rule, goal, phrases),
            others=phrases.say("connect.safe_squares" if joins_mines(rule, phrases) else "connect.mines"),
            conclusion=phrases.conclusion(so) if is_short else phrases.they_are(len(so.squares), bool(so.mines)),
        )
    ]

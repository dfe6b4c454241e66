"""Why one fact cannot hold, as a claim in that fact's own terms."""

from collections.abc import Iterator
from itertools import combinations, product

from cogsweeper.board.cells import parts_text
from cogsweeper.board.geometry import spread
from cogsweeper.board.geometry.unknowns import is_option
from cogsweeper.board.measures import Group, Measure, Sight, Sum
from cogsweeper.board.terms import Term, measures_in, squares_in, values_allowed
from cogsweeper.facts.count import Count
from cogsweeper.facts.crossing import NoCrossing
from cogsweeper.facts.fact import Fact
from cogsweeper.facts.tile import Tile
from cogsweeper.proof.arguments.runs import with_its_room, wrong_runs
from cogsweeper.proof.view import View
from cogsweeper.trace.claims.claim import Bound, Names
from cogsweeper.trace.claims.failures import (
    Crossing,
    Failure,
    Indivisible,
    TooFewPartners,
    Unmet,
    Weighing,
    WrongCount,
    WrongGroup,
    WrongParts,
    WrongRuns,
    WrongSight,
    WrongSum,
    WrongValue,
    WrongViews,
)

_NAMED_MINES = 6
_NAMED_BLOCKERS = 8
_MOST_CROWDED = 14  # mines, among which to look for some that have too few partners
_MOST_RIVALS = 5
_MOST_PARTS = 4
_ALWAYS_NAMED_PARTS = 2
_LISTED_VALUES = 3
_TRIED_SQUARES = 8


def failure_of(fact: Fact, view: View) -> Failure:
    """The clearest claim of why a fact cannot hold. The fact must fail, and must not be a rule of connection."""
    failure = precise_failure(fact, view)
    if isinstance(failure, WrongRuns) and (claim := _claim_of(fact, view)) is not None:
        return with_its_room(failure, claim, view)
    return failure or _wrong_value(fact, view) or vague_failure(fact, view)


def precise_failure(fact: Fact, view: View) -> Failure | None:
    """A failure that a player can check by counting; None if the fact has none to offer."""
    if isinstance(fact, Count):
        return _of_count(fact, view)
    if isinstance(fact, NoCrossing):
        return _crossing(fact, view)
    claim = _claim_of(fact, view)
    if claim is None:
        return None
    about_runs = None if _may_misstate_runs(fact, view) else wrong_runs(view.subject(fact), claim, view)
    return (
        about_runs
        or _wrong_size(fact, claim, view)
        or _wrong_sight(fact, view)
        or _wrong_views(fact, claim, view)
        or _wrong_parts(fact, claim, view)
    )


def _may_misstate_runs(fact: Fact, view: View) -> bool:
    """Whether it is a clue whose list may be untrue, so that "its three mines" would not be what a player sees."""
    clue = view.clue_of(fact)
    if clue is None or not clue.kind.shows_lists:
        return False
    return clue.kind.off_by != (0,) or bool(clue.kind.fits and not clue.kind.symbols)


def vague_failure(fact: Fact, view: View) -> Failure:
    """A claim that a fact cannot hold, which gives no figures to check. Any failing fact has one."""
    if found := _group_in(_claim_of(fact, view), view):
        _, sizes = found
        return WrongGroup(subject=view.subject(fact), sizes=sizes)
    subject = view.subject(fact)
    if isinstance(fact, Tile):
        crowded = fact.crowded(view.known)
        return _too_few_partners(fact, crowded, view) or Unmet(subject=subject, mines=view.names(crowded))
    blockers = _blockers(fact, view)
    if len(blockers) > _NAMED_BLOCKERS:
        return Unmet(subject=subject, mines=mines_to_name(fact, view))
    settled = view.settled(blockers)
    return Unmet(subject=subject, mines=settled.mines, safe=settled.safe)


def _blockers(fact: Fact, view: View) -> dict[int, bool]:
    """Known squares, other than its own centre, that make a fact fail. None of them can be left out."""
    trial = {square: view.known[square] for square in fact.scope if square in view.known}
    blockers = {}
    for square in list(trial):
        if square == fact.origin.centre or is_option(square):
            continue
        is_mine = trial.pop(square)
        if fact.forced(trial) is not None:
            trial[square] = is_mine
            blockers[square] = is_mine
    return blockers


def _too_few_partners(fact: Tile, crowded: list[int], view: View) -> TooFewPartners | None:
    """Where mines come in pairs: a few of these mines that outnumber their possible partners, as in Hall's theorem."""
    if any(len(piece) != 2 for piece in fact.pieces[:1]) or len(crowded) > _MOST_CROWDED:
        return None
    partners_of = {
        mine: {square for piece in fact.possible_pieces(fact.pieces_at[mine], view.known) for square in piece} - {mine}
        for mine in crowded
    }
    for size in range(2, _MOST_RIVALS + 1):
        for mines in combinations(crowded, size):
            partners = set().union(*(partners_of[mine] for mine in mines))
            if 0 < len(partners) < size and partners.isdisjoint(mines):
                return TooFewPartners(
                    subject=view.subject(fact), mines=view.names(mines), partners=view.names(partners)
                )
    return None


def mines_to_name(fact: Fact, view: View) -> Names:
    """A fact's known mines other than its own centre, if they are few."""
    mines = view.known_mines(fact) - {fact.origin.centre}
    return view.names(mines) if len(mines) <= _NAMED_MINES else ()


def weighing_of(count: Count, view: View) -> Weighing:
    """A weighted count as a claim: the sums that it allows, and the weights of its known mines and unknown squares."""
    weights = dict(zip(count.squares, count.weights or [1] * len(count.squares), strict=True))
    squares = sorted(view.position.squares_at(weights))
    return Weighing(
        allowed=count.totals,
        mines=tuple((square.name, weights[square]) for square in squares if view.known.get(square)),
        room=tuple((square.name, weights[square]) for square in squares if square not in view.known),
    )


def _claim_of(fact: Fact, view: View) -> Term | None:
    """The expression that a fact was compiled from, whether by a clue or by a rule; None if it has none."""
    clue = view.clue_of(fact)
    return clue.claim if clue and fact.origin.given is None else fact.origin.claim


def _of_count(count: Count, view: View) -> Failure | None:
    """Why a count cannot hold: it has too many mines, too few or a wrong sum. None if it allows no number at all."""
    if not count.totals:
        return _indivisible(count, view) if count.origin.from_total else None
    if count.weights:
        return WrongSum(subject=view.subject(count), weighing=weighing_of(count, view))
    if not view.allowed(count):
        return None
    room, _ = count.remainder(view.known)
    mines = view.names(view.known_mines(count))
    return WrongCount(subject=view.subject(count), allowed=view.allowed(count), mines=mines, room=view.names(room))


def _indivisible(count: Count, view: View) -> Indivisible:
    """The claim that the mines, or the safe squares, cannot be shared equally among a rule's pieces or lines."""
    origin = count.origin
    geometry = view.position.geometry
    assert origin.rule is not None
    members = view.position.total or 0
    if origin.rule.spec.centre == "safe":
        members = len(geometry.squares) - members
    if origin.piece:
        divisor = origin.piece
    else:
        direction = origin.lines[0].split()[0]
        divisor = len(geometry.grid("a share").lines(direction))
    return Indivisible(subject=view.subject(count), count=members, divisor=divisor)


def _crossing(fact: NoCrossing, view: View) -> Crossing:
    """The claim that a 2x2 block has mines on one diagonal and safe squares on the other, which two rules forbid."""
    assert fact.origin.rule is not None and fact.origin.with_rule is not None
    return Crossing(
        subject=view.whole_rule(fact.origin.rule),
        walls=view.whole_rule(fact.origin.with_rule),
        mines=view.names(square for square in fact.scope if view.known[square]),
        safe=view.names(square for square in fact.scope if not view.known[square]),
    )


def _group_in(claim: Term | None, view: View) -> tuple[Group, tuple[int, ...]] | None:
    """The group whose size a claim is about, with the sizes that it allows; None if it is about anything else."""
    if claim is None:
        return None
    match list(set(measures_in(claim))):
        case [Group() as group] if sizes := values_allowed(claim, range(view.position.geometry.size + 1)):
            return group, tuple(sizes)
    return None


def _wrong_size(fact: Fact, claim: Term, view: View) -> WrongGroup | None:
    """The claim that a group is too large already, or has too little room to grow; None if neither is so."""
    found = _group_in(claim, view)
    if found is None:
        return None
    group, sizes = found
    sure = _members(group, view, with_unknown=False)
    possible = _members(group, view, with_unknown=True)
    if len(sure) > max(sizes):
        return WrongGroup(subject=view.subject(fact), sizes=sizes, has=view.names(sure))
    if len(possible) < min(sizes) or sure == possible:
        return WrongGroup(subject=view.subject(fact), sizes=sizes, could_have=view.names(possible))
    return None


def _members(group: Group, view: View, with_unknown: bool) -> set[int]:
    """The squares that are in a group for certain, or `with_unknown`, all that may be."""

    def is_member(square: int) -> bool:
        states = view.states(square)
        return group.of_mines in states and (with_unknown or len(states) == 1)

    return spread(filter(is_member, squares_in(group)), view.position.geometry.links(group.by), is_member)


def failure_if(fact: Fact, view: View, square: int, is_mine: bool) -> Failure | None:
    """The precise way in which a fact would fail if `square` were a mine, or safe; None if there is no such way.

    A group that is full already is reported without the extra square, so that all its neighbours get the same failure.
    """
    failure = precise_failure(fact, view.knowing({square: is_mine}))
    if isinstance(failure, WrongGroup) and failure.has and (found := _group_in(_claim_of(fact, view), view)):
        group, _ = found
        before = _members(group, view, with_unknown=False)
        if len(before) == max(failure.sizes) > 0:
            return failure.model_copy(update={"has": view.names(before)})
    return failure


def _wrong_sight(fact: Fact, view: View) -> WrongSight | None:
    """For a clue that counts the squares in its sight, the claim of how far it could still see each way.

    None for any other fact, and if two lines of sight meet, as they can on a torus.
    """
    clue = view.clue_of(fact)
    if not (clue and clue.on_square and clue.kind.read == "sight" and not clue.kind.has_expressions):
        return None
    rays = clue.reader.rays(clue.place)
    if len({square for ray in rays for square in ray}) < sum(map(len, rays)):
        return None
    views = []
    for ray in rays:
        states = [view.states(square) for square in ray]
        furthest = states.index((True,)) if (True,) in states else len(ray)
        # The sight ends at the edge, or at any square up to the first known mine that may be a mine.
        lengths = tuple(length for length in range(furthest + 1) if length == len(ray) or True in states[length])
        if lengths != (0,):
            views.append((view.position.square(ray[0]).name, lengths))
    return WrongSight(subject=view.subject(fact), views=tuple(views))


def _wrong_views(fact: Fact, claim: Term, view: View) -> WrongViews | None:
    """For a clue whose value is worked out from a few `sight(...)`s, the claim of what each could still be."""
    clue = view.clue_of(fact)
    sights = list(dict.fromkeys(measures_in(claim)))
    if not (clue and clue.on_square and 0 < len(sights) <= _MOST_PARTS):
        return None
    if clue.kind.read == "sight" or not all(isinstance(sight, Sight) for sight in sights):
        return None
    states = {square: view.states(square) for square in squares_in(claim)}
    known = {square: each[0] for square, each in states.items() if len(each) == 1}
    lengths = tuple(tuple(sorted(sight.possible(known) or ())) for sight in sights)
    return WrongViews(subject=view.subject(fact), lengths=lengths) if all(lengths) else None


def _wrong_parts(fact: Fact, claim: Term, view: View) -> WrongParts | None:
    """For an expression that compares the mines in separate sets, the claim of what those sets could still hold.

    None for any other expression, and if there would be too many sets to name.
    """
    measures = list(dict.fromkeys(measures_in(claim)))
    are_counts = all(isinstance(each, Sum) and set(each.weights) <= {1, -1} for each in measures)
    if not are_counts:
        return None
    sides = (frozenset(squares) for each in measures for squares in _by_sign(each))
    sets = [squares for squares in dict.fromkeys(sides) if squares]
    if any(first & second for first, second in combinations(sets, 2)):
        return None
    bounds = [_bound_on(squares, view) for squares in _sets_that_matter(fact, sets, view)]
    limiting = tuple(bound for bound in bounds if len(bound.counts) <= len(bound.squares))
    if not 0 < len(limiting) <= _MOST_PARTS:
        return None
    return WrongParts(subject=view.subject(fact), sets=limiting)


def _by_sign(measure: Measure) -> Iterator[list[int]]:
    """The squares that a sum adds, and those that it takes away."""
    assert isinstance(measure, Sum)
    for sign in (1, -1):
        yield [square for square, weight in measure.by_square().items() if weight == sign]


def _sets_that_matter(fact: Fact, sets: list[frozenset[int]], view: View) -> Iterator[frozenset[int]]:
    """Yields the sets that a failure depends on: a set is left out if the fact fails with its squares unknown."""
    known = {square: view.known[square] for square in fact.scope if square in view.known}
    for squares in sets:
        covered = squares - view.position.uncovered - {fact.origin.centre}
        forgotten = {square: mine for square, mine in known.items() if square not in covered}
        if len(sets) > _ALWAYS_NAMED_PARTS and covered and fact.forced(forgotten) is None:
            known = forgotten
        else:
            yield squares


def _bound_on(squares: frozenset[int], view: View) -> Bound:
    """The numbers of mines that these squares could hold, given only which of them are known."""
    least = sum(view.states(square) == (True,) for square in squares)
    most = sum(True in view.states(square) for square in squares)
    return Bound(squares=view.names(squares), counts=tuple(range(least, most + 1)))


def _wrong_value(fact: Fact, view: View) -> WrongValue | None:
    """The claim that lists what a clue could still show; None if the fact is no clue, or the list would be long."""
    clue = view.clue_of(fact)
    if clue is None or clue.kind.holds or clue.kind.fits or view.position.options:
        return None
    states = {square: view.states(square) for square in clue.reader.depends_on(clue.place)}
    if sum(len(each) > 1 for each in states.values()) > _TRIED_SQUARES:
        return None
    values: set[str] = set()
    for filling in product(*states.values()):
        mines = {square for square, is_mine in zip(states, filling, strict=True) if is_mine}
        values.update(map(parts_text, clue.may_show(mines)))
        if len(values) > _LISTED_VALUES:
            return None
    in_order = sorted(values, key=lambda text: (len(text), text))
    return WrongValue(subject=view.subject(fact), values=tuple(in_order)) if values else None

"""How one clue, one rule or the total fails, in that subject's own terms."""

from collections.abc import Sequence

from cogsweeper.board.geometry import Grid
from cogsweeper.board.measures import Sight
from cogsweeper.board.terms import measures_in
from cogsweeper.sentences.phrases import Phrases, clauses_of
from cogsweeper.trace.claims.claim import Settled
from cogsweeper.trace.claims.failures import (
    Crossing,
    CutOff,
    Indivisible,
    Ring,
    RunMeasure,
    TooFewPartners,
    Unmet,
    WrongCount,
    WrongGroup,
    WrongParts,
    WrongRuns,
    WrongSight,
    WrongValue,
    WrongViews,
)
from cogsweeper.trace.claims.subjects import TheClue, TheRule, TheTotal

_DIRECTIONS = {(0, -1): "up", (0, 1): "down", (-1, 0): "left", (1, 0): "right"}


@clauses_of.register
def _wrong_count(claim: WrongCount, phrases: Phrases) -> list[str]:
    """Says that a count has too many mines, or too little room for those that it still needs."""
    if isinstance(claim.subject, TheTotal):
        return [_wrong_total(claim, claim.subject, phrases)]
    found = len(claim.mines)
    most = claim.allowed[-1]
    around = phrases.around(claim.subject)
    gaps = {
        "subject": phrases.subject(claim.subject, claim.allowed),
        "mines": phrases.names(claim.mines),
        "around": around,
        "count": phrases.mines(found),
    }
    if found > most:
        limit = phrases.say("amount.most", count=phrases.mines(most)) if most else phrases.mines(0)
        if not around:
            return [phrases.say("fails.too_many", **gaps)]
        return [phrases.say("fails.over_the_limit", most=limit, **gaps | {"mines": phrases.mines_at(claim.mines)})]
    higher = min(total for total in claim.allowed if total > found)
    room = phrases.say("room.only" if claim.room else "room.no_square", squares=phrases.names(claim.room))
    if found > claim.allowed[0]:
        return [phrases.say("fails.short_of", higher=phrases.words.spelled(higher), room=room, **gaps)]
    missing = higher - found
    need = phrases.say("amount.more", count=phrases.words.spelled(missing)) if found else phrases.mines(missing)
    return [phrases.say("fails.too_few", need=need + around, room=room, **gaps)]


def _wrong_total(claim: WrongCount, total: TheTotal, phrases: Phrases) -> str:
    """Says that more mines are known than the total allows, or that those left have too few squares."""
    left = total.counter + len(total.unproven_flags) - len(claim.mines)
    if left < 0:
        count = phrases.words.counted(total.mines - left, "mine")
        return phrases.say("fails.total_exceeded", count=count, total=total.mines)
    key = "fails.total_no_room" if claim.room else "fails.total_nowhere"
    return phrases.say(key, left=phrases.mines_left(total, claim.mines, left), squares=phrases.squares(len(claim.room)))


@clauses_of.register
def _wrong_runs(claim: WrongRuns, phrases: Phrases) -> list[str]:
    """Says which measure of a clue's runs of mines would be too large or too small."""
    subject = phrases.subject(claim.subject)
    if claim.given == ("count", 1) and claim.mines and claim.nearest > claim.wanted:
        length = phrases.words.spelled(claim.nearest)
        return [phrases.say("runs.one_too_long", subject=subject, mines=phrases.names(claim.mines), length=length)]
    if (claim.measure, claim.nearest, claim.given) == ("count", 0, None):
        return [phrases.say("runs.none", subject=subject)]
    side = "over" if claim.nearest > claim.wanted else "under"
    fault = phrases.say(
        f"runs.{claim.measure}_{side}", subject=subject, count=_measured(claim.measure, claim.wanted, phrases)
    )
    if claim.given is None:
        return [_with_what_is_left(fault, claim, phrases)]
    measure, value = claim.given
    return [phrases.say(f"runs.given.{measure}", fault=fault, count=_measured(measure, value, phrases))]


def _with_what_is_left(fault: str, claim: WrongRuns, phrases: Phrases) -> str:
    """Adds the squares that the runs can still use, if the claim gives them."""
    if claim.room is None:
        return fault
    if not claim.mines:
        return phrases.say("runs.with_room", fault=fault, room=phrases.names(claim.room))
    key = "runs.with_mines_and_room" if claim.room else "runs.with_mines"
    return phrases.say(key, fault=fault, mines=phrases.mines_at(claim.mines), room=phrases.names(claim.room))


def _measured(measure: RunMeasure, value: int, phrases: Phrases) -> str:
    """A measure's value in words: `two runs`, `two mines`, or for a length just `two`."""
    if measure == "count":
        return phrases.words.counted(value, "run", spell=True)
    return phrases.mines(value) if measure == "mines" else phrases.words.spelled(value)


@clauses_of.register
def _wrong_sight(claim: WrongSight, phrases: Phrases) -> list[str]:
    """Says how many squares a clue could still see, and how far in each direction."""
    assert isinstance(claim.subject, TheClue)
    seen = {1}
    for _, lengths in claim.views:
        seen = {count + length for count in seen for length in lengths}
    shows = phrases.clue(claim.subject).number
    views = claim.views
    key = "sight.exactly"
    values = phrases.either(seen)
    if shows is not None and len(seen) > 1 and not min(seen) < shows < max(seen):
        # Its number lies beyond one end of what it could see, so only that end is worth giving.
        sees_too_many = min(seen) >= shows
        key = "sight.least" if sees_too_many else "sight.most"
        end = 0 if sees_too_many else -1
        values = str(sorted(seen)[end])
        views = tuple((first, (lengths[end],)) for first, lengths in views if lengths[end])
    ways = [phrases.say("sight.itself"), *(_view(claim.subject, first, lengths, phrases) for first, lengths in views)]
    has_commas = any(len(lengths) > 2 for _, lengths in views)
    listed = phrases.words.clauses(ways) if has_commas else phrases.say("list.comma").join(ways)
    return [phrases.say(key, subject=phrases.subject(claim.subject), values=values, ways=listed)]


def _view(clue: TheClue, first: str, lengths: Sequence[int], phrases: Phrases) -> str:
    """How far a clue may see along the line that starts at the square `first`: `2 left`, or `1 or 3 up`."""
    return phrases.say("sight.view", lengths=phrases.either(lengths), direction=_direction(clue, first, phrases))


def _direction(clue: TheClue, first: str, phrases: Phrases) -> str:
    """The way that a clue looks along the line which starts at the square `first`: `left`, or `towards B2`."""
    grid = phrases.geometry
    assert isinstance(grid, Grid)
    x, y = grid.xy(grid.find(clue.place))
    directions = (name for (dx, dy), name in _DIRECTIONS.items() if grid.at(x + dx, y + dy) == grid.find(first))
    return phrases.say(f"sight.{next(directions, 'towards')}", square=first)


@clauses_of.register
def _wrong_group(claim: WrongGroup, phrases: Phrases) -> list[str]:
    """Says that a group is too large, is full, or cannot grow to a size that its clue or rule allows."""
    whose = "group.of_rule" if isinstance(claim.subject, TheRule) else "group.of_clue"
    group = phrases.say(whose, subject=phrases.subject(claim.subject))
    squares = claim.has or claim.could_have
    if squares is None:
        return [phrases.say("group.between", group=group, sizes=phrases.either(claim.sizes))]
    if claim.has:
        key = "group.large" if len(claim.has) > max(claim.sizes) else "group.full"
    else:
        key = "group.small" if squares else "group.empty"
    count = phrases.words.counted(len(squares), "square")
    return [phrases.say(key, group=group, count=count, squares=phrases.names(squares))]


@clauses_of.register
def _wrong_parts(claim: WrongParts, phrases: Phrases) -> list[str]:
    """Says what each of the sets that a clue or rule compares could still hold."""
    subject = claim.subject
    centre = subject.place if isinstance(subject, TheClue) else getattr(subject, "square", None)
    is_a_square = centre is not None and phrases.position.geometry.find_place(centre) < phrases.geometry.size
    parts = []
    for part in claim.sets:
        if centre is not None and is_a_square:
            where = phrases.where_round(centre, part.squares)
        else:
            where = phrases.inside(part.squares)
        parts.append(phrases.say("parts.one_set", amount=phrases.amount(part.counts, len(part.squares)), where=where))
    return [phrases.say("parts.wrong", subject=phrases.subject(subject), parts=phrases.words.joined(parts))]


@clauses_of.register
def _wrong_value(claim: WrongValue, phrases: Phrases) -> list[str]:
    """Says which values a clue could still show."""
    values = [f"({value})" if "," in value else value for value in claim.values]
    subject = phrases.subject(claim.subject)
    return [phrases.say("fails.shown", subject=subject, values=phrases.words.listed(values, "or"))]


@clauses_of.register
def _unmet(claim: Unmet, phrases: Phrases) -> list[str]:
    """Says that a clue or rule cannot be met, naming any known mines that have a part in that."""
    subject = phrases.subject(claim.subject)
    blockers = phrases.conclusion(Settled(safe=claim.safe, mines=claim.mines))
    if not isinstance(claim.subject, TheRule):
        return [phrases.say("fails.other_since" if blockers else "fails.other", subject=subject, blockers=blockers)]
    spec = phrases.spec_of(claim.subject)
    square = claim.subject.square
    if spec.tile:
        mines = claim.mines if square is None else (square,)
        key = "fails.crowded" if len(mines) > 1 else "fails.piece"
        return [phrases.say(key, mines=phrases.names(mines), mine=phrases.names(mines))]
    if spec.groups and square:
        return [phrases.say("fails.shape", subject=subject)]
    if claim.safe:
        return [phrases.say("fails.rule_since", subject=subject, blockers=blockers)]
    key = "fails.rule_with" if claim.mines else "fails.rule"
    return [phrases.say(key, subject=subject, mines=phrases.the_mines_at(claim.mines))]


@clauses_of.register
def _too_few_partners(claim: TooFewPartners, phrases: Phrases) -> list[str]:
    return [phrases.say("fails.partners", mines=phrases.names(claim.mines), partners=phrases.names(claim.partners))]


@clauses_of.register
def _wrong_views(claim: WrongViews, phrases: Phrases) -> list[str]:
    """Says how far a clue could still see along each set of its lines of sight."""
    subject = claim.subject
    assert isinstance(subject, TheClue)
    clue = phrases.clue(subject)
    if subject.given:
        option = phrases.geometry.index_of(subject.given.squares[0])
        said = clue.reader.claims.claim_given(clue.place, clue.shows, option, bool(subject.given.chosen))
    else:
        said = clue.claim
    views = []
    for sight, lengths in zip(dict.fromkeys(measures_in(said)), claim.lengths, strict=True):
        assert isinstance(sight, Sight)
        firsts = [phrases.geometry.name(ray[0]) for ray in sight.rays() if ray[0] is not None]
        if firsts:
            directions = phrases.words.listed(_direction(subject, first, phrases) for first in firsts)
            views.append(phrases.say("sight.view", lengths=phrases.either(lengths), direction=directions))
    return [phrases.say("sight.views", subject=phrases.subject(subject), views=phrases.words.joined(views))]


@clauses_of.register
def _indivisible(claim: Indivisible, phrases: Phrases) -> list[str]:
    """Says that the mines, or the safe squares, cannot be shared equally among a rule's lines or pieces."""
    rule = claim.subject
    assert isinstance(rule, TheRule)
    groups = phrases.spec_of(rule).groups
    members = phrases.words.counted(claim.count, "safe_square" if groups and groups.what == "safe" else "mine")
    if rule.lines:
        return [phrases.say("fails.share", total=members, subject=phrases.subject(rule))]
    return [phrases.say("fails.indivisible", total=members, subject=phrases.say("pieces", size=claim.divisor))]


@clauses_of.register
def _cut_off(claim: CutOff, phrases: Phrases) -> list[str]:
    assert isinstance(claim.subject, TheRule)
    start = end_of_path(claim.subject, claim.start, phrases)
    goal = end_of_path(claim.subject, claim.goal, phrases)
    return [phrases.say("fails.apart", start=start, goal=goal)]


def end_of_path(rule: TheRule, square: str | None, phrases: Phrases) -> str:
    """`the mine at A1`, `the safe square A1`, or for None, `the edge`."""
    if square is None:
        return phrases.say("connect.edge")
    return phrases.say("connect.mine" if joins_mines(rule, phrases) else "connect.safe", square=square)


def joins_mines(rule: TheRule, phrases: Phrases) -> bool:
    """Whether a rule of connection is about the mines, and not the safe squares."""
    connect = phrases.spec_of(rule).connect
    assert connect is not None
    return connect.what == "mines"


@clauses_of.register
def _ring(claim: Ring, phrases: Phrases) -> list[str]:
    return [phrases.say("fails.ring", squares=phrases.names(claim.squares))]


@clauses_of.register
def _crossing(claim: Crossing, phrases: Phrases) -> list[str]:
    """Says that two diagonal pairs in a 2x2 block would wall each other off."""
    walls = phrases.spec_of(claim.walls).connect
    assert walls is not None
    key = "fails.crossing_of_mines" if walls.what == "mines" else "fails.crossing_of_safe"
    joined = phrases.say("connect.both_reach_edge" if walls.to else "connect.joined_elsewhere")
    return [phrases.say(key, mines=phrases.names(claim.mines), safe=phrases.names(claim.safe), joined=joined)]

"""One fact's part in a proof: what it settles and why, or how it fails."""

from collections.abc import Iterable
from itertools import product

from cogsweeper.board.geometry import Grid
from cogsweeper.english import counted, listed, spelled
from cogsweeper.facts.cases import Cases
from cogsweeper.facts.connect import Connect
from cogsweeper.facts.count import Count
from cogsweeper.facts.crossing import NoCrossing
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.facts.tile import Tile
from cogsweeper.proof.arguments.tallies import Total
from cogsweeper.proof.wording.connections import crossing_line, failed_connection, failed_crossing, joining_lines
from cogsweeper.proof.wording.lines import Statement, claims_of
from cogsweeper.proof.wording.phrases import BRIEF, Phrases, mines_spelled
from cogsweeper.proof.wording.readings import either, failed_reading, opposite, reading_lines

_LISTED_SUMS = 3


def settling(phrases: Phrases, fact: Fact, known: Known, settled: Known) -> list[Statement]:
    conclusion = phrases.conclusion(settled)
    if isinstance(fact, Connect):
        return joining_lines(phrases, fact, known, settled)
    if isinstance(fact, NoCrossing):
        return [crossing_line(phrases, fact, known, settled)]
    if isinstance(fact, Total):
        key = "total.full" if any(settled.values()) else "total.none_left"
        text = phrases.say(key, conclusion=conclusion)
    elif isinstance(fact, Count) and fact.weights:
        return _weighted(phrases, fact, known, settled)
    elif isinstance(fact, Count):
        text = _counted(phrases, fact, known, settled)
    elif isinstance(fact, Cases) and _is_a_piece(fact):
        assert fact.trigger is not None
        ways = ", or through ".join(phrases.names(fact.members(mines)) for mines, _ in fact.live_cases(known))
        key = "piece.none" if fact.trigger in settled else "piece.ways"
        text = phrases.say(key, mine=phrases.name(fact.trigger), ways=ways, conclusion=conclusion)
    else:
        return reading_lines(phrases, fact, known, settled)
    return [Statement(text, [fact], claims_of(settled))]


def failing(phrases: Phrases, fact: Fact, known: Known) -> str:
    if isinstance(fact, Total):
        return _failed_total(phrases, fact, known)
    if isinstance(fact, Count):
        return _failed_count(phrases, fact, known)
    if isinstance(fact, NoCrossing):
        return failed_crossing(phrases, fact, known)
    if isinstance(fact, Cases) and _is_a_piece(fact):
        assert fact.trigger is not None
        return phrases.say("fails.piece", mine=phrases.name(fact.trigger))
    if isinstance(fact, Tile):
        mines = fact.crowded(known)
        key = "fails.crowded" if len(mines) > 1 else "fails.piece"
        return phrases.say(key, mines=phrases.names(mines), mine=phrases.names(mines))
    if isinstance(fact, Connect):
        return failed_connection(phrases, fact, known)
    return failed_reading(phrases, fact, known)


def _is_a_piece(fact: Cases) -> bool:
    return bool(fact.origin.rule and fact.origin.rule.spec.tile)


def _counted(phrases: Phrases, fact: Count, known: Known, settled: Known) -> str:
    unknown, needs = fact.remainder(known)
    mines, subject = phrases.known_mines(fact, known), phrases.subject(fact)
    is_supposing = known is not phrases.known
    if not fact.applies(known):
        subject = "a" + subject.removeprefix("the")
        too_few = len(mines) + len(unknown) < min(fact.totals, default=0)
        key = "crowded" if len(mines) > max(fact.totals, default=0) else "lonely" if too_few else "unfit"
    elif any(settled.values()):
        key = "rest" if is_supposing else "full"
    else:
        key = "clear" if not mines else "met" if fact.origin.clue is not None else "satisfied"
    around = _around(phrases, fact)
    if key in ("crowded", "lonely", "unfit", "clear") and around:
        key += "_at"
    elif key in ("rest", "met", "satisfied") and phrases.brevity >= BRIEF:
        key = "rest_briefly" if key == "rest" else "met_briefly" if key == "met" else "satisfied_briefly"
    return phrases.say(
        f"count.{key}",
        subject=subject,
        around=around,
        least=mines_spelled(min(fact.totals, default=0)),
        mines=phrases.names(mines) if is_supposing or key.startswith("crowded") else phrases.mines_at(mines),
        need=_more(phrases, needs[0] if needs else 0, bool(mines)) + around,
        rest=phrases.some_mines(unknown),
        squares=phrases.names(unknown) if key == "rest" else counted(len(unknown), "square", spell=True),
        conclusion=phrases.conclusion(settled),
    )


def _around(phrases: Phrases, fact: Count) -> str:
    """Where a rule about one square looks, with a leading space. Squares that no plain word fits are named."""
    if not (fact.trigger and fact.origin.rule):
        return ""
    geometry, centre = phrases.position.geometry, fact.trigger[0]
    if isinstance(geometry, Grid) and geometry.over == "hex":
        keys = {"hex": "around"}
    elif isinstance(geometry, Grid) and not geometry.outlines:
        sides = "around.piece" if fact.origin.rule.spec.tile else "around.sides"
        keys = {"king": "around", "sides": sides, "corners": "around.corners"}
    else:
        keys = {"king": "around"}
    fitting = (key for shape, key in keys.items() if set(geometry.around(centre, shape)) == set(fact.squares))
    return " " + phrases.say(next(fitting, "around.named"), squares=phrases.names(fact.squares))


def _more(phrases: Phrases, need: int, has_some: bool) -> str:
    return phrases.say("amount.more", count=spelled(need)) if has_some else mines_spelled(need)


def _failed_count(phrases: Phrases, fact: Count, known: Known) -> str:
    subject, around = phrases.subject(fact), _around(phrases, fact)
    if not fact.totals and fact.origin.from_total:
        key = "fails.share" if fact.squares else "fails.indivisible"
        return phrases.say(key, subject=subject, total=counted(phrases.position.total or 0, "mine"))
    if not fact.totals:
        return phrases.say("fails.other", subject=subject)
    if level := _level(phrases, fact):
        return phrases.say("weights.level_fails", level=level, mines=phrases.mines_at(phrases.known_mines(fact, known)))
    if fact.weights or max(fact.totals) < 0:
        return phrases.say("fails.sum", subject=subject, totals=either(fact.totals), values=_sums(fact, known))
    mines, unknown = phrases.known_mines(fact, known), fact.remainder(known)[0]
    if len(mines) > max(fact.totals):
        key = "fails.over_the_limit" if around else "fails.too_many"
        most = mines_spelled(max(fact.totals))
        most = phrases.say("amount.most", count=most) if max(fact.totals) else most
        return phrases.say(key, most=most, subject=subject, around=around, mines=phrases.names(mines))
    if not unknown and len(mines) > min(fact.totals) >= 0:
        return phrases.say("fails.between", subject=subject, count=mines_spelled(len(mines)))
    need = min(total for total in fact.totals if total > len(mines)) - len(mines)
    room = phrases.say("room.only" if unknown else "room.none", squares=phrases.names(unknown))
    return phrases.say("fails.too_few", subject=subject, need=_more(phrases, need, bool(mines)) + around, room=room)


def _failed_total(phrases: Phrases, fact: Total, known: Known) -> str:
    left, unknown = fact.left(known), fact.remainder(known)[0]
    if left < 0:
        total = phrases.position.total or 0
        return phrases.say("fails.total_exceeded", count=counted(total - left, "mine"), total=total)
    key = "fails.total_no_room" if unknown else "fails.total_nowhere"
    return phrases.say(key, left=phrases.left(left), squares=counted(len(unknown), "square"))


def _sums(fact: Count, known: Known) -> str:
    sums = {0}
    for square, weight in zip(fact.squares, fact.weights or (1,) * len(fact.squares), strict=True):
        sums = {total + weight * mine for total in sums for mine in (0, 1) if known.get(square, mine) == mine}
    return either(sums)


def _level(phrases: Phrases, fact: Count) -> str | None:
    """A sum of ones and minus ones that must come to nothing is two sets that hold the same."""
    if fact.totals != (0,) or set(fact.weights or ()) != {1, -1}:
        return None
    weights = dict(zip(fact.squares, fact.weights or (), strict=True))
    first, second = (phrases.names(s for s in weights if weights[s] == sign) for sign in (1, -1))
    return phrases.say("weights.level", subject=phrases.subject(fact), first=first, second=second)


def _weighted(phrases: Phrases, fact: Count, known: Known, settled: Known) -> list[Statement]:
    if not fact.applies(known):
        return reading_lines(phrases, fact, known, settled)
    if level := _level(phrases, fact):
        mines = phrases.known_mines(fact, known)
        gaps = {"level": level, "mines": phrases.mines_at(mines), "conclusion": phrases.conclusion(settled)}
        return [
            Statement(
                phrases.say("weights.level_with" if mines else "weights.level_so", **gaps), [fact], claims_of(settled)
            )
        ]
    weights = dict(zip(fact.squares, fact.weights or (), strict=True))
    alike: dict[int, list[int]] = {}
    for square in sorted(weights.keys() - known.keys(), key=lambda square: (abs(weights[square]), -weights[square])):
        alike.setdefault(weights[square], []).append(square)
    parts = [phrases.say("weights.each", squares=phrases.names(each, "or"), weight=w) for w, each in alike.items()]
    mines = phrases.known_mines(fact, known)
    found = sum(weights[mine] for mine in mines)
    intro = phrases.say(
        "weights.more" if mines else "weights.intro",
        subject=phrases.subject(fact),
        mines=phrases.mines_at(mines),
        found=found,
        totals=either(total - found for total in fact.totals),
        weights=listed(parts),
    )
    lines = [Statement(intro, [fact])]
    ways = _ways_to_add_up(alike, [total - found for total in fact.totals])
    if ways:
        text = phrases.say("weights.ways", ways=" or ".join(ways), conclusion=phrases.conclusion(settled))
        return [*lines, Statement(text, [fact], claims_of(settled))]
    for squares in alike.values():
        if decided := {square: settled[square] for square in squares if square in settled}:
            square, mine = next(iter(decided.items()))
            text = phrases.say(
                "other_way.sum",
                assumption=opposite(phrases, decided, mine),
                values=_sums(
                    Count(fact.origin, tuple(weights), (), fact.weights),
                    {**known, **dict.fromkeys(mines, False), square: not mine},
                ),
                conclusion=phrases.conclusion(decided),
            )
            lines.append(Statement(text, [fact], claims_of(decided)))
    return lines


def _ways_to_add_up(alike: dict[int, list[int]], totals: Iterable[int]) -> list[str]:
    """Each sum written out, as `1 + 2 + 2`; nothing if there are too many to read."""
    if len(alike) > _LISTED_SUMS:
        return []
    ways = []
    for times in product(*(range(len(squares) + 1) for squares in alike.values())):
        parts = [weight for weight, count in zip(alike, times, strict=True) for _ in range(count)]
        if sum(parts) in totals:
            ways.append(" + ".join(map(str, parts)).replace("+ -", "- ") or "0")
    return ways if len(ways) <= _LISTED_SUMS else []

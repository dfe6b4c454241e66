"""One fact's part in a proof, as a clause: what it settles and why, or how it fails."""

from collections.abc import Iterable
from itertools import product

from cogsweeper.board.cells import Clue, cell_text
from cogsweeper.board.reading import ClueReader
from cogsweeper.english import counted, listed, spelled
from cogsweeper.facts.cases import Cases
from cogsweeper.facts.connect import Connect, Reason
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.facts.tile import Tile
from cogsweeper.proof.balance import Balance
from cogsweeper.proof.wording.phrases import Phrases

_LISTED_WAYS = 4
_LISTED_VALUES = 6


def settling(phrases: Phrases, fact: Fact, known: Known, settled: Known) -> str:
    clause = None
    if isinstance(fact, Count):
        clause = (_weighted if fact.weights else _counted)(phrases, fact, known, settled)
    elif isinstance(fact, Cases):
        clause = (_read if fact.trigger is None else _piece)(phrases, fact, known, settled)
    elif isinstance(fact, Connect):
        alike: dict[Reason, list[int]] = {}
        for reason in fact.reasons(known):
            alike.setdefault(reason._replace(squares=()), []).extend(s for s in reason.squares if s in settled)
        reasons = [reason._replace(squares=tuple(squares)) for reason, squares in alike.items() if squares]
        clause = "; ".join(_joining(phrases, fact, reason, settled) for reason in reasons)
    elif isinstance(fact, Balance):
        key = "total.full" if any(settled.values()) else "total.none_left"
        clause = phrases.phrase(key, conclusion=phrases.conclusion(settled))
    return clause or phrases.phrase("forces", subject=phrases.subject(fact), conclusion=phrases.conclusion(settled))


def failing(phrases: Phrases, fact: Fact, known: Known) -> str:
    clause = None
    if isinstance(fact, Count):
        clause = _failed_count(phrases, fact, known)
    elif isinstance(fact, Cases) and fact.trigger is not None:
        clause = phrases.phrase("fails.piece", mine=phrases.name(fact.trigger))
    elif isinstance(fact, Cases) and (values := _readings(phrases, fact, known)):
        clause = phrases.phrase("fails.shown", subject=phrases.subject(fact), values=values)
    elif isinstance(fact, Tile):
        mines = fact.crowded(known)
        key = "fails.crowded" if len(mines) > 1 else "fails.piece"
        clause = phrases.phrase(key, mines=phrases.names(mines), mine=phrases.names(mines))
    elif isinstance(fact, Connect):
        clause = _failed_connection(phrases, fact, known)
    elif isinstance(fact, Balance):
        clause = _failed_balance(phrases, fact, known)
    return clause or phrases.phrase("fails.other", subject=phrases.subject(fact))


def _counted(phrases: Phrases, fact: Count, known: Known, settled: Known) -> str:
    unknown, needs = fact.remainder(known)
    mines = phrases.known_mines(fact, known)
    subject = phrases.subject(fact)
    if not fact.applies(known):
        subject = "a" + subject.removeprefix("the")
        too_few = len(mines) + len(unknown) < min(fact.totals)
        key = "crowded" if len(mines) > max(fact.totals) else "lonely" if too_few else "unfit"
    elif any(settled.values()):
        key = "full"
    else:
        key = "clear" if not mines else "met" if fact.origin.clue is not None else "satisfied"
    return phrases.phrase(
        f"count.{key}",
        subject=subject,
        mines=phrases.names(mines) if key == "crowded" else phrases.mines_at(mines),
        need=_more(needs[0] if needs else 0, bool(mines)) + _around(fact),
        squares=counted(len(unknown), "square", spell=True),
        conclusion=phrases.conclusion(settled),
    )


def _around(fact: Count) -> str:
    return " around it" if fact.trigger else ""


def _more(need: int, has_some: bool) -> str:
    return f"{spelled(need)} more" if has_some else counted(need, "mine", spell=True)


def _failed_count(phrases: Phrases, fact: Count, known: Known) -> str:
    subject = phrases.subject(fact)
    if not fact.totals and fact.origin.from_total:
        key = "fails.share" if fact.squares else "fails.indivisible"
        return phrases.phrase(key, subject=subject, total=counted(phrases.position.total or 0, "mine"))
    if fact.weights or not fact.totals or max(fact.totals) < 0:
        return phrases.phrase("fails.sum", subject=subject, totals=_either(fact.totals), values=_sums(fact, known))
    mines, unknown = phrases.known_mines(fact, known), fact.remainder(known)[0]
    if len(mines) > max(fact.totals):
        return phrases.phrase("fails.too_many", subject=subject, around=_around(fact), mines=phrases.names(mines))
    if not unknown and len(mines) > min(fact.totals) >= 0:
        return phrases.phrase("fails.between", subject=subject, count=counted(len(mines), "mine", spell=True))
    need = min(total for total in fact.totals if total > len(mines)) - len(mines)
    room = f"only {phrases.names(unknown)} left" if unknown else "no square left"
    return phrases.phrase("fails.too_few", subject=subject, need=_more(need, bool(mines)) + _around(fact), room=room)


def _either(values: Iterable[Clue]) -> str:
    ordered = sorted(values, key=lambda value: (0, (value,)) if isinstance(value, int) else (1, value))
    numbers = [value for value in ordered if isinstance(value, int)]
    if len(ordered) == len(numbers) > 3 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"something from {numbers[0]} to {numbers[-1]}"
    return listed((cell_text(value) if isinstance(value, int) else f"({cell_text(value)})" for value in ordered), "or")


def _sums(fact: Count, known: Known) -> str:
    sums = {0}
    for square, weight in zip(fact.squares, fact.weights or (1,) * len(fact.squares), strict=True):
        sums = {total + weight * mine for total in sums for mine in (0, 1) if known.get(square, mine) == mine}
    return _either(sums)


def _opposite(phrases: Phrases, squares: list[int], mine: bool) -> str:
    return f"{phrases.names(squares, 'or')} {'safe' if mine else 'a mine'}"


def _weighted(phrases: Phrases, fact: Count, known: Known, settled: Known) -> str:
    weights = dict(zip(fact.squares, fact.weights or (), strict=True))
    parts = []
    if mines := phrases.known_mines(fact, known):
        parts.append(
            f"{phrases.mines_at(mines)} {'gives' if len(mines) == 1 else 'give'} {sum(map(weights.__getitem__, mines))}"
        )
    arguments = []
    for weight in sorted(set(weights.values())):
        if alike := [square for square in weights if weights[square] == weight and square not in known]:
            parts.append(f"a mine at {phrases.names(alike, 'or')} counts {weight}")
        if decided := {square: settled[square] for square in alike if square in settled}:
            square, mine = next(iter(decided.items()))
            arguments.append(
                phrases.phrase(
                    "other_way.sum",
                    assumption=_opposite(phrases, list(decided), mine),
                    values=_sums(fact, {**known, square: not mine}),
                    conclusion=phrases.conclusion(decided),
                )
            )
    intro = phrases.phrase(
        "weights.intro", subject=phrases.subject(fact), totals=_either(fact.totals), weights=listed(parts)
    )
    return ". ".join([intro, *arguments])


def _readings(phrases: Phrases, fact: Fact, known: Known) -> str | None:
    """What a clue that reads runs or sight could still show, if that is short enough to say."""
    position, square = phrases.position, fact.origin.clue
    assert square is not None
    reader = ClueReader(position.geometry, position.rules.clue)

    def states(other: int) -> tuple[bool, ...]:
        cell = position[phrases.name(other)] if other < position.geometry.size else None
        state = known.get(
            other, None if cell is None or cell.status in ("covered", "flagged") else cell.status == "mine"
        )
        return (False, True) if state is None else (state,)

    values: set[Clue]
    if reader.spec.read == "sight":
        rays, counts = reader.rays(square), {1}
        if len({seen for ray in rays for seen in ray}) < sum(map(len, rays)):
            return None
        for ray in rays:
            clear = next((index for index, seen in enumerate(ray) if False not in states(seen)), len(ray))
            lengths = [length for length in range(clear + 1) if length == len(ray) or True in states(ray[length])]
            counts = {count + length for count in counts for length in lengths}
        shown = position.cells[square]
        if isinstance(shown, int) and len(counts) > 1 and not min(counts) < shown < max(counts):
            return f"{min(counts)} or more" if min(counts) >= shown else f"{max(counts)} or less"
        return _either(counts)
    ring = [other for other in reader.ring(square) if other is not None]
    fillings = product(*map(states, ring))
    values = {reader.true_value(square, {s for s, mine in zip(ring, each, strict=True) if mine}) for each in fillings}
    return _either(values) if len(values) <= _LISTED_VALUES else None


def _read(phrases: Phrases, fact: Cases, known: Known, settled: Known) -> str:
    subject, live = phrases.subject(fact), fact.live_cases(known)
    if len(live) <= _LISTED_WAYS and phrases.position.rules.clue.read != "sight":
        more = "more " * bool(phrases.known_mines(fact, known))
        ways = [
            f"with {more}mines at {phrases.names(fact.members(m))}" if m else f"with no {more}mines" for m, _ in live
        ]
        key = "cases.one" if len(live) == 1 else "cases.few"
        return phrases.phrase(key, subject=subject, ways=", or ".join(ways), conclusion=phrases.conclusion(settled))
    alike: dict[tuple[bool, str | None], list[int]] = {}
    for square, mine in settled.items():
        alike.setdefault((mine, _readings(phrases, fact, {**known, square: not mine})), []).append(square)
    return ". ".join(
        phrases.phrase(
            "other_way.shown" if values else "cases.other_way",
            assumption=_opposite(phrases, squares, mine),
            subject=subject,
            values=values,
            conclusion=phrases.are(squares, mine),
        )
        for (mine, values), squares in alike.items()
    )


def _piece(phrases: Phrases, fact: Cases, known: Known, settled: Known) -> str:
    assert fact.trigger is not None
    ways = ", or through ".join(phrases.names(fact.members(mines)) for mines, _ in fact.live_cases(known))
    key = "piece.none" if fact.trigger in settled else "piece.ways"
    return phrases.phrase(key, mine=phrases.name(fact.trigger), ways=ways, conclusion=phrases.conclusion(settled))


def _member(phrases: Phrases, fact: Connect, square: int) -> str:
    return f"the {'mine' if fact.member else 'safe square'} at {phrases.name(square)}"


def _ends(phrases: Phrases, fact: Connect, reason: Reason) -> dict[str, str]:
    if not reason.ends:
        return {"goal": "the edge"}
    goal = "the edge" if fact.edge is not None else _member(phrases, fact, reason.ends[0])
    return {"start": _member(phrases, fact, reason.ends[-1]), "goal": goal}


def _joining(phrases: Phrases, fact: Connect, reason: Reason, settled: Known) -> str:
    squares = [square for square in reason.squares if square in settled]
    return phrases.phrase(
        f"connect.{reason.kind}",
        squares=phrases.names(squares),
        ends=phrases.names(reason.ends),
        others="safe squares" if fact.member else "mines",
        conclusion=phrases.are(squares, fact.member == (reason.kind == "bridge")),
        **_ends(phrases, fact, reason),
    )


def _failed_connection(phrases: Phrases, fact: Connect, known: Known) -> str | None:
    reasons = fact.reasons(known)
    for reason in reasons:
        if not reason.squares:
            return phrases.phrase(
                f"fails.{reason.kind}", squares=phrases.names(reason.ends), **_ends(phrases, fact, reason)
            )
    bridges = {reason.squares: reason for reason in reasons if reason.kind == "bridge"}
    for reason in reasons:
        if reason.kind == "closes_ring" and reason.squares in bridges:
            both = dict.fromkeys(reason.squares, True)
            return ", and yet ".join(_joining(phrases, fact, each, both) for each in (bridges[reason.squares], reason))
    return None


def _failed_balance(phrases: Phrases, fact: Balance, known: Known) -> str | None:
    unknown, left = fact.remainder(known)
    if left < 0:
        total = phrases.position.total or 0
        return phrases.phrase("fails.total_exceeded", count=counted(total - left, "mine"), total=total)
    if left > len(unknown):
        return phrases.phrase("fails.total_no_room", left=phrases.left(left), squares=counted(len(unknown), "square"))
    overdrawn = fact.overdrawn(known)
    if overdrawn is None:
        return None
    mine, packing = overdrawn
    amounts = [each.amount if mine else len(each.squares) - each.amount for each in packing]
    outside = len(unknown) - sum(len(each.squares) for each in packing)
    return phrases.phrase(
        "fails.total_too_small" if mine else "fails.total_too_large",
        left=phrases.left(left),
        holdings="; ".join(
            phrases.holding(
                each.fact, each.squares, ("" if mine or not amount else "at most ") + spelled(amount), known
            )
            for each, amount in zip(packing, amounts, strict=True)
        ),
        others=f"{'is' if outside == 1 else 'are'} {counted(outside, 'other square', spell=True)}",
        count=sum(amounts) + (0 if mine else outside),
    )

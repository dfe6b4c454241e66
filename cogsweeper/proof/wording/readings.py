"""Words for the clues and rules that are no plain count: the ways to meet them, or what they would show otherwise."""

from collections.abc import Iterable
from itertools import product

from cogsweeper.board.cells import Clue, cell_text
from cogsweeper.board.reading import ClueReader
from cogsweeper.board.shapes import offsets_of
from cogsweeper.english import listed
from cogsweeper.facts.cases import Cases
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.proof.wording.lines import Line, claims_of
from cogsweeper.proof.wording.phrases import Phrases

_LISTED_WAYS = 3
_LISTED_VALUES = 6
_DIRECTIONS = {(0, -1): "up", (0, 1): "down", (-1, 0): "left", (1, 0): "right"}


def either(values: Iterable[Clue]) -> str:
    ordered = sorted(values, key=lambda value: (0, (value,)) if isinstance(value, int) else (1, value))
    numbers = [value for value in ordered if isinstance(value, int)]
    if len(ordered) == len(numbers) > 3 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"{numbers[0]} to {numbers[-1]}"
    return listed((cell_text(value) if isinstance(value, int) else f"({cell_text(value)})" for value in ordered), "or")


def opposite(phrases: Phrases, squares: Iterable[int], mine: bool) -> str:
    return phrases.say("other_way.safe" if mine else "other_way.mine", squares=phrases.names(squares, "or"))


def reading_lines(phrases: Phrases, fact: Fact, known: Known, settled: Known) -> list[Line]:
    subject = phrases.subject(fact)
    live = fact.live_cases(known) if isinstance(fact, Cases) else []
    if isinstance(fact, Cases) and 0 < len(live) <= _LISTED_WAYS and phrases.position.rules.clue.read != "sight":
        more = "_more" if phrases.known_mines(fact, known) else ""
        ways = [
            phrases.say(f"cases.{'mines' if mines else 'none'}{more}", squares=phrases.names(fact.members(mines)))
            for mines, _ in live
        ]
        key = "cases.one" if len(live) == 1 else "cases.few"
        text = phrases.say(key, subject=subject, ways=", or ".join(ways), conclusion=phrases.conclusion(settled))
        return [Line(text, [fact], claims_of(settled))]
    alike: dict[tuple[bool, str | None], list[int]] = {}
    for square, mine in settled.items():
        alike.setdefault((mine, _shown(phrases, fact, {**known, square: not mine})), []).append(square)
    lines = []
    for (mine, shown), squares in alike.items():
        gaps = {"assumption": opposite(phrases, squares, mine), "conclusion": phrases.are(squares, mine)}
        text = phrases.say("other_way.reading" if shown else "cases.other_way", subject=subject, shown=shown, **gaps)
        lines.append(Line(text, [fact], claims_of(dict.fromkeys(squares, mine))))
    return lines


def failed_reading(phrases: Phrases, fact: Fact, known: Known) -> str:
    return _shown(phrases, fact, known) or phrases.say("fails.other", subject=phrases.subject(fact))


def _shown(phrases: Phrases, fact: Fact, known: Known) -> str | None:
    """What a clue could still show, as a clause, if that is short enough to say."""
    position, square = phrases.position, fact.origin.clue
    if square is None:
        return None
    reader = ClueReader(position.geometry, position.rules.clue)

    def states(other: int) -> tuple[bool, ...]:
        cell = position[phrases.name(other)] if other < position.geometry.size else None
        state = known.get(
            other, None if cell is None or cell.status in ("covered", "flagged") else cell.status == "mine"
        )
        return (False, True) if state is None else (state,)

    if reader.spec.read == "sight":
        rays, counts, views = reader.rays(square), {1}, []
        if len({seen for ray in rays for seen in ray}) < sum(map(len, rays)):
            return None
        steps = offsets_of(reader.spec.over if "over" in reader.spec.model_fields_set else "sides")
        for step, ray in zip(steps, rays, strict=True):
            clear = next((index for index, seen in enumerate(ray) if False not in states(seen)), len(ray))
            lengths = [length for length in range(clear + 1) if length == len(ray) or True in states(ray[length])]
            counts = {count + length for count in counts for length in lengths}
            if ray:
                views.append((lengths, _DIRECTIONS.get(step) or f"towards {phrases.name(ray[0])}"))
        shown = position.cells[square]
        key, values = "sight.exactly", either(counts)
        if isinstance(shown, int) and len(counts) > 1 and not min(counts) < shown < max(counts):
            pick = min if min(counts) >= shown else max
            key, values = "sight.least" if pick is min else "sight.most", str(pick(counts))
            views = [([pick(lengths)], way) for lengths, way in views]
        ways = listed(["itself", *(f"{either(lengths)} {way}" for lengths, way in views if lengths != [0])])
        return phrases.say(key, subject=phrases.subject(fact), values=values, ways=ways)
    ring = [other for other in reader.ring(square) if other is not None]
    fillings = product(*map(states, ring))
    found = {reader.true_value(square, {s for s, mine in zip(ring, each, strict=True) if mine}) for each in fillings}
    if len(found) > _LISTED_VALUES:
        return None
    return phrases.say("fails.shown", subject=phrases.subject(fact), values=either(found))

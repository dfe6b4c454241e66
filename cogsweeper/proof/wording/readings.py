"""Words for the clues and rules that are no plain count: the ways to meet them, or what would go wrong otherwise."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product

from cogsweeper.board.cells import Number, parts_text
from cogsweeper.board.geometry import spread
from cogsweeper.board.shapes import offsets_of
from cogsweeper.board.squares import Clue
from cogsweeper.board.terms import Group, measures_in, squares_in, values_allowed
from cogsweeper.english import counted, listed, spelled
from cogsweeper.facts.cases import Cases
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.proof.wording.lines import Statement, claims_of
from cogsweeper.proof.wording.phrases import Phrases, mines_spelled, trigger_of

_LISTED_WAYS = 3
_LISTED_VALUES = 6
_TRIED_SQUARES = 8
_DIRECTIONS = {(0, -1): "up", (0, 1): "down", (-1, 0): "left", (1, 0): "right"}
_RUN_MEASURES: tuple[tuple[str, Callable[[list[int]], int], Callable[[int], str]], ...] = (
    ("longest", max, spelled),
    ("mines", sum, mines_spelled),
    ("count", lambda runs: sum(map(bool, runs)), lambda count: counted(count, "run", spell=True)),
)


def either(values: Iterable[Number]) -> str:
    texts = sorted({parts_text(value) for value in values}, key=lambda text: ("," in text, len(text.lstrip("-")), text))
    numbers = sorted(int(text) for text in texts if text.lstrip("-").isdigit())
    if len(texts) == len(numbers) > 3 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"{numbers[0]} to {numbers[-1]}"
    return listed([*map(str, numbers), *(f"({text})" for text in texts if not text.lstrip("-").isdigit())], "or")


def opposite(phrases: Phrases, squares: Iterable[int], mine: bool) -> str:
    return phrases.say("other_way.safe" if mine else "other_way.mine", squares=phrases.names(squares, "or"))


def reading_lines(phrases: Phrases, fact: Fact, known: Known, settled: Known) -> list[Statement]:
    trigger = trigger_of(fact)
    is_told_by_size = _group_of(phrases, fact) or _sight_clue(phrases, fact)
    if isinstance(fact, Cases) and not is_told_by_size and (trigger is None or trigger[0] in known):
        ways, mines = _ways(phrases, fact, known, settled), phrases.known_mines(fact, known)
        gaps = {"subject": phrases.subject(fact), "conclusion": phrases.conclusion(settled)}
        if trigger and fact.origin.rule and fact.origin.rule.spec.groups:
            text = phrases.say("cases.any_piece", square=phrases.name(trigger[0]), **gaps)
            return [Statement(text, [fact], claims_of(settled))]
        if fact.origin.rule:
            key = "cases.only_with" if 0 < len(mines) <= _LISTED_VALUES and not trigger else "cases.only"
            return [Statement(phrases.say(key, mines=phrases.mines_at(mines), **gaps), [fact], claims_of(settled))]
        if 1 < len(ways) <= _LISTED_WAYS:
            return [Statement(phrases.say("cases.few", ways=", or ".join(ways), **gaps), [fact], claims_of(settled))]
    return list(_other_way_round(phrases, fact, dict(known), dict(settled)))


def _other_way_round(
    phrases: Phrases, fact: Fact, known: dict[int, bool], waiting: dict[int, bool]
) -> Iterator[Statement]:
    """What would go wrong if each square were otherwise. Those with a plain answer go first, and help the rest."""
    trigger = trigger_of(fact)
    while waiting:
        plain: dict[tuple[bool, str], list[int]] = {}
        vague: dict[tuple[bool, str], list[int]] = {}
        for square, mine in waiting.items():
            is_its_own = trigger is not None and trigger[0] == square
            subject = phrases.say("subject.that_square") if is_its_own else phrases.subject(fact)
            clause = _plain_failure(phrases, fact, {**known, square: not mine}, subject)
            (plain if clause else vague).setdefault((mine, clause or _failure(phrases, fact, subject)), []).append(
                square
            )
        for (mine, failure), squares in (plain or vague).items():
            gaps = {"assumption": opposite(phrases, squares, mine), "conclusion": phrases.are(squares, mine)}
            told = {square: waiting.pop(square) for square in squares}
            yield Statement(phrases.say("other_way.reading", shown=failure, **gaps), [fact], claims_of(told))
            known |= told


def failed_reading(phrases: Phrases, fact: Fact, known: Known) -> str:
    """Why it cannot hold, as exactly as can be said in a clause."""
    subject = phrases.subject(fact)
    return _plain_failure(phrases, fact, known, subject) or _failure(phrases, fact, subject)


def _plain_failure(phrases: Phrases, fact: Fact, known: Known, subject: str) -> str | None:
    known = {**dict.fromkeys(phrases.position.uncovered, False), **known}
    return _wrong_size(phrases, fact, known, subject) or _seen(phrases, fact, known) or _shown(phrases, fact, known)


def _failure(phrases: Phrases, fact: Fact, subject: str) -> str:
    if found := _group_of(phrases, fact):
        return phrases.say("group.between", group=_whose_group(phrases, fact, subject), sizes=either(found[1]))
    if fact.origin.rule is None:
        return phrases.say("fails.other", subject=subject)
    is_a_piece = fact.origin.rule.spec.groups and trigger_of(fact)
    return phrases.say("fails.shape" if is_a_piece else "fails.rule", subject=subject)


def _whose_group(phrases: Phrases, fact: Fact, subject: str) -> str:
    return phrases.say("group.of_rule" if fact.origin.rule else "group.of_clue", subject=subject)


def _ways(phrases: Phrases, fact: Cases, known: Known, settled: Known) -> list[str]:
    """A case that leaves squares open names its safe ones too, as far as the conclusion rests on them."""
    open_squares = set(fact.open_squares(known))
    more = "_more" if phrases.known_mines(fact, known) else ""
    ways = []
    for case in fact.live_cases(known):
        mines, safe = map(fact.members, case)
        is_whole = open_squares <= {*mines, *safe}
        said_safe = [] if is_whole else [square for square in safe if square in settled or not mines]
        key = ("cases.both" if mines else "cases.safe") if said_safe else f"cases.{'mines' if mines else 'none'}{more}"
        ways.append(
            phrases.say(
                key, mines=phrases.some_mines(mines), squares=phrases.names(mines), safe=phrases.names(said_safe)
            )
        )
    return list(dict.fromkeys(ways))


def _group_of(phrases: Phrases, fact: Fact) -> tuple[Group, list[int]] | None:
    """The group whose size a clue or a rule is about, with the sizes that it allows."""
    geometry, origin, trigger = phrases.position.geometry, fact.origin, trigger_of(fact)
    if origin.rule and (spec := origin.rule.spec.groups) and spec.size and trigger:
        return Group((trigger[0],), geometry, spec.by, trigger[1]), list(spec.size)
    if origin.clue is not None:
        claim = phrases.position.clue(origin.clue).claim
        match list(set(measures_in(claim))):
            case [Group() as group]:
                return group, values_allowed(claim, range(geometry.size + 1))
    return None


def _wrong_size(phrases: Phrases, fact: Fact, known: Known, subject: str) -> str | None:
    if not (found := _group_of(phrases, fact)) or not found[1]:
        return None
    (group, sizes), position = found, phrases.position

    def joined(unknown_too: bool) -> set[int]:
        def is_member(square: int) -> bool:
            state = known.get(square, True if square in position.given_mines else None)
            return unknown_too if state is None else state == group.of_mines

        return spread(filter(is_member, squares_in(group)), position.geometry.links(group.by), is_member)

    sure, possible = joined(False), joined(True)
    whose = _whose_group(phrases, fact, subject)
    if len(sure) > max(sizes):
        return phrases.say("group.large", group=whose, count=counted(len(sure), "square"), squares=phrases.names(sure))
    if len(possible) < min(sizes) or sure == possible:
        key = "group.small" if possible else "group.none"
        return phrases.say(key, group=whose, count=counted(len(possible), "square"), squares=phrases.names(possible))
    return None


def _sight_clue(phrases: Phrases, fact: Fact) -> Clue | None:
    clue = None if fact.origin.clue is None else phrases.position.clue(fact.origin.clue)
    return clue if clue and clue.on_square and clue.kind.read == "sight" and not clue.kind.holds else None


def _states(phrases: Phrases, known: Known, square: int) -> tuple[bool, ...]:
    if square in known:
        return (known[square],)
    return (True,) if square in phrases.position.given_mines else (False, True)


def _seen(phrases: Phrases, fact: Fact, known: Known) -> str | None:
    """How far a clue would see each way."""
    if not (clue := _sight_clue(phrases, fact)):
        return None
    rays, counts, views = clue.reader.rays(clue.place), {1}, []
    if len({square for ray in rays for square in ray}) < sum(map(len, rays)):
        return None
    steps = offsets_of(clue.kind.over if "over" in clue.kind.model_fields_set else "sides")
    for step, ray in zip(steps, rays, strict=True):
        states = [_states(phrases, known, square) for square in ray]
        clear = next((index for index, state in enumerate(states) if False not in state), len(ray))
        lengths = [length for length in range(clear + 1) if length == len(ray) or True in states[length]]
        counts = {count + length for count in counts for length in lengths}
        if lengths != [0]:
            way = _DIRECTIONS.get(step, "towards")
            views.append((lengths, phrases.say(f"sight.{way}", square=phrases.name(ray[0]))))
    key, values = "sight.exactly", either(counts)
    if isinstance(clue.shows, int) and len(counts) > 1 and not min(counts) < clue.shows < max(counts):
        key, pick = ("sight.least", min) if min(counts) >= clue.shows else ("sight.most", max)
        values, views = str(pick(counts)), [([pick(lengths)], way) for lengths, way in views if pick(lengths)]
    ways = [phrases.say("sight.itself"), *(f"{either(lengths)} {way}" for lengths, way in views)]
    joiner = "; " if any(len(lengths) > 2 for lengths, _ in views) else ", "
    return phrases.say(key, subject=phrases.subject(fact), values=values, ways=joiner.join(ways))


def _shown(phrases: Phrases, fact: Fact, known: Known) -> str | None:
    """What a clue could still show."""
    if fact.origin.clue is None:
        return None
    clue = phrases.position.clue(fact.origin.clue)
    states = {square: _states(phrases, known, square) for square in clue.reader.depends_on(clue.place)}
    if sum(len(each) > 1 for each in states.values()) > _TRIED_SQUARES:
        return None
    layouts = (
        {square for square, mine in zip(states, each, strict=True) if mine} for each in product(*states.values())
    )
    values = {value for mines in layouts for value in clue.may_show(mines)}
    if clue.kind.holds:
        return None
    if clue.kind.read == "run_lengths" and (fault := _wrong_runs(phrases, fact, clue.shows, values)):
        return fault
    if not 0 < len(values) <= _LISTED_VALUES:
        return None
    return phrases.say("fails.shown", subject=phrases.subject(fact), values=either(values))


def _wrong_runs(phrases: Phrases, fact: Fact, shows: Number, values: set[Number]) -> str | None:
    """The one fault that all the runs which could still form have in common, if there is one."""
    wanted, possible = _runs(shows), [*map(_runs, values)]
    if not (any(wanted) and possible and all(possible)):
        return None
    for key, measure, words in _RUN_MEASURES:
        gaps = {measure(runs) - measure(wanted) for runs in possible}
        if min(gaps) > 0 or max(gaps) < 0:
            side = "over" if min(gaps) > 0 else "under"
            return phrases.say(f"runs.{key}_{side}", subject=phrases.subject(fact), count=words(measure(wanted)))
    return None


def _runs(number: Number) -> list[int]:
    """Empty for a clue that is not all lengths."""
    parts = parts_text(number).split(",")
    return [int(part) for part in parts] if all(part.isdigit() for part in parts) else []

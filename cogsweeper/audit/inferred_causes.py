"""Adding to a report the causes that are inferred from all its games together: in counting, or in how moves work."""

from collections.abc import Sequence

import numpy as np

from cogsweeper import limits
from cogsweeper.audit.cause_file import bugs_in_words, engine_file, rule_file
from cogsweeper.audit.clue_square_pairs import CluesAndSquares, ClueSquarePairs
from cogsweeper.audit.engine_bug_search import EngineBugSearch
from cogsweeper.audit.final_boards import FinalBoard
from cogsweeper.audit.slip_search import FAULTS_FOR_EACH_SLIP, Cause, SlipSearch
from cogsweeper.audit.slips import Slip, name_of, slips_in_words
from cogsweeper.board.geometry import Grid
from cogsweeper.board.position import Position
from cogsweeper.errors import OverBudgetError
from cogsweeper.rulebook.wording import Wording
from cogsweeper.trace.report import CheckReport, InferredCause

_CAUSES_LISTED = 6
_GAMES_AUDITED_AGAIN = 100  # Of the faulty ones, and as many of the honest ones.
_KINDS_THAT_NOTHING_EXPLAINS = {"changed_number", "covered_again", "wrong_total"}
_SAME_AS_KNOWN_BUG = {"skips-diagonals": "no-diagonals", "wraps-top-bottom-left-right": "torus"}


def with_inferred_causes(
    report: CheckReport, faulty: Sequence[FinalBoard], honest: Sequence[FinalBoard]
) -> CheckReport:
    """Add to a faulty report the causes that fit all the boards and games, and how to tell several apart."""
    if report.consistent or any(finding.kind in _KINDS_THAT_NOTHING_EXPLAINS for finding in report.findings):
        return report
    has_known_cause = bool(report.causes)
    boards = [*faulty, *honest]
    fewest_slips = None
    if all(_is_classic(board.position) for board in boards):
        fewest_slips = _add_miscounts(report, boards)
    # With a slip for each faulty game, miscounting could explain almost any wrong numbers.
    is_miscounting = fewest_slips is not None and fewest_slips < len(faulty)
    if not (has_known_cause or is_miscounting) and all(board.log for board in faulty):
        _add_engine_bugs(report, faulty, [board for board in honest if board.log])
    return report


def _add_engine_bugs(report: CheckReport, faulty: Sequence[FinalBoard], honest: Sequence[FinalBoard]) -> None:
    """Add the bugs in floods, first probes, flags, chords and results under which all the games pass."""
    words = faulty[0].position.wording
    search = EngineBugSearch(faulty[:_GAMES_AUDITED_AGAIN], honest[:_GAMES_AUDITED_AGAIN])
    try:
        search.run()
    except OverBudgetError:
        report.notes.append(words.say("cause.search_ran_out"))
        return
    if not search.supported:
        if len(search.found) == 1 and not report.causes:
            report.notes.append(words.say("cause.would_fit", bug=bugs_in_words(search.found[0], words)))
        return

    for cause in search.found[:_CAUSES_LISTED]:
        name = "-and-".join(bug.name for bug in cause)
        text = words.say("cause.known", bug=bugs_in_words(cause, words))
        report.inferred.append(InferredCause(name=name, text=text, rule_file=engine_file(name, cause, words)))
        report.cause_texts[name] = text
    report.causes = list(report.cause_texts)
    if len(search.found) > 1:
        several = words.sentence(words.say("cause.several_fit", count=words.spelled(len(search.found))))
        report.notes.append(words.paragraph([several, words.say("cause.check_more")]))


def _add_miscounts(report: CheckReport, boards: Sequence[FinalBoard]) -> int | None:
    """Add the ways of miscounting that fit all the boards. Gives the slips in the simplest, or None if none fits."""
    words = boards[0].position.wording
    search = SlipSearch(boards)
    try:
        # Beside a known bug that fits, only a single slip is simple enough to be worth offering.
        search.run(most_slips=1 if report.causes else limits.SLIPS)
    except OverBudgetError:
        report.notes.append(words.say("cause.search_ran_out"))

    grid = boards[0].position.geometry.grid("a cause")
    known_bugs = {name.removesuffix("-in-numbers") for name in report.causes}
    causes = _distinct_causes(search.found, grid)
    causes = [slips for slips in causes if _SAME_AS_KNOWN_BUG.get(name_of(slips)) not in known_bugs]
    report.inferred = [_described(slips, words) for slips in causes[:_CAUSES_LISTED]]
    if report.inferred and not report.causes and search.faults < FAULTS_FOR_EACH_SLIP:
        report.notes.append(words.say("cause.too_little_evidence"))
        return None

    report.cause_texts |= {cause.name: cause.text for cause in report.inferred}
    report.causes = list(report.cause_texts)
    if causes and len(report.causes) > 1:
        report.notes.append(_advice_on_several_causes(causes, len(known_bugs), boards))
    return len(causes[0]) if causes else None


def _is_classic(position: Position) -> bool:
    """Whether this is ordinary Minesweeper: no variant, a whole rectangle of squares, and plain numbers as clues."""
    if not position.is_plain or position.rules.names:
        return False
    if not isinstance(position.geometry, Grid) or position.geometry.holes:
        return False
    return all(type(clue) is int for clue in position.clues.values())


def _described(slips: Sequence[Slip], words: Wording) -> InferredCause:
    """A set of slips as a report gives it: with a name, a sentence and a rule file."""
    text = words.say("cause.inferred", slips=slips_in_words(slips, words))
    return InferredCause(name=name_of(slips), text=text, rule_file=rule_file(slips, words))


def _distinct_causes(found: Sequence[Cause], grid: Grid) -> list[list[Slip]]:
    """The causes, simplest first. Of several that would count alike everywhere on this grid, only the first is kept."""
    causes = [sorted(cause, key=lambda slip: slip.name) for cause in found if cause]
    causes.sort(key=lambda slips: (len(slips), sum(slip.rarity for slip in slips)))
    pairs = _every_pair_on(grid)
    by_weights: dict[bytes, list[Slip]] = {}
    for slips in causes:
        by_weights.setdefault(pairs.weights(slips).astype(np.int8).tobytes(), slips)
    return list(by_weights.values())


def _every_pair_on(grid: Grid) -> ClueSquarePairs:
    """The pairs of a number and a nearby square on this grid, if any square may be the number and any the mine."""
    return ClueSquarePairs([CluesAndSquares(grid.width, grid.height, grid.squares, grid.squares)])


def _advice_on_several_causes(inferred: list[list[Slip]], known_bugs: int, boards: Sequence[FinalBoard]) -> str:
    """A note that says how many causes fit, inferred and known together, and what would narrow them down."""
    position = boards[0].position
    words = position.wording
    sentences = [words.sentence(words.say("cause.several_fit", count=words.spelled(len(inferred) + known_bugs)))]
    if len(inferred) > 1:
        sentences.append(_game_that_tells_apart(inferred[0], inferred[1], position.geometry.grid("a cause"), words))
    if any(board.mines is None for board in boards):
        sentences.append(words.say("cause.give_layouts"))
    sentences.append(words.say("cause.check_more"))
    return words.paragraph(sentences)


def _game_that_tells_apart(first: list[Slip], second: list[Slip], grid: Grid, words: Wording) -> str:
    """A sentence that names a mine and a number on which two causes disagree. They must differ somewhere."""
    pairs = _every_pair_on(grid)
    first_weights, second_weights = pairs.weights(first), pairs.weights(second)
    pair = int(np.flatnonzero(first_weights != second_weights)[0])
    return words.say(
        "cause.tell_apart",
        mine=grid.name(int(pairs.square[pair])),
        clue=grid.name(int(pairs.clue_square[pair])),
        first=name_of(first),
        first_weight=first_weights[pair],
        second=name_of(second),
        second_weight=second_weights[pair],
    )

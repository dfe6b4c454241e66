"""What an explanation comes to, for a player. Terminals, pages and pictures all say it in these words."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from cogsweeper.agent.doubts import is_skin_unknown
from cogsweeper.board.position import Position
from cogsweeper.board.unknown_badges import options_by_name
from cogsweeper.board.unknown_words import option_clauses
from cogsweeper.estimates import accuracy, figure, is_usable, likeliest
from cogsweeper.rulebook.wording import Wording
from cogsweeper.sentences.conditions import odds_assumption
from cogsweeper.trace.explanation import Explanation, Odds
from cogsweeper.trace.steps import Sentence, Step, chosen_by, hardest

_LISTED_MOVES = 30
_LISTED_MINES = 12
_NAMED_FLAGS = 6
_LAYOUTS_IN_DIGITS = 10**24
_SUSPECTS_NAMED = 3
_SAME_CHANCE = 1e-9


@dataclass(frozen=True)
class Summary:
    """The part of an explanation that is shown to a player first."""

    moves: list[str]
    """What to do, a sentence each. For an impossible board, what is wrong with it."""
    steps: list[Step]
    """The steps that a player needs, numbered from 1."""
    hard_step: int | None
    """The number of the one that takes most thought, if any stands out."""
    about_steps: list[str]
    """Where the steps start from, and which is the hard one."""


def summary_of(position: Position, explanation: Explanation, in_full: bool = False) -> Summary:
    """What an explanation tells a player to do, with the steps behind that.

    Steps that only prove the player's own flags are left out, and long lists are cut short, unless `in_full`.
    """
    if not explanation.consistent:
        return Summary([_what_is_wrong(position, explanation)], [], None, [])
    steps = list(explanation.steps)
    flags: list[str] = []
    if not in_full:
        steps, right_flags = from_right_flags(position, explanation.steps)
        flags = flags_seen_by(steps, right_flags, position)
    hard_step = hard_step_of(steps)
    about_steps = [starting_flags(flags, position.wording)] if flags else []
    if confirmed := [square for step in steps for square in step.confirms]:
        squares = position.wording.listed(confirmed, most=_NAMED_FLAGS)
        about_steps.append(position.wording.plural("summary.taken_as_covered", len(confirmed), squares=squares))
    if hard_step:
        about_steps.append(position.wording.say("summary.hard_step", step=hard_step))
    moves = list(_what_to_do(position, explanation, steps, in_full))
    return Summary(moves, steps, hard_step, about_steps)


def from_right_flags(position: Position, steps: Sequence[Step]) -> tuple[list[Step], list[str]]:
    """The steps that tell the player something new, numbered afresh, and the flags that the others prove."""
    flags = set(position.geometry.names(position.flags)).difference(position.doubts)
    kept: list[Step] = []
    numbers: dict[int, int] = {}
    right_flags: list[str] = []
    unsaid_rules: list[tuple[Step, Sentence]] = []
    for step in steps:
        settles_more_than_mines = step.safe or step.confirms or step.chosen or step.excluded
        if step.fact_count and not (settles_more_than_mines or step.assumes) and flags.issuperset(step.mines):
            right_flags += step.mines
            unsaid_rules += [(step, sentence) for sentence in step.sentences if sentence.role == "rule"]
            continue
        numbers[step.id] = len(kept) + 1
        # A rule is quoted at the first step that uses it, which may have been left out.
        quotes = [quote for earlier, quote in unsaid_rules if not set(earlier.rules).isdisjoint(step.rules)]
        unsaid_rules = [(earlier, quote) for earlier, quote in unsaid_rules if quote not in quotes]
        changes = {
            "id": numbers[step.id],
            "after": [numbers[earlier] for earlier in step.after if earlier in numbers],
            "run": step.run and numbers.get(step.run, numbers[step.id]),
            "sentences": [*quotes, *step.sentences],
            "text": position.wording.paragraph([*(quote.text for quote in quotes), step.text]),
        }
        kept.append(step.model_copy(update=changes) if right_flags else step)
    return kept, position.geometry.names(map(position.geometry.find, right_flags))


def flags_seen_by(steps: Sequence[Step], flags: list[str], position: Position) -> list[str]:
    """Those of these flags that the steps' clues look at, or all of them if a step uses the total or a rule."""
    if any(step.uses_total or step.rules for step in steps):
        return flags
    geometry = position.geometry
    clues = [geometry.find_place(name) for step in steps for name in step.clues]
    seen = {square for clue in clues if clue in position.clues for square in position.clue(clue).looks_at}
    return [flag for flag in flags if geometry.find(flag) in seen]


def hard_step_of(steps: Sequence[Step]) -> int | None:
    """The id of the hardest of several steps, unless it is as easy as all the others."""
    if len(steps) < 2 or hardest(steps).fact_count == min(step.fact_count for step in steps):
        return None
    return hardest(steps).id


def starting_flags(flags: Sequence[str], words: Wording) -> str:
    """The sentence that names the player's flags on which a proof rests, or counts them if they are many."""
    if len(flags) > _NAMED_FLAGS:
        return words.say("why.from_many", count=words.digits(len(flags)))
    return words.say("why.from_flag" if len(flags) == 1 else "why.from_flags", flags=words.listed(flags))


def nothing_left(position: Position) -> str:
    """The sentence which says that the board is finished, since every covered square is a mine."""
    return position.rules.say("hint.piece_finished" if position.is_cropped or position.doubts else "hint.finished")


def no_probe(position: Position, explanation: Explanation) -> str:
    """The sentences that say what to do when no square is certainly safe: where to start or guess, if anywhere."""
    words = position.wording
    guess = explanation.guess
    none_safe = words.say("summary.none_safe" if explanation.complete else "hint.no_safe_found")
    if guess is None:
        return nothing_left(position) if len(explanation.mines) == len(position.covered) else none_safe
    if explanation.first_probe:
        return words.say("summary.start", square=guess.square)
    if guess.basis == "blind":
        return words.paragraph([none_safe, words.say("summary.guess_blind", square=guess.square)])
    if explanation.suspects is not None and not (guess.mine_probability or guess.assumes):
        return words.say("summary.safe_anyway", square=guess.square)
    key = "summary.guess_if" if guess.assumes else "summary.guess"
    safety = figure(1 - guess.mine_probability, guess.error, words)
    return words.paragraph([none_safe, words.say(key, square=guess.square, safe=safety)])


def about_odds(position: Position, explanation: Explanation) -> list[str]:
    """How the odds were found, their least and greatest, and what they assume. Empty if there are none."""
    words = position.wording
    odds = explanation.odds
    if odds is None or explanation.first_probe:
        return []
    sentences = [how_odds_were_found(odds, words)]
    if position.options and odds.layouts_log10:
        sentences.append(words.say("summary.counts_unknowns"))
    if is_usable(odds.error) and (spread := _spread(odds, words)):
        sentences.append(words.say("summary.spread", spread=spread))
    return [*sentences, odds_assumption(position)] if odds.assumes else sentences


def about_unknowns(position: Position, chosen: Iterable[str], key: str = "summary.unknowns") -> str:
    """The sentence at this key, which gives these true options of a variant's unknowns. Empty if there are none."""
    words = position.wording
    clauses = option_clauses(options_by_name(position.geometry, chosen), (), words)
    return words.say(key, values=words.clauses(clauses)) if clauses else ""


def about_suspects(explanation: Explanation, words: Wording) -> list[str]:
    """Under noise, the numbers that are likeliest to be wrong."""
    error = explanation.odds.error if explanation.odds else None
    named = likeliest(explanation.suspects or {}, error, _SUSPECTS_NAMED, words)
    return [words.say("summary.suspects", suspects=named)] if named else []


def how_odds_were_found(odds: Odds, words: Wording) -> str:
    """A sentence that says how many layouts were counted, or how accurate an estimate is."""
    if odds.error is not None:
        return accuracy(odds.error, words)
    if odds.layouts is not None and odds.layouts < _LAYOUTS_IN_DIGITS:
        return words.plural("summary.layouts", odds.layouts)
    if odds.layouts_log10 is not None:
        mantissa = words.decimal(10 ** (odds.layouts_log10 % 1), 2)
        return words.say("summary.many_layouts", mantissa=mantissa, exponent=int(odds.layouts_log10))
    return words.say("summary.exact_odds")


def hides_its_conflict(position: Position, explanation: Explanation) -> bool:
    """Whether a conflict's proof should be left out, because the screenshot was probably misread as a whole."""
    return bool(explanation.warning) and is_skin_unknown(position)


def _what_is_wrong(position: Position, explanation: Explanation) -> str:
    """The one sentence that opens the answer for an impossible position."""
    finding = explanation.findings[0]
    is_the_rules = finding.rules and not finding.squares
    return explanation.warning or position.rules.say("summary.rules_clash" if is_the_rules else "summary.impossible")


def _what_to_do(position: Position, explanation: Explanation, steps: list[Step], in_full: bool) -> Iterator[str]:
    """Yields the sentences that give the moves: wrong flags, probes, flags, conditional moves and unproven flags."""
    words = position.wording
    most = len(position.cells) if in_full else _LISTED_MOVES
    for flag in explanation.flags.wrong[:most]:
        step = next(step for step in steps if flag in step.safe)
        yield words.say("summary.wrong_flag", flag=flag, step=step.id)
    if explanation.safe:
        yield words.say("summary.probe", squares=words.listed(explanation.safe, most=most))
    else:
        yield no_probe(position, explanation)
    flagged = set(position.geometry.names(position.flags))
    unflagged = [mine for mine in explanation.mines if mine not in flagged]
    if len(unflagged) > _LISTED_MINES and not in_full:
        yield words.say("summary.flag_many", count=words.digits(len(unflagged)))
    elif unflagged:
        yield words.say("summary.flag", squares=words.listed(unflagged, most=most))
    if known := about_unknowns(position, chosen_by(explanation.steps)):
        yield known
    yield from (moves.text for moves in explanation.conditional)
    if explanation.flags.unproven:
        yield words.say("summary.unproven_flags", flags=words.listed(explanation.flags.unproven, most=most))


def _spread(odds: Odds, words: Wording) -> str:
    """The least and greatest chances of the undecided squares, in words; empty if there are no such squares.

    Exact odds name the two squares. Estimates cannot tell which they are.
    """
    undecided = sorted((chance, name) for name, chance in odds.squares.items() if 0 < chance < 1)
    if not undecided:
        return ""
    least, safest = undecided[0]
    most, riskiest = undecided[-1]
    low = figure(least, odds.error, words)
    high = figure(most, odds.error, words)
    if most - least < (odds.error or _SAME_CHANCE):
        return low
    if odds.error is None:
        low = words.say("summary.at_square", chance=low, square=safest)
        high = words.say("summary.at_square", chance=high, square=riskiest)
    return words.say("summary.from_to", least=low, most=high)

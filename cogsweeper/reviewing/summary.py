"""What a game comes to: the move that decided it, luck against skill, what was missed, and the pace."""

import math
from collections import Counter

from cogsweeper.english import counted, listed, percent
from cogsweeper.reviewing.models import GUESSES, Luck, MissedPattern, Review, ReviewedMove, Skill, Summary, Verdict
from cogsweeper.reviewing.words import SINGLE_CLUE, chance, difficulty

_FAULTS: dict[Verdict, tuple[str, str]] = {
    "needless_guess": ("needless guess", "needless guesses"),
    "proven_mine": ("provable mine opened", "provable mines opened"),
    "wrong_flag": ("wrong flag", "wrong flags"),
}


def summarise(review: Review, cleared: float, seconds: float | None, bbbv: tuple[int, int] | None) -> Summary:
    """`cleared` is the share of safe squares uncovered; `bbbv` is the clicks made and the clicks needed."""
    moves = review.moves
    summary = Summary(
        headline=_headline(review, cleared),
        verdicts=dict(Counter(move.verdict for move in moves)),
        luck=_luck(moves),
        skill=_skill(moves),
        missed_patterns=_missed_patterns(moves),
        seconds=seconds,
        pace_text=_pace(seconds, bbbv),
    )
    summary.deciding_move, summary.deciding_text = _decider(review)
    summary.bbbv_solved, summary.bbbv = bbbv or (None, None)
    return summary


def _headline(review: Review, cleared: float) -> str:
    board = f"{review.width}x{review.height} with {counted(review.mines, 'mine')}"
    moves = counted(len(review.moves), "move")
    if review.result == "won" and cleared < 1:
        return f"Called won after {moves}, though only {percent(cleared)} was cleared, on {board}."
    if review.result == "won":
        return f"Won in {moves}, on {board}."
    return f"{review.result.capitalize()} after {moves}, with {percent(cleared)} cleared, on {board}."


def _guesses(moves: list[ReviewedMove]) -> list[ReviewedMove]:
    """The moves whose outcome was up to chance."""
    return [move for move in moves if move.verdict in (*GUESSES, "first") and move.mine_probability]


def _decider(review: Review) -> tuple[int | None, str]:
    moves = review.moves
    if fatal := next((move for move in moves if move.exploded), None):
        return fatal.number, f"Move {fatal.number} lost it. {fatal.text}{_blamed_flag(fatal, moves)}"
    if review.result != "won":
        return None, ""
    if guesses := _guesses(moves):
        boldest = max(guesses, key=lambda move: move.mine_probability or 0)
        return boldest.number, f"Move {boldest.number} was the biggest risk, and it came off. {boldest.text}"
    if any(move.verdict == "undecided" for move in moves):
        return None, ""
    clever = [move for move in moves if move.verdict == "proven" and move.pattern not in (None, SINGLE_CLUE)]
    if not clever:
        return None, "No one move decided it: there was no guess."
    hardest = max(clever, key=lambda move: max(map(difficulty, move.steps)))
    return hardest.number, f"There was no guess, and move {hardest.number} was the hardest to see. {hardest.text}"


def _blamed_flag(fatal: ReviewedMove, moves: list[ReviewedMove]) -> str:
    if not fatal.misled_by:
        return ""
    flags = [f"{moves[number - 1].square} (move {number})" for number in fatal.misled_by]
    return f" The chord relied on the wrong {'flags' if len(flags) > 1 else 'flag'} at {listed(flags)}."


def _luck(moves: list[ReviewedMove]) -> Luck:
    guesses = _guesses(moves)
    risks = [move.mine_probability or 0.0 for move in guesses]
    luck = Luck(
        survival=math.prod(1 - risk for risk in risks),
        expected_mines=sum(risks),
        mines_hit=sum(move.exploded for move in guesses),
    )
    if not guesses:
        undecided = any(move.verdict == "undecided" for move in moves)
        luck.text = (
            "No guess was found among the moves that could be judged."
            if undecided
            else "No guesses, so luck played no part."
        )
        return luck
    tally = "One guess, with" if len(guesses) == 1 else f"{len(guesses):,} guesses, with"
    odds = f"{tally} {chance(luck.survival)} of surviving {({1: 'it', 2: 'both'}).get(len(guesses), 'them all')}"
    if luck.mines_hit:
        luck.text = f"{odds}: {'unlucky' if luck.survival > 0.5 else 'the odds caught up'}."
    else:
        luck.text = f"{odds}: {'lucky' if luck.survival <= 0.5 else 'the odds held'}."
    return luck


def _skill(moves: list[ReviewedMove]) -> Skill:
    judged = [move for move in moves if move.type in ("probe", "chord") and move.verdict not in ("first", "undecided")]
    skill = Skill(avoidable_risk=1 - math.prod(1 - _avoidable(move) for move in judged))
    sentences = []
    if judged:
        proven = sum(move.verdict == "proven" for move in judged)
        skill.proven_share = proven / len(judged)
        sentences.append(f"Probes and chords that were provably safe: {proven:,} of {len(judged):,}.")
    tally = Counter(move.verdict for move in moves)
    faults = [f"{tally[kind]:,} {names[tally[kind] > 1]}" for kind, names in _FAULTS.items() if tally[kind]]
    sentences.append(f"Mistakes: {listed(faults)}." if faults else "No mistake was found.")
    if 0.005 <= skill.avoidable_risk < 1:
        sentences.append(f"Safer choices would have avoided {chance(skill.avoidable_risk)} of losing.")
    skill.text = " ".join(sentences)
    return skill


def _avoidable(move: ReviewedMove) -> float:
    least = move.best.mine_probability if move.best else 0.0
    return 0.0 if move.verdict == "forced_guess" and move.best is None else max((move.mine_probability or 0) - least, 0)


def _missed_patterns(moves: list[ReviewedMove]) -> list[MissedPattern]:
    missed: dict[str, list[int]] = {}
    for move in moves:
        if move.is_mistake and move.pattern:
            missed.setdefault(move.pattern, []).append(move.number)
    ranked = sorted(missed.items(), key=lambda item: -len(item[1]))
    return [MissedPattern(pattern=pattern, moves=numbers) for pattern, numbers in ranked]


def _pace(seconds: float | None, bbbv: tuple[int, int] | None) -> str:
    time = f"{seconds:,.2f} s" if seconds else ""
    if bbbv is None:
        return f"{time}." if time else ""
    made, needed = bbbv
    work = f"3BV {needed:,}" if made == needed else f"3BV {made:,} of {needed:,}"
    return f"{work} in {time}: {made / seconds:.2f} 3BV/s." if seconds else f"{work}."

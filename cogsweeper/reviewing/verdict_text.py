"""The sentences that tell the verdict on one move. Their wording is in rules/wording/review-wording.yaml."""

from cogsweeper.estimates import figure, rounded
from cogsweeper.reviewing.figures import chance_phrase
from cogsweeper.reviewing.models import ReviewedMove
from cogsweeper.reviewing.pattern_names import SINGLE_CLUE, pattern_phrase
from cogsweeper.reviewing.player_knowledge import Reason
from cogsweeper.rulebook.wording import Wording

_AS_RISKY = 0.005  # Two risks that differ by less than this are called equal.
_SEALED_SQUARES_NAMED = 8


def first_probe_text(move: ReviewedMove, is_given: bool, words: Wording) -> str:
    """What the first probe showed. One that `is_given` was made by the layout's file, and not by the player."""
    if is_given:
        return words.say("review.first.given", square=move.square)
    if move.exploded:
        return words.say("review.first.mine", square=move.square)
    if len(move.shown) > 1:
        return words.plural("review.first.area", len(move.shown), square=move.square)
    return words.say("review.first.number", square=move.square)


def unflag_text(move: ReviewedMove, words: Wording) -> str:
    """That a flag was taken off, and whether its square was certain."""
    if move.mine_probability == 0:
        return words.say("review.unflag.safe", square=move.square)
    if move.mine_probability == 1:
        return words.say("review.unflag.mine", square=move.square)
    return words.say("review.unflag", square=move.square)


def flag_text(move: ReviewedMove, reason: Reason, words: Wording) -> str:
    """The verdict on placing a flag, with what proves it or else the chance that it was right."""
    key = "review.flag.wrong_flag.safe" if move.mine_probability == 0 else f"review.flag.{move.verdict}"
    return words.say(key, square=move.square, how=_how_proved(reason, words), risk=_risk_clause(move, words))


def probe_text(move: ReviewedMove, reason: Reason, trusted_flags: list[ReviewedMove], words: Wording) -> str:
    """The verdict on a probe or a chord, then any unproven flags that it relied on, its cost and its outcome."""
    return words.paragraph(
        [
            _verdict_sentence(move, reason, words),
            _trusted_flags_sentence(move, trusted_flags, words),
            _cost_sentence(move, words),
            _outcome_sentence(move, words),
        ]
    )


def pause_text(safe_square: str, is_flagged: bool, reason: Reason, words: Wording) -> str:
    """That this square was provably safe while the player paused, and by what."""
    key = "review.pause.flagged" if is_flagged else "review.pause.safe"
    return words.say(key, square=safe_square, how=_how_proved(reason, words))


def _how_proved(reason: Reason, words: Wording) -> str:
    """The clause that says what a proof rests on, such as `, by the 1-2-1 pattern`. Empty if there is no proof."""
    if reason.pattern is None:
        return ""
    if reason.pattern != SINGLE_CLUE:
        key = "review.how.pattern" if _ends_with_key_step(reason) else "review.how.pattern_and_more"
        return words.say(key, pattern=pattern_phrase(reason.pattern, words))
    if reason.uses_earlier_deduction:
        return words.say("review.how.recalled")
    return words.say("review.how.clue" if reason.is_one_clue else "review.how.clues")


def _ends_with_key_step(reason: Reason) -> bool:
    """Whether the pattern that a proof is named after settles the square itself, with no further step."""
    if reason.key_step is None or not reason.steps:
        return True
    key, last = reason.key_step, reason.steps[-1]
    is_same_pattern = key.run is not None and key.run == last.run
    return key.id == last.id or is_same_pattern


def _risk_clause(move: ReviewedMove, words: Wording) -> str:
    """The clause that gives a move's chance of hitting a mine, such as `had a 25% chance of a mine`."""
    if move.mine_probability is None:
        return words.say("review.risk.unknown")
    if move.mine_probability == 1:
        return words.say("review.risk.sure")
    risk = rounded(move.mine_probability, move.error)
    return words.say("review.risk", chance=chance_phrase(risk, words, is_estimate=move.error is not None))


def _subject(move: ReviewedMove, squares: list[str], words: Wording) -> str:
    """The subject of a sentence about a move: the square of a probe, or these squares that a chord opened."""
    if move.type == "chord":
        return words.say("review.chord", squares=words.listed(squares))
    return move.square


def _verdict_sentence(move: ReviewedMove, reason: Reason, words: Wording) -> str:
    """Whether a probe or chord was certain, or a guess, and what else the player could have done."""
    subject = _subject(move, move.targets, words)
    how = _how_proved(reason, words)
    if move.verdict == "proven":
        return words.plural("review.proven_safe", len(move.targets), subject=subject, how=how)
    if move.verdict == "proven_mine":
        mines = [square for step in move.steps for square in step.mines if square in move.targets]
        return words.say("review.proven_mine", subject=_subject(move, mines[-1:] or move.targets, words), how=how)
    risk = _risk_clause(move, words)
    if move.verdict == "needless_guess" and move.best:
        key = "review.needless.alone" if move.best.square in move.targets else "review.needless"
        return words.say(key, subject=subject, risk=risk, safe=move.best.square, how=how)
    if move.verdict != "forced_guess":
        key = "review.undecided.risk" if move.mine_probability else "review.undecided"
        return words.say(key, subject=subject, risk=risk)
    if not move.sealed:
        return words.say("review.forced", subject=subject, risk=risk, best=_best_guess_clause(move, words))
    key = "review.forced.fifty_fifty" if _is_even_chance(move) else "review.forced.sealed"
    best = _best_guess_clause(move, words) if move.is_mistake else ""
    squares = words.listed(move.sealed, most=_SEALED_SQUARES_NAMED)
    return words.say(key, subject=subject, risk=risk, squares=squares, best=best)


def _is_even_chance(move: ReviewedMove) -> bool:
    """Whether a move's risk was counted exactly, and is shown as 50%."""
    return move.error is None and round(move.mine_probability or 0, 3) == 0.5


def _best_guess_clause(move: ReviewedMove, words: Wording) -> str:
    """The clause that compares a forced guess with the best one. Empty if there is none to compare it with."""
    best = move.best
    if best is None or move.mine_probability is None or best.mine_probability == 0:
        return ""
    costs_nothing = move.cost_method == "exact" and not move.cost
    if move.targets == [best.square] or costs_nothing:
        return words.say("review.best.same")
    if move.error is not None and move.cost is None:
        return words.say("review.best.undecided")
    if abs(best.mine_probability - move.mine_probability) < _AS_RISKY:
        key = "review.best.as_risky.better" if move.is_mistake else "review.best.as_risky"
        return words.say(key, square=best.square)
    key = "review.best.riskier" if best.mine_probability > move.mine_probability else "review.best.safer"
    return words.say(key, square=best.square, risk=figure(best.mine_probability, move.error, words))


def _trusted_flags_sentence(move: ReviewedMove, trusted_flags: list[ReviewedMove], words: Wording) -> str:
    """Names the wrong flags that a move relied on or, if none was wrong, all its unproven ones. Empty if none."""
    wrong_flags = [flag for flag in trusted_flags if flag.number in move.misled_by]
    flags = wrong_flags or trusted_flags
    if not flags:
        return ""
    places = words.listed(words.say("review.flag_at", square=flag.square, move=flag.number) for flag in flags)
    kind = "wrong" if wrong_flags else "hunch"
    return words.plural(f"review.trusted.{move.type}.{kind}", len(flags), places=places)


def _cost_sentence(move: ReviewedMove, words: Wording) -> str:
    """What a mistake cost, or that a needless guess cost nothing. Empty for any other move."""
    if move.verdict == "needless_guess" and not move.is_mistake and move.cost is not None:
        return words.say("review.cost.none")
    if not move.is_mistake or not move.cost:
        return ""
    cost = words.percent(rounded(move.cost, move.error))
    return words.sentence(words.say(f"review.cost.{move.cost_method}", cost=cost))


def _outcome_sentence(move: ReviewedMove, words: Wording) -> str:
    """That a guess hit a mine, or that the game's report went against a proof. Empty if neither happened."""
    if move.verdict == "proven_mine":
        return "" if move.exploded else words.say("review.outcome.no_mine")
    if not move.exploded:
        return ""
    return words.say("review.outcome.false_mine" if move.verdict == "proven" else "review.outcome.mine")

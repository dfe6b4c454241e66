"""The sentences about single moves."""

from collections.abc import Container

from cogsweeper.english import capitalised, listed, percent, spelled
from cogsweeper.reviewing.models import ReviewedMove
from cogsweeper.trace.steps import Step

SINGLE_CLUE = "single clue"
MINE_COUNT = "Mine counting"
_DEDUCTION = "-clue deduction"
_RULE = " rule"
_AS_GOOD = 0.005


def difficulty(step: Step) -> tuple[bool, bool, int]:
    return not step.is_routine, step.uses_total, len(step.clues)


def pattern_name(steps: list[Step]) -> str:
    """What a player would call the hardest of these steps."""
    step = max(reversed(steps), key=difficulty)
    if step.is_routine or (len(step.clues) == 1 and not step.pattern and not step.uses_total):
        return SINGLE_CLUE
    if step.pattern:
        return step.pattern
    if step.uses_total:
        return MINE_COUNT
    return f"{spelled(len(step.clues))}{_DEDUCTION}" if step.clues else f"{listed(step.rules) or 'variant'}{_RULE}"


def _how(steps: list[Step]) -> str:
    """The closing words that say what a proof rests on."""
    if not steps:
        return ""
    name = pattern_name(steps)
    if name == SINGLE_CLUE:
        return ", from a single clue" if len(steps) == 1 else ", from single clues"
    if name.replace(" ", "").isalpha() and not name.endswith((_RULE, "pattern")):
        return f", by {name.lower()}"
    if name.endswith(_DEDUCTION):
        return f", by {'an' if name.startswith('eight') else 'a'} {name}"
    return f", by the {name}" if name.endswith((_RULE, "pattern")) else f", by the {name} pattern"


def chance(risk: float) -> str:
    """`a 20% chance`, with the article that the number's sound needs."""
    figure = percent(risk)
    if figure[0].isalpha():
        return f"a chance of {figure}"
    return (
        f"{'an' if figure.startswith('8') or figure.split('.')[0].rstrip('%') in ('11', '18') else 'a'} {figure} chance"
    )


def verdict_text(move: ReviewedMove, given: bool, possible: bool, estimated: bool) -> str:
    if move.verdict == "first":
        return _first(move, given)
    if move.verdict == "unflag":
        was: dict[float | None, str] = {0.0: ", which was provably safe", 1.0: ", though it was provably a mine"}
        return f"The flag came off {move.square}{was.get(move.mine_probability, '')}."
    if not possible:
        return "No layout fits what the game had shown, so this move cannot be judged."
    if move.type == "flag":
        return _flag(move, estimated)
    return _opening(move, estimated) + _outcome(move)


def _first(move: ReviewedMove, given: bool) -> str:
    if given:
        return f"{move.square} was uncovered at the start."
    if move.exploded:
        return f"The first probe, at {move.square}, hit a mine."
    opened = len(move.shown)
    return f"The first probe, at {move.square}, {f'opened {opened:,} squares' if opened > 1 else 'opened no area'}."


def _risk(move: ReviewedMove, estimated: bool) -> str:
    if move.mine_probability is None:
        return "could have been a mine" if len(move.targets) == 1 else "could have held a mine"
    if move.mine_probability == 1:
        return "had to hold a mine between them"
    return f"had {'about ' * estimated}{chance(move.mine_probability)} of a mine"


def _flag(move: ReviewedMove, estimated: bool) -> str:
    if move.verdict == "proven":
        return f"{move.square} was provably a mine{_how(move.steps)}."
    if move.verdict == "wrong_flag" and move.mine_probability == 0:
        return f"A wrong flag: {move.square} was provably safe{_how(move.steps)}."
    if move.verdict == "wrong_flag":
        return f"A wrong flag: {move.square} {_risk(move, estimated)}, and in fact had none."
    if move.verdict == "unproven_flag":
        return f"This flag was a hunch: {move.square} {_risk(move, estimated)}."
    return f"It is undecided whether {move.square} was provably a mine."


def _opening(move: ReviewedMove, estimated: bool) -> str:
    subject = f"The chord opened {listed(move.targets)}, which" if move.type == "chord" else move.square
    were = "were" if len(move.targets) > 1 else "was"
    if move.verdict == "proven":
        return f"{subject} {were} provably safe{_how(move.steps)}."
    if move.verdict == "proven_mine":
        mines = [square for step in move.steps for square in step.mines if square in move.targets]
        if len(move.targets) > 1:
            subject = f"The chord opened {mines[0] if mines else 'a square'}, which"
        return f"{subject} was provably a mine{_how(move.steps)}."
    risk = f"{subject} {_risk(move, estimated)}"
    if move.verdict == "needless_guess" and move.best:
        if move.best.square in move.targets:
            return f"{risk}. {move.best.square} could have been opened safely by itself{_how(move.steps)}."
        return f"{risk}, while {move.best.square} was provably safe{_how(move.steps)}."
    if move.verdict == "forced_guess":
        return f"No square was provably safe. {risk}{_beside_best(move)}."
    return "It is undecided whether this move was certain." + (f" {risk}." if move.mine_probability else "")


def _beside_best(move: ReviewedMove) -> str:
    best = move.best
    if best is None or move.mine_probability is None:
        return ""
    if move.targets == [best.square]:
        return ", and was the best guess"
    if abs(best.mine_probability - move.mine_probability) < _AS_GOOD:
        return f"; the agent's choice, {best.square}, was as risky"
    why = ", for what it leads to" if best.mine_probability > move.mine_probability else ""
    return f"; the best guess was {best.square}, at {percent(best.mine_probability)}{why}"


def _outcome(move: ReviewedMove) -> str:
    if move.exploded and move.verdict == "proven":
        return " Yet the game reported a mine: the game is at fault."
    if not move.exploded and move.verdict == "proven_mine":
        return " Yet the game reported no mine: the game is at fault."
    return " It hit a mine." if move.exploded and move.verdict != "proven_mine" else ""


def waiting(steps: list[Step], flagged: Container[str], complete: bool) -> str:
    safe = [square for step in steps for square in step.safe]
    if safe:
        safe = [square for square in safe if square not in flagged] or [f"the flagged {safe[0]}"]
        verb = "were" if len(safe) > 1 else "was"
        return capitalised(f"{listed(safe, most=4)} {verb} provably safe{_how(steps)}.")
    return "No square was provably safe: it was time to guess." if complete else "No safe square could be proved."

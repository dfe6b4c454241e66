"""What a game comes to: the move that decided it, luck against skill, the lessons, and the pace."""

import math
from collections import Counter

from cogsweeper.english import capitalised, counted, listed, percent
from cogsweeper.estimates import is_usable, rounded
from cogsweeper.reviewing.costs import Losses, losses_of, total_error
from cogsweeper.reviewing.models import (
    GUESSES,
    HABITS,
    SINGLE_CLUE,
    Lesson,
    Luck,
    MissedPattern,
    Review,
    ReviewedMove,
    Skill,
    Summary,
)
from cogsweeper.reviewing.player_knowledge import effort
from cogsweeper.reviewing.words import Words

_FAULTS = ("needless_guess", "forced_guess", "proven_mine", "wrong_flag")
_HOT_SPOTS = 3


def summarise(review: Review, cleared: float, words: Words) -> None:
    """Complete a summary that has its times and clicks. `cleared` is the share of safe squares uncovered."""
    moves, summary = review.moves, review.summary
    summary.headline = _headline(review, cleared, words)
    summary.verdicts = dict(Counter(move.verdict for move in moves))
    losses = losses_of(moves)
    summary.cost = losses.cost()
    summary.luck, summary.skill = _luck(moves, words), _skill(moves, losses, words)
    summary.lessons = _lessons(moves, losses, words)
    summary.missed_patterns = [
        MissedPattern(pattern=lesson.name, moves=lesson.moves)
        for lesson in summary.lessons
        if lesson.name not in HABITS
    ]
    summary.deciding_move, summary.deciding_text = _decider(review, words)
    summary.pace_text, summary.clicks_text = _pace(summary, words), _clicks(summary, words)


def _headline(review: Review, cleared: float, words: Words) -> str:
    return words.say(
        "headline.unearned" if review.result == "won" and cleared < 1 else f"headline.{review.result}",
        board=words.say("board", width=review.width, height=review.height, mines=counted(review.mines, "mine")),
        moves=counted(len(review.moves), "move"),
        cleared=percent(cleared),
    )


def _guesses(moves: list[ReviewedMove]) -> list[ReviewedMove]:
    """The moves whose outcome was up to chance."""
    return [move for move in moves if move.verdict in (*GUESSES, "first") and move.mine_probability]


def _decider(review: Review, words: Words) -> tuple[int | None, str]:
    moves = review.moves
    if fatal := next((move for move in moves if move.exploded), None):
        return fatal.number, words.say("decider.fatal", move=fatal.number, text=fatal.text)
    if review.result != "won":
        return None, ""
    if guesses := _guesses(moves):
        boldest = max(guesses, key=lambda move: move.mine_probability or 0)
        return boldest.number, words.say("decider.risk", move=boldest.number, text=boldest.text)
    if any(move.verdict in ("undecided", *GUESSES) for move in moves):
        return None, ""
    clever = [move for move in moves if move.verdict == "proven" and move.pattern not in (None, SINGLE_CLUE)]
    if not clever:
        return None, words.say("decider.none")
    hardest = max(clever, key=lambda move: max(effort(step) for step in move.steps if step.id == move.key_step))
    return hardest.number, words.say("decider.hardest", move=hardest.number, text=hardest.text)


def _luck(moves: list[ReviewedMove], words: Words) -> Luck:
    guesses = _guesses(moves)
    risks = [move.mine_probability or 0.0 for move in guesses]
    luck = Luck(
        survival=math.prod(1 - risk for risk in risks),
        expected_mines=sum(risks),
        mines_hit=sum(move.exploded for move in guesses),
    )
    error = total_error(move for move in moves if move.verdict in GUESSES)
    if not is_usable(error) or any(move.verdict in GUESSES and move.mine_probability is None for move in moves):
        luck.text = words.say("luck.unknown")
        return luck
    if not guesses:
        luck.text = words.say("luck.undecided" if any(move.verdict == "undecided" for move in moves) else "luck.none")
        return luck
    if luck.mines_hit:
        fate = "unlucky" if luck.survival > 0.5 else "caught_up"
    else:
        fate = "lucky" if luck.survival <= 0.5 else "held"
    key = {1: "luck.one", 2: "luck.two"}.get(len(guesses), "luck.many")
    chance = words.chance(rounded(luck.survival, error), error is not None)
    luck.text = words.say(key, count=f"{len(guesses):,}", chance=chance, fate=words.say(fate))
    return luck


def _skill(moves: list[ReviewedMove], losses: Losses, words: Words) -> Skill:
    judged = [move for move in moves if move.type in ("probe", "chord") and move.verdict not in ("first", "undecided")]
    skill = Skill(avoidable_risk=losses.share)
    sentences = []
    if judged:
        proven = sum(move.verdict == "proven" for move in judged)
        skill.proven_share = proven / len(judged)
        sentences.append(words.say("skill.proven", proven=f"{proven:,}", judged=f"{len(judged):,}"))
    tally = Counter[str](move.verdict for move in moves if move.is_mistake)
    faults = [
        words.say(f"faults.{kind}" if tally[kind] > 1 else f"fault.{kind}", count=f"{tally[kind]:,}")
        for kind in _FAULTS
        if tally[kind]
    ]
    sentences.append(words.say("skill.faults", faults=listed(faults)) if faults else words.say("skill.faultless"))
    error = total_error(move for move in moves if move.number in losses.charged)
    if len(losses.charged) > 1 and is_usable(error):
        chance = words.chance(rounded(losses.cost(), error), _is_estimate(moves, losses))
        sentences.append(words.say("skill.avoidable", chance=chance))
    skill.text = " ".join(sentences)
    return skill


def _is_estimate(moves: list[ReviewedMove], losses: Losses) -> bool:
    return any(move.cost_method == "estimate" for move in moves if move.number in losses.charged)


def _lessons(moves: list[ReviewedMove], losses: Losses, words: Words) -> list[Lesson]:
    taught: dict[str, list[ReviewedMove]] = {}
    for move in moves:
        if move.lesson:
            taught.setdefault(move.lesson, []).append(move)
    lessons = [_lesson(name, faults, moves, losses, words) for name, faults in taught.items()]
    return sorted(lessons, key=lambda lesson: (-lesson.cost, -len(lesson.moves)))


def _lesson(name: str, faults: list[ReviewedMove], moves: list[ReviewedMove], losses: Losses, words: Words) -> Lesson:
    places = []
    for fault in faults:
        flags = (fault.misled_by or fault.relied_on) if fault.verdict != "forced_guess" else []
        squares = listed(moves[number - 1].square for number in flags)
        places.append(
            words.say("trusted_at" if flags else "flag_at", square=squares or fault.square, move=fault.number)
        )
    cost = losses.cost(faults)
    is_exact = not _is_estimate(moves[: faults[-1].number], losses)
    error = total_error(fault for fault in faults if fault.number in losses.charged)
    if cost and is_usable(error):
        key, shown = "lesson.exact" if is_exact else "lesson.estimate", percent(rounded(cost, error))
    else:
        key, shown = "lesson", ""
    text = words.say(key, lesson=lesson_title(name, words), places=listed(places, most=6), cost=shown)
    return Lesson(name=name, cost=cost, moves=[fault.number for fault in faults], text=text)


def lesson_title(name: str, words: Words) -> str:
    if name in HABITS:
        return words.say(f"habit.{name.replace(' ', '_')}")
    return capitalised(words.say("missed", pattern=words.pattern(name)))


def _pace(summary: Summary, words: Words) -> str:
    seconds, made, needed = summary.seconds, summary.bbbv_solved, summary.bbbv
    if made is None or needed is None:
        return words.say("pace.time", seconds=f"{seconds:,.2f}") if seconds else ""
    work = words.say("bbbv" if made == needed else "bbbv.part", made=f"{made:,}", needed=f"{needed:,}")
    if not seconds:
        return f"{work}."
    return words.say("pace", work=work, seconds=f"{seconds:,.2f}", rate=f"{made / seconds:.2f}")


def _clicks(summary: Summary, words: Words) -> str:
    if summary.clicks is None:
        return ""
    figures = {"ioe": (summary.ioe, ".3f"), "zini": (summary.zini, ","), "path": (summary.path, ",.0f")}
    parts = [words.say("clicks", clicks=counted(summary.clicks, "click"), wasted=f"{summary.wasted_clicks:,}")]
    parts += [
        words.say(f"clicks.{key}", value=format(value, form))
        for key, (value, form) in figures.items()
        if value is not None
    ]
    text = f"{'; '.join(parts)}."
    if kinds := Counter(click.kind for click in summary.wasted).most_common():
        wastes = (words.say(f"waste.{kind.replace(' ', '_')}", count=f"{count:,}") for kind, count in kinds)
        text += " " + words.say("clicks.wasted", kinds=listed(wastes))
        squares = Counter(click.square for click in summary.wasted if click.square).most_common(_HOT_SPOTS)
        if spots := [f"{square} ({count:,})" for square, count in squares if count > 1]:
            text += " " + words.say("clicks.hot_spots", squares=listed(spots))
    return text

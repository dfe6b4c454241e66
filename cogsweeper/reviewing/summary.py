"""What a game comes to: the move that decided it, luck against skill, the lessons, and the pace."""

import math
from collections import Counter

from cogsweeper.estimates import is_usable, rounded
from cogsweeper.reviewing.costs import Charges, charges_of
from cogsweeper.reviewing.figures import chance_phrase, decimal, total_error
from cogsweeper.reviewing.models import (
    GUESSES,
    HUNCH_FLAG,
    POOR_GUESS,
    WRONG_FLAG,
    Lesson,
    Luck,
    MissedPattern,
    Review,
    ReviewedMove,
    Skill,
    Summary,
    Waste,
    WastedClick,
)
from cogsweeper.reviewing.pattern_names import SINGLE_CLUE, pattern_phrase
from cogsweeper.reviewing.player_knowledge import effort_of
from cogsweeper.rulebook.wording import Wording, capitalised

WASTE_KEYS: dict[Waste, str] = {
    "idle probe": "idle_probe",
    "idle flag": "idle_flag",
    "idle chord": "idle_chord",
    "flag removed": "flag_removed",
    "wrong flag": "wrong_flag",
    "flag put back": "flag_put_back",
    "mine hit": "mine_hit",
}
"""How the keys of the sentences about each kind of wasted click end."""
_HABIT_TITLES = {
    HUNCH_FLAG: "review.habit.hunch_flag",
    WRONG_FLAG: "review.habit.wrong_flag",
    POOR_GUESS: "review.habit.poor_guess",
}
_VERDICTS_OF_MISTAKES = ("needless_guess", "forced_guess", "proven_mine", "wrong_flag")
_SQUARES_WITH_MOST_WASTE = 3  # that are named
_MOVES_OF_A_LESSON = 6  # that are named


def summarise(review: Review, cleared: float, words: Wording) -> None:
    """Complete a review's summary, which has its times and clicks. `cleared` is the share of safe squares uncovered."""
    moves = review.moves
    summary = review.summary
    charges = charges_of(moves)
    summary.headline = _headline(review, cleared, words)
    summary.verdicts = dict(Counter(move.verdict for move in moves))
    summary.cost = charges.cost(moves)
    undone_deaths = review.log.header.undone_deaths if review.log else None
    summary.luck = _luck(moves, undone_deaths or 0, words)
    summary.skill = _skill(moves, charges, words)
    summary.lessons = _lessons(moves, charges, words)
    summary.missed_patterns = [
        MissedPattern(pattern=lesson.name, moves=lesson.moves)
        for lesson in summary.lessons
        if lesson.name not in _HABIT_TITLES
    ]
    summary.deciding_move, summary.deciding_text = _deciding_move(review, words)
    summary.pace_text = _pace_text(summary, words)
    summary.clicks_text = _clicks_text(summary, words)


def lesson_title(name: str, words: Wording) -> str:
    """The heading for the lesson of this name, such as `Missing the 1-2-1 pattern` or `Flagging on a hunch`."""
    if name in _HABIT_TITLES:
        return words.say(_HABIT_TITLES[name])
    return capitalised(words.say("review.missed", pattern=pattern_phrase(name, words)))


def _headline(review: Review, cleared: float, words: Wording) -> str:
    """One sentence with the game's result, its length and its board."""
    is_called_won_early = review.result == "won" and cleared < 1
    mines = words.counted(review.mines, "mine")
    return words.say(
        "review.headline.unearned" if is_called_won_early else f"review.headline.{review.result}",
        board=words.say("review.board", width=review.width, height=review.height, mines=mines),
        moves=words.counted(len(review.moves), "move"),
        cleared=words.percent(cleared),
    )


def _guesses(moves: list[ReviewedMove]) -> list[ReviewedMove]:
    """The moves whose outcome was up to chance."""
    return [move for move in moves if move.verdict in (*GUESSES, "first") and move.mine_probability]


def _deciding_move(review: Review, words: Wording) -> tuple[int | None, str]:
    """The number of the move that decided the game, if one did, and a text that says how.

    It is the fatal move. In a win it is the riskiest guess or, with no guess, the hardest deduction. A win in
    which deaths were undone has none, since the moves that mattered most are missing.
    """
    moves = review.moves
    if fatal := next((move for move in moves if move.exploded), None):
        return fatal.number, words.say("review.decider.fatal", move=fatal.number, text=fatal.text)
    if review.result != "won" or review.summary.luck.undone_deaths:
        return None, ""
    if guesses := _guesses(moves):
        riskiest = max(guesses, key=lambda move: move.mine_probability or 0)
        return riskiest.number, words.say("review.decider.risk", move=riskiest.number, text=riskiest.text)
    if any(move.verdict in ("undecided", *GUESSES) for move in moves):
        return None, ""
    deductions = [move for move in moves if move.verdict == "proven" and move.pattern not in (None, SINGLE_CLUE)]
    if not deductions:
        return None, words.say("review.decider.none")
    hardest = max(deductions, key=lambda move: max(map(effort_of, move.key_steps)))
    return hardest.number, words.say("review.decider.hardest", move=hardest.number, text=hardest.text)


def _luck(moves: list[ReviewedMove], undone_deaths: int, words: Wording) -> Luck:
    """The chance of surviving a game's guesses, beside what came of them."""
    guesses = _guesses(moves)
    risks = [move.mine_probability or 0.0 for move in guesses]
    luck = Luck(
        survival=math.prod(1 - risk for risk in risks),
        expected_mines=sum(risks),
        mines_hit=sum(move.exploded for move in guesses),
        undone_deaths=undone_deaths,
    )
    error = total_error(move.error for move in moves if move.verdict in GUESSES)
    has_unknown_risk = any(move.verdict in GUESSES and move.mine_probability is None for move in moves)
    if undone_deaths:
        luck.text = words.plural("review.luck.undone", undone_deaths)
    elif has_unknown_risk or not is_usable(error):
        luck.text = words.say("review.luck.unknown")
    elif guesses:
        luck.text = _luck_text(luck, len(guesses), error, words)
    elif any(move.verdict == "undecided" for move in moves):
        luck.text = words.say("review.luck.undecided")
    else:
        luck.text = words.say("review.luck.none")
    return luck


def _luck_text(luck: Luck, guess_count: int, error: float | None, words: Wording) -> str:
    """How likely the player was to survive one or more guesses, and whether the outcome was lucky."""
    was_likely_to_survive = luck.survival > 0.5
    if luck.mines_hit:
        fate = "review.unlucky" if was_likely_to_survive else "review.caught_up"
    else:
        fate = "review.held" if was_likely_to_survive else "review.lucky"
    key = {1: "review.luck.one", 2: "review.luck.two"}.get(guess_count, "review.luck.many")
    chance = chance_phrase(rounded(luck.survival, error), words, is_estimate=error is not None)
    return words.say(key, count=words.digits(guess_count), chance=chance, fate=words.say(fate))


def _skill(moves: list[ReviewedMove], charges: Charges, words: Wording) -> Skill:
    """How many probes and chords were provably safe, what mistakes were made, and what they cost together."""
    judged = [move for move in moves if move.uncovers and move.verdict not in ("first", "undecided")]
    skill = Skill(avoidable_risk=charges.share_given_up)
    sentences = []
    if judged:
        proven = sum(move.verdict == "proven" for move in judged)
        skill.proven_share = proven / len(judged)
        counts = {"proven": words.digits(proven), "judged": words.digits(len(judged))}
        sentences.append(words.say("review.skill.proven", **counts))
    sentences.append(_mistakes_sentence(moves, words))
    error = charges.error(moves)
    if len(charges.by_move) > 1 and is_usable(error):
        chance = chance_phrase(rounded(charges.cost(moves), error), words, _has_estimated_charge(moves, charges))
        sentences.append(words.say("review.skill.avoidable", chance=chance))
    skill.text = words.paragraph(sentences)
    return skill


def _mistakes_sentence(moves: list[ReviewedMove], words: Wording) -> str:
    """How many mistakes of each kind these moves hold, or that they hold none."""
    counts = Counter[str](move.verdict for move in moves if move.is_mistake)
    kinds = []
    for verdict in _VERDICTS_OF_MISTAKES:
        if counts[verdict] == 1:
            kinds.append(words.say(f"review.fault.{verdict}"))
        elif counts[verdict] > 1:
            kinds.append(words.plural(f"review.faults.{verdict}", counts[verdict]))
    if not kinds:
        return words.say("review.skill.faultless")
    return words.say("review.skill.faults", faults=words.listed(kinds))


def _has_estimated_charge(moves: list[ReviewedMove], charges: Charges) -> bool:
    """Whether any of these moves is charged a cost that is only an estimate."""
    return any(move.cost_method == "estimate" for move in moves if move.number in charges.by_move)


def _lessons(moves: list[ReviewedMove], charges: Charges, words: Wording) -> list[Lesson]:
    """A game's mistakes, grouped by their lesson, the costliest lesson first."""
    mistakes_by_lesson: dict[str, list[ReviewedMove]] = {}
    for move in moves:
        if move.lesson:
            mistakes_by_lesson.setdefault(move.lesson, []).append(move)
    lessons = [_lesson(name, mistakes, moves, charges, words) for name, mistakes in mistakes_by_lesson.items()]
    return sorted(lessons, key=lambda lesson: (-lesson.cost, -len(lesson.moves)))


def _lesson(
    name: str, mistakes: list[ReviewedMove], moves: list[ReviewedMove], charges: Charges, words: Wording
) -> Lesson:
    """The lesson of this name, with the cost and places of its `mistakes`. `moves` are those of the whole game."""
    title = lesson_title(name, words)
    places = words.listed((_place_of(mistake, moves, words) for mistake in mistakes), most=_MOVES_OF_A_LESSON)
    cost = charges.cost(mistakes)
    error = charges.error(mistakes)
    if cost and is_usable(error):
        # A charge is scaled by the costs of all the earlier mistakes, so it is exact only if they are.
        is_estimate = _has_estimated_charge(moves[: mistakes[-1].number], charges)
        key = "review.lesson.estimate" if is_estimate else "review.lesson.exact"
        text = words.say(key, lesson=title, places=places, cost=words.percent(rounded(cost, error)))
    else:
        text = words.say("review.lesson", lesson=title, places=places)
    return Lesson(name=name, cost=cost, moves=[mistake.number for mistake in mistakes], text=text)


def _place_of(mistake: ReviewedMove, moves: list[ReviewedMove], words: Wording) -> str:
    """Where a mistake was made, with its move's number: at the flags that it trusted, or else at its own square."""
    flag_numbers = mistake.misled_by or mistake.relied_on
    if not flag_numbers:
        return words.say("review.flag_at", square=mistake.square, move=mistake.number)
    flags = words.listed(moves[number - 1].square for number in flag_numbers)
    return words.say("review.trusted_at", square=flags, move=mistake.number)


def _pace_text(summary: Summary, words: Wording) -> str:
    """A game's 3BV, its time and its 3BV/s, or as many of them as are known."""
    solved = summary.bbbv_solved
    seconds = decimal(summary.seconds or 0, 2, words)
    if solved is None or summary.bbbv is None:
        return words.say("review.pace.time", seconds=seconds) if summary.seconds else ""
    key = "review.bbbv" if solved == summary.bbbv else "review.bbbv.part"
    bbbv = words.say(key, made=words.digits(solved), needed=words.digits(summary.bbbv))
    if not summary.seconds:
        return words.sentence(bbbv)
    return words.say("review.pace", work=bbbv, seconds=seconds, rate=words.decimal(solved / summary.seconds, 2))


def _clicks_text(summary: Summary, words: Wording) -> str:
    """A game's clicks, IOE, ZiNi and mouse path, and the clicks wasted. Empty if its file records no mouse."""
    if summary.clicks is None:
        return ""
    clicks = words.plural("review.click_count", summary.clicks)
    figures = [words.say("review.clicks", clicks=clicks, wasted=words.digits(summary.wasted_clicks or 0))]
    if summary.ioe is not None:
        figures.append(words.say("review.clicks.ioe", value=words.decimal(summary.ioe, 3)))
    if summary.zini is not None:
        figures.append(words.say("review.clicks.zini", value=words.digits(summary.zini)))
    if summary.path is not None:
        figures.append(words.say("review.clicks.path", value=decimal(summary.path, 0, words)))
    return words.paragraph([words.sentence(words.clauses(figures)), _waste_text(summary.wasted, words)])


def _waste_text(wasted: list[WastedClick], words: Wording) -> str:
    """How many clicks were wasted in each way, and the squares that had most of them. Empty if none was wasted."""
    if not wasted:
        return ""
    by_kind = Counter(click.kind for click in wasted).most_common()
    kinds = [words.say(f"review.waste.{WASTE_KEYS[kind]}", count=words.digits(count)) for kind, count in by_kind]
    sentences = [words.say("review.clicks.wasted", kinds=words.listed(kinds))]
    by_square = Counter(click.square for click in wasted if click.square).most_common(_SQUARES_WITH_MOST_WASTE)
    squares = [
        words.say("review.clicks.at_square", square=square, count=words.digits(count))
        for square, count in by_square
        if count > 1
    ]
    if squares:
        sentences.append(words.say("review.clicks.hot_spots", squares=words.listed(squares)))
    return words.paragraph(sentences)

"""Putting a drill to the player, hinting at it, and marking the answer."""

import math

from cogsweeper.board.cells import HIDDEN, Mark
from cogsweeper.board.names import coordinates
from cogsweeper.board.position import Position
from cogsweeper.drills import guesses
from cogsweeper.drills.easiest_deduction import CertainMove, easiest_move, move_that_proves
from cogsweeper.drills.models import FIFTY_FIFTY, Drill, Goal, Hint, Marking, Question
from cogsweeper.errors import InputError
from cogsweeper.guessing.guess import choose_guess
from cogsweeper.guessing.win_chances import win_chances
from cogsweeper.proof.prover import prove
from cogsweeper.reviewing.costs import GRADES, best_square
from cogsweeper.reviewing.figures import chance_phrase
from cogsweeper.reviewing.pattern_names import pattern_phrase
from cogsweeper.rulebook.language import ENGLISH, Language
from cogsweeper.rulebook.statement import statement_of
from cogsweeper.rulebook.wording import Wording
from cogsweeper.solver.assessment import Assessment

_HINTED_SIDE = 4  # rows and columns, at least, in the part of the board that a hint points to
_ANSWERS_NAMED = 5


def question_of(drill: Drill, key: int, title: str, is_new: bool = False, language: Language = ENGLISH) -> Question:
    """A drill with its task in words, and its hints. A topic that `is_new` comes with a line on how to see it."""
    position = drill.known.in_language(language)
    words = position.wording
    task = "fifty_fifty" if drill.topic == FIFTY_FIFTY else drill.goal
    sentences = [words.say(f"review.drill.ask.{task}")]
    hints = _hints(drill, position)
    if position.total is not None and position.rules.has_extra_mines:
        # A flag does not say how many mines its square holds, so nobody can tell how many are left.
        sentences.append(words.say("review.drill.mines_in_all", mines=words.counted(position.total, "mine")))
    elif position.total is not None:
        flag_count = len(drill.position.flags)
        mines_left_key = "review.drill.mines_left.flagged" if flag_count else "review.drill.mines_left"
        sentences.append(words.plural(mines_left_key, position.total - flag_count))
    if drill.square:
        # Without this part of the board, an answer far from the player's mistake would do.
        sentences.append(hints.pop(1).text)
    if Mark.BLANK in position.cells:
        sentences.append(words.say("review.drill.blanks"))
    return Question(
        drill=drill,
        key=key,
        title=title,
        text=words.paragraph([*sentences, *statement_of(position.rules)]),
        task=words.paragraph(sentences),
        lesson=_how_to_see(drill.topic, words) if is_new else "",
        hints=hints,
    )


def marking_of(drill: Drill, answer: str | None, language: Language = ENGLISH) -> Marking:
    """Whether the square named as the `answer` is right, and the solution. With no answer, the player has given up.

    Raises InputError for a square that is not covered.
    """
    position = drill.known.in_language(language)
    square = None if answer is None else position.geometry.find(covered_square(drill, answer, language))
    if drill.goal != "guess":
        return _mark_certain_square(drill, position, square)
    if drill.topic == FIFTY_FIFTY:
        return _mark_fifty_fifty(position, square)
    return _mark_guess(position, square)


def covered_square(drill: Drill, answer: str, language: Language = ENGLISH) -> str:
    """The proper name of the square that a player answered. Raises InputError if it is flagged or uncovered."""
    position = drill.position.in_language(language)
    square = position.geometry.find(answer)
    name = position.geometry.name(square)
    if position.cells[square] is Mark.FLAG:
        raise InputError(position.wording.say("review.drill.flagged", square=name))
    if position.cells[square] not in HIDDEN:
        raise InputError(position.wording.say("review.drill.uncovered", square=name))
    return name


def _hints(drill: Drill, position: Position) -> list[Hint]:
    """A drill's hints, the slightest first: what to look for, in which part of the board, and with which numbers."""
    words = position.wording
    if drill.goal == "guess":
        mark = _mark_fifty_fifty if drill.topic == FIFTY_FIFTY else _mark_guess
        one_answer = mark(position, None).answers[:1]
        return [Hint(text=_how_to_see(drill.topic, words)), _hint_at_part(one_answer, position)]
    move = _move_that_answers(position, drill)
    if move is None:
        raise InputError("a stored drill has no certain move, so its file may have been changed")
    hints = [
        _hint_at_pattern(_pattern_name(move, drill), position),
        _hint_at_part([*move.clues, _nearest_answer(move, drill.goal)], position),
    ]
    if move.clues:
        uses_total = any(step.uses_total for step in move.steps)
        key = "review.drill.hint.numbers.total" if uses_total else "review.drill.hint.numbers"
        hints.append(Hint(text=words.plural(key, len(move.clues), clues=words.listed(move.clues)), clues=move.clues))
    return hints


def _nearest_answer(move: CertainMove, goal: Goal) -> str:
    """Of the answers that a move gives, the one that lies closest to its clues."""
    clues = [point for point in map(coordinates, move.clues) if point]

    def distance(name: str) -> float:
        point = coordinates(name) or (0, 0)
        return sum(math.dist(point, clue) for clue in clues)

    return min(move.answers(goal), key=distance)


def _move_that_answers(position: Position, drill: Drill) -> CertainMove | None:
    """The proof of the square that a drill is about, or else the easiest move that meets its goal, if any does."""
    goal = drill.goal
    if drill.square:
        move = move_that_proves(position, drill.square)
        return move if move and move.answers(goal) else None
    easiest = easiest_move(position)
    if easiest is None or easiest.answers(goal):
        return easiest
    # Where several moves are as easy, turning the board can put first one that gives no answer.
    answering = [step for step in prove(position).steps if CertainMove([step]).answers(goal)]
    if not answering:
        return None
    most_direct = min(answering, key=lambda step: len(step.after))
    answer = CertainMove([most_direct]).answers(goal)[0]
    return move_that_proves(position, answer)


def _how_to_see(topic: str, words: Wording) -> str:
    """The line that teaches a topic. Empty for a pattern that has none."""
    key = f"review.drill.about.{topic}"
    return words.say(key) if words.has(key) else ""


def _hint_at_pattern(name: str, position: Position) -> Hint:
    """A hint that names a pattern, and says how to see it if there is a line that is true under these rules."""
    words, rules = position.wording, position.rules
    own = [spec for spec in rules.own_patterns if spec.name == name]
    if own:
        lesson = own[0].about or ""
    else:
        numbers_count_mines = rules.clue.counts_mines and not (rules.kinds or rules.has_extra_mines)
        lesson = _how_to_see(name, words) if numbers_count_mines else ""
    names_pattern = words.say("review.drill.hint.pattern", pattern=pattern_phrase(name, words))
    return Hint(text=words.paragraph([names_pattern, lesson]))


def _pattern_name(move: CertainMove, drill: Drill) -> str:
    """The name of a drill's move. One of the player's own patterns keeps its name, even if a single clue proves it."""
    return drill.topic if any(spec.name == drill.topic for spec in drill.patterns) else move.pattern


def _hint_at_part(names: list[str], position: Position) -> Hint:
    """A hint that points to a block of the board which holds these squares, and is too wide to give them away."""
    grid = position.geometry.grid("a drill")
    points = [point for point in map(coordinates, names) if point] or [(0, 0)]
    columns = _span_round([x for x, _ in points], grid.width)
    rows = _span_round([y for _, y in points], grid.height)
    squares = [grid.name(y * grid.width + x) for y in rows for x in columns]
    return Hint(text=position.wording.say("review.drill.hint.part", first=squares[0], last=squares[-1]), part=squares)


def _span_round(lines: list[int], board_side: int) -> range:
    """A range of columns, or of rows, that holds these and at least one more, as far as the board allows."""
    length = min(max(max(lines) - min(lines) + 2, _HINTED_SIDE), board_side)
    start = min(lines) - min(lines) % 2  # An even start, so that the range does not tell where the first line is.
    start = min(start, board_side - length)
    return range(start, start + length)


def _mark_certain_square(drill: Drill, position: Position, square: int | None) -> Marking:
    """Mark an answer to a drill that asks for a safe square or a mine. Any square that is provably so is right."""
    words = position.wording
    assessment = Assessment(position)
    move = _move_that_answers(position, drill)
    steps = move.steps if move else []
    answers = move.answers(drill.goal) if move else []
    pattern = pattern_phrase(_pattern_name(move, drill) if move else drill.topic, words)
    right_squares = assessment.safe if drill.goal == "safe" else assessment.mines
    if square in right_squares:
        name = position.geometry.name(square)
        if name not in answers and (own_move := move_that_proves(position, name)):
            steps = own_move.steps
            pattern = pattern_phrase(own_move.pattern, words)
            answers = [name]
        text = words.say(f"review.drill.right.{drill.goal}", square=name, pattern=pattern)
        if drill.square not in (None, name):
            text = words.paragraph([text, words.say(f"review.drill.own_square.{drill.goal}", square=drill.square)])
        return Marking(is_right=True, text=text, answers=answers, steps=steps)
    key = f"review.drill.answer.{drill.goal}" if len(answers) == 1 else f"review.drill.answers.{drill.goal}"
    solution = words.say(key, squares=words.listed(answers, most=_ANSWERS_NAMED), pattern=pattern)
    correction = "" if square is None else _why_wrong(assessment, square)
    return Marking(is_right=False, text=words.paragraph([correction, solution]), answers=answers, steps=steps)


def _why_wrong(assessment: Assessment, square: int) -> str:
    """The sentence that says what a wrongly chosen square is: safe, a mine, or uncertain."""
    words = assessment.position.wording
    name = assessment.position.geometry.name(square)
    if square in assessment.safe:
        return words.say("review.drill.wrong.safe", square=name)
    if square in assessment.mines:
        return words.say("review.drill.wrong.mine", square=name)
    if assessment.exact_odds is None:
        return words.say("review.drill.wrong.open", square=name)
    chance = chance_phrase(assessment.exact_odds.by_square[square], words)
    return words.say("review.drill.wrong.risky", square=name, chance=chance)


def _mark_fifty_fifty(position: Position, square: int | None) -> Marking:
    """Mark an answer to a drill that asks for any square of an unavoidable 50/50."""
    words = position.wording
    answers = guesses.fifty_fifties(position)
    names = position.geometry.names(answers)
    sentences = []
    if square is not None:
        key = "review.drill.right" if square in answers else "review.drill.wrong.fifty_fifty"
        sentences.append(words.say(key, square=position.geometry.name(square)))
    sentences.append(words.say("review.drill.fifty_fifty", squares=words.listed(names)))
    return Marking(is_right=square in answers, text=words.paragraph(sentences), answers=names)


def _mark_guess(position: Position, square: int | None) -> Marking:
    """Mark an answer to a drill that asks for the best guess. Any guess that a review would call sound is right."""
    words = position.wording
    name = position.geometry.name
    odds = Assessment(position).exact_odds
    guess = choose_guess(position, odds.by_square, odds.error) if odds else None
    no_guess = InputError("a stored drill has no guess to make, so its file may have been changed")
    if guess is None:
        raise no_guess
    agents_square = position.geometry.find(guess.square)
    answered = [] if square is None else [square]
    wins = win_chances(position, [agents_square, *answered])
    if wins is None:
        raise no_guess
    best = best_square(wins, agents_square)
    is_right = square is not None and wins.chances[best] - wins.chances[square] < GRADES["inaccuracy"]
    sentences = []
    if square is not None:
        sentences.append(words.say("review.drill.right" if is_right else "review.drill.wrong"))
    key = "review.drill.wins" if wins.exact else "review.drill.wins.estimate"
    compared = dict.fromkeys([*answered, best])
    clauses = [words.say(key, square=name(each), wins=words.percent(wins.chances[each])) for each in compared]
    if len(clauses) == 2:
        clauses = [words.say("review.drill.wins.both", answer=clauses[0], best=clauses[1])]
    sentences.append(words.sentence(clauses[0]))
    if best == agents_square:
        sentences.append(guess.text)
    return Marking(is_right=is_right, text=words.paragraph(sentences), answers=[name(best)])

"""Putting a drill to the player, hinting at it, and marking the answer."""

from cogsweeper.board.cells import HIDDEN, Mark
from cogsweeper.board.names import coordinates
from cogsweeper.board.position import Position
from cogsweeper.drills import guesses
from cogsweeper.drills.easiest_deduction import Need, need_of
from cogsweeper.drills.models import FIFTY_FIFTY, Drill, Hint, Marking, Question
from cogsweeper.english import capitalised, counted, listed, percent
from cogsweeper.errors import InputError
from cogsweeper.guessing.guess import choose_guess
from cogsweeper.guessing.win_chances import win_chances
from cogsweeper.proof.prover import prove
from cogsweeper.reviewing.costs import GRADES
from cogsweeper.reviewing.words import Words
from cogsweeper.rulebook.rulebook import CLASSIC
from cogsweeper.solver.assessment import Assessment

_words = Words(CLASSIC)
_BAND = 4  # rows and columns that the first hint narrows the board to


def question_of(drill: Drill, key: int, title: str, is_new: bool = False) -> Question:
    """A topic that `is_new` to the player comes with a word on how to see it."""
    position = drill.known
    text = _words.say("drill.ask.fifty_fifty" if drill.topic == FIFTY_FIFTY else f"drill.ask.{drill.goal}")
    if position.total is not None:
        left = position.total - len(drill.position.flags)
        key_of_left = "drill.left.flagged" if drill.position.flags else "drill.left"
        text += " " + _words.say(key_of_left, mines=counted(left, "mine"), are="is" if left == 1 else "are")
    if Mark.BLANK in position.cells:
        text += " " + _words.say("drill.blanks")
    lesson = _about(drill.topic) if is_new else ""
    return Question(drill=drill, key=key, title=title, text=text, lesson=lesson, hints=_hints(drill, position))


def marking_of(drill: Drill, answer: str | None) -> Marking:
    """With no `answer`, the player has given up."""
    position = drill.known
    square = None if answer is None else position.geometry.find(answer)
    if square is not None and position.cells[square] not in HIDDEN:
        key = "flagged" if square in drill.position.flags else "uncovered"
        raise InputError(_words.say(f"drill.{key}", square=position.geometry.name(square)))
    if drill.goal != "guess":
        return _certainty_marked(drill, position, square)
    return _fifty_fifty_marked(position, square) if drill.topic == FIFTY_FIFTY else _guess_marked(position, square)


def _hints(drill: Drill, position: Position) -> list[Hint]:
    names = position.geometry.names
    if drill.topic == FIFTY_FIFTY:
        near = _part_with(names(guesses.fifty_fifties(position))[:1], position)
        return [Hint(text=_about(drill.topic)), near]
    if drill.goal == "guess":
        return [Hint(text=_about(drill.topic)), _part_with(_guess_marked(position, None).answers, position)]
    need = _need_for(drill)
    if need is None:
        raise InputError("a stored drill has no certain move, so its file may have been changed")
    text = f"{_words.say('drill.hint.pattern', pattern=_words.pattern(need.pattern))} {_about(need.pattern)}"
    hints = [Hint(text=text.strip())]
    hints.append(_part_with(need.clues or need.safe + need.mines, position))
    if need.clues:
        key = "drill.hint.clues.total" if need.steps[0].uses_total else "drill.hint.clues"
        numbers = "numbers" if len(need.clues) > 1 else "number"
        hints.append(Hint(text=_words.say(key, numbers=numbers, clues=listed(need.clues)), clues=need.clues))
    return hints


def _need_for(drill: Drill) -> Need | None:
    """Where several deductions are as easy, a turn of the board can put first one that gives no answer."""
    position = drill.known
    need = need_of(position)
    if need is None or (need.safe if drill.goal == "safe" else need.mines):
        return need
    answering = [step for step in prove(position).steps if (step.safe if drill.goal == "safe" else step.mines)]
    if not answering:
        return None
    step = min(answering, key=lambda step: len(step.after))
    answer = (step.safe if drill.goal == "safe" else step.mines)[0]
    return Need(prove(position, [position.geometry.find(answer)]).steps)


def _about(topic: str) -> str:
    """How to see it, for the patterns of the course."""
    key = f"drill.about.{topic}"
    return _words.say(key) if CLASSIC.wording.has(f"review.{key}") else ""


def _part_with(names: list[str], position: Position) -> Hint:
    """A block of the board, wider than these squares so that it does not give them away."""
    grid = position.geometry.grid("a drill")
    places = [place for place in map(coordinates, names) if place] or [(0, 0)]
    spans = []
    for axis, side in zip(zip(*places, strict=True), (grid.width, grid.height), strict=True):
        length = min(max(max(axis) - min(axis) + 2, _BAND), side)
        start = max(min(min(axis) - min(axis) % 2, side - length), 0)
        spans.append(range(start, start + length))
    squares = [grid.name(y * grid.width + x) for y in spans[1] for x in spans[0]]
    return Hint(text=_words.say("drill.hint.part", first=squares[0], last=squares[-1]), part=squares)


def _certainty_marked(drill: Drill, position: Position, square: int | None) -> Marking:
    now, need = Assessment(position), _need_for(drill)
    steps = need.steps if need else []
    answers = [name for step in steps for name in (step.safe if drill.goal == "safe" else step.mines)]
    pattern = _words.pattern(need.pattern if need else drill.topic)
    if square in (now.safe if drill.goal == "safe" else now.mines):
        name = position.geometry.name(square)
        if name not in answers:
            steps, answers = prove(position, [square]).steps, [name]
        text = _words.say(f"drill.right.{drill.goal}", square=name, pattern=pattern)
        return Marking(is_right=True, text=text, answers=answers, steps=steps)
    key = f"drill.answer.{drill.goal}" if len(answers) == 1 else f"drill.answers.{drill.goal}"
    text = f"{_fault(now, square)} {_words.say(key, squares=listed(answers, most=5), pattern=pattern)}"
    return Marking(is_right=False, text=text.strip(), answers=answers, steps=steps)


def _fault(now: Assessment, square: int | None) -> str:
    if square is None:
        return ""
    name = now.position.geometry.name(square)
    if square in now.safe or square in now.mines:
        return _words.say("drill.wrong.safe" if square in now.safe else "drill.wrong.mine", square=name)
    if now.exact_odds is None:
        return _words.say("drill.wrong.open", square=name)
    return _words.say("drill.wrong.risky", square=name, chance=_words.chance(now.exact_odds.by_square[square]))


def _fifty_fifty_marked(position: Position, square: int | None) -> Marking:
    answers = guesses.fifty_fifties(position)
    names = position.geometry.names(answers)
    sentences = [_words.say("drill.fifty_fifty", squares=listed(names))]
    if square is not None:
        key = "drill.right" if square in answers else "drill.wrong.fifty_fifty"
        sentences.insert(0, _words.say(key, square=position.geometry.name(square)))
    return Marking(is_right=square in answers, text=" ".join(sentences), answers=names)


def _guess_marked(position: Position, square: int | None) -> Marking:
    odds, name = Assessment(position).exact_odds, position.geometry.name
    guess = choose_guess(position, odds.by_square, odds.error) if odds else None
    chosen = [position.geometry.find(guess.square)] if guess else []
    found = win_chances(position, chosen if square is None else [*chosen, square])
    if guess is None or found is None:
        raise InputError("a stored drill has no guess to make, so its file may have been changed")
    best = found.best if found.exact and found.cost(chosen[0]) > 1e-9 else chosen[0]
    is_right = square is not None and found.chances[best] - found.chances[square] < GRADES["inaccuracy"]
    key = "drill.wins" if found.exact else "drill.wins.estimate"
    told = dict.fromkeys(each for each in (square, best) if each is not None)
    wins = listed(_words.say(key, square=name(each), wins=percent(found.chances[each])) for each in told)
    sentences = [f"{capitalised(wins)}.", guess.text if best == chosen[0] else ""]
    if square is not None:
        sentences.insert(0, _words.say("drill.right" if is_right else "drill.wrong"))
    return Marking(is_right=is_right, text=" ".join(sentences).strip(), answers=[name(best)])

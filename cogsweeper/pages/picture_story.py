"""What a picture tells: one move and its argument, as lines of text and the sets of squares that they speak of."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from cogsweeper.board.position import Position
from cogsweeper.english import listed
from cogsweeper.estimates import figure, is_usable
from cogsweeper.pages.overlay import marks_of
from cogsweeper.pages.passages import conclusion_of, guess_heading
from cogsweeper.sentences.conditions import odds_assumption
from cogsweeper.trace.answer import Answer
from cogsweeper.trace.explanation import Explanation
from cogsweeper.trace.steps import Sentence, SquareSet, Step

_STEPS_TOLD = 4


class Caption(NamedTuple):
    text: str
    boxes: tuple[int, ...] = ()
    """The places in `Story.boxes` of the sets that it speaks of."""
    depth: int = 0
    is_warning: bool = False


@dataclass
class Story:
    heading: str
    lines: list[Caption] = field(default_factory=list)
    boxes: list[SquareSet] = field(default_factory=list)
    clues: list[str] = field(default_factory=list)
    marks: Mapping[str, str] = field(default_factory=dict)
    """By square: `safe`, `mine`, `safe-if`, `mine-if`, `guess` or `wrong`."""
    known: Mapping[str, str] = field(default_factory=dict)
    """The same for what steps that are not told have proven, which is marked only where it is in view."""

    @property
    def squares(self) -> list[str]:
        return [*self.marks, *self.clues, *(name for box in self.boxes for name in box.squares + box.minus)]


def story_of(
    position: Position, explanation: Explanation, square: str | None = None, answer: Answer | None = None
) -> Story:
    """The argument for `square`; without one, for the safe move that takes least telling, or else the guess.

    A certain move is preferred, and the moves that rest on a doubt are then listed under it with their conditions.
    An `answer` that holds no argument, such as a first hint, is shown as it stands.
    """
    if not explanation.consistent:
        heading = "No layout fits this board" + (", as it was read" if explanation.warning else "")
        story = Story(heading, [Caption(finding.text) for finding in explanation.findings])
        story.marks = {name: "wrong" for finding in explanation.findings for name in finding.squares}
    elif answer and not (answer.steps or explanation.guess or answer.verdict == "undecided"):
        return _of_answer(position, answer)
    else:
        story = _of_move(position, explanation, square)
    if explanation.warning:
        story.lines.insert(0, Caption(explanation.warning, is_warning=True))
    return story


def _of_answer(position: Position, answer: Answer) -> Story:
    clues = set(position.geometry.names(position.clues))
    marks = {answer.guess: "guess"} if answer.guess else {}
    return Story(answer.heading, [Caption(answer.text)], [], [name for name in answer.squares if name in clues], marks)


def _of_move(position: Position, explanation: Explanation, square: str | None) -> Story:
    flags = set(position.geometry.names(position.flags))
    by_id = {step.id: step for step in explanation.steps}
    if square:
        square = position.geometry.name(position.geometry.find(square))
        goals = [step for step in explanation.steps if square in step.safe + step.mines]
    else:
        goals = [step for step in explanation.steps if step.safe]
        if not goals and not explanation.guess:
            goals = [step for step in explanation.steps if not flags.issuperset(step.mines)]
    if not goals:
        return _without_proof(position, explanation, square)
    certain = [goal for goal in goals if not goal.assumes]
    chains = [_chain(goal, by_id, flags) for goal in (certain or goals)[:200]]
    story = _of_steps(min(chains, key=lambda steps: sum(step.fact_count for step in steps)))
    if certain and not square:
        story.lines += [Caption(moves.text, is_warning=True) for moves in explanation.conditional]
    return story


def _chain(goal: Step, by_id: dict[int, Step], flags: set[str]) -> list[Step]:
    """The goal and the steps that it needs, less those that only prove the player's own flags."""
    needed, waiting = {goal.id}, [goal]
    while waiting:
        for earlier in (by_id[number] for number in waiting.pop().after if number in by_id and number not in needed):
            if earlier.safe or earlier.confirms or not flags.issuperset(earlier.mines):
                needed.add(earlier.id)
                waiting.append(earlier)
    return [by_id[number] for number in sorted(needed)]


def _of_steps(steps: list[Step]) -> Story:
    untold, told, goal = steps[:-_STEPS_TOLD], steps[-_STEPS_TOLD:], steps[-1]
    story = Story(conclusion_of(goal), marks=marks_of(told), known=marks_of(untold))
    if untold:
        story.lines.append(Caption(f"Earlier steps settle {listed(story.known, most=8)}, as the small marks show."))
    for step in told:
        story.clues += step.clues
        for sentence in step.sentences or [Sentence(text=step.text)]:
            boxes = dict.fromkeys(_box_for(each, story) for each in sentence.sets if not _is_verdict(each, story))
            story.lines.append(Caption(sentence.text, tuple(boxes), sentence.depth, sentence.role == "assumption"))
        if step.pattern and step.sentences and not step.is_routine:
            story.lines[-1] = story.lines[-1]._replace(text=f"{story.lines[-1].text} ({step.pattern} pattern)")
    return story


def _is_verdict(squares: SquareSet, story: Story) -> bool:
    """The marks on its squares say all that a box would."""
    marks = {story.marks.get(name, "").removesuffix("-if") for name in squares.squares}
    is_full = marks == {"mine"} and squares.counts == [1] and len(squares.squares) == 1
    return not squares.minus and (is_full or (marks == {"safe"} and squares.counts == [0]))


def _box_for(squares: SquareSet, story: Story) -> int:
    """A set that is spoken of again keeps its box, with the last thing said of it."""
    for index, box in enumerate(story.boxes):
        is_same = (set(box.squares), set(box.minus)) == (set(squares.squares), set(squares.minus))
        if is_same and set(squares.counts) <= set(box.counts):
            story.boxes[index] = squares
            return index
    story.boxes.append(squares)
    return len(story.boxes) - 1


def _without_proof(position: Position, explanation: Explanation, square: str | None) -> Story:
    guess, odds = explanation.guess, explanation.odds
    if guess and square in (None, guess.square):
        known = marks_of(explanation.steps)
        return Story(guess_heading(guess), [Caption(guess.text)], marks={guess.square: "guess"}, known=known)
    story = Story(f"{square} is not proven" if square else "No move to show", [*map(Caption, explanation.notes)])
    if square:
        story.marks = {square: "guess"}
        if odds and square in odds.squares and is_usable(odds.error):
            chance = f"Its chance of a mine is {figure(odds.squares[square], odds.error)}."
            story.lines.insert(0, Caption(f"{chance} {odds_assumption(position)}" if odds.assumes else chance))
    return story

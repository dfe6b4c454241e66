"""What a picture tells: one move and its argument, as lines of text and the sets of squares that they speak of."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from cogsweeper.agent.summary import about_unknowns, hard_step_of, starting_flags
from cogsweeper.board.position import Position
from cogsweeper.estimates import figure, is_usable
from cogsweeper.pages.notes import note_in_words
from cogsweeper.pages.overlay import marks_of, marks_of_findings
from cogsweeper.pages.passages import conclusion_of, guess_heading
from cogsweeper.pages.picture_signs import PictureMark
from cogsweeper.pages.shortest_proof import shortest_proof
from cogsweeper.pages.view import impossible_title
from cogsweeper.rulebook.wording import Wording
from cogsweeper.sentences.conditions import odds_assumption
from cogsweeper.sentences.steps import step_text
from cogsweeper.trace.answer import Answer
from cogsweeper.trace.explanation import Explanation
from cogsweeper.trace.steps import Sentence, SquareSet, Step, chosen_by

_MOST_STEPS_TOLD = 4
_SENTENCES_TO_AIM_FOR = 14  # The last step and the hard one are told in full, however many sentences they take.
_SQUARES_NAMED = 8


class Caption(NamedTuple):
    """A sentence under the board."""

    text: str
    boxes: tuple[int, ...] = ()
    """The indices in `Story.boxes` of the sets that it speaks of."""
    depth: int = 0
    """How many suppositions are in force."""
    is_warning: bool = False
    is_hard: bool = False
    """Whether it belongs to the step that takes most thought."""


@dataclass
class Story:
    heading: str
    lines: list[Caption] = field(default_factory=list)
    boxes: list[SquareSet] = field(default_factory=list)
    """The sets to draw a border round."""
    clues: list[str] = field(default_factory=list)
    marks: Mapping[str, PictureMark] = field(default_factory=dict)
    known: Mapping[str, PictureMark] = field(default_factory=dict)
    """The marks of what steps that are not told have proven, which are drawn only where they are in view."""
    chosen: list[str] = field(default_factory=list)
    """The options of unknowns that its steps prove true, told or not."""

    @property
    def squares(self) -> list[str]:
        """The places that must be in view."""
        return [*self.marks, *self.clues, *(name for box in self.boxes for name in box.squares + box.minus)]


def story_of(
    position: Position, explanation: Explanation, square: str | None = None, answer: Answer | None = None
) -> Story:
    """The argument for `square`; without one, for the safe move that takes least telling, or else the guess.

    A certain move is preferred, and the moves that rest on a doubt are then listed under it with their conditions.
    An `answer` that holds no argument, such as a first hint, is shown as it stands.
    """
    if not explanation.consistent:
        findings = [Caption(finding.text) for finding in explanation.findings]
        heading = impossible_title(explanation, position.wording)
        story = Story(heading, findings, marks=marks_of_findings(explanation.findings))
    elif answer and not (answer.steps or explanation.guess or answer.verdict == "undecided"):
        return _of_answer(position, answer)
    elif answer and answer.unknowns:
        story = _of_proof(answer.steps, position.wording)
        story.heading = answer.text
    else:
        name = position.geometry.name(position.geometry.find(square)) if square else None
        story = _of_move(position, explanation, name, answer.right_flags if answer else [])
    if known := about_unknowns(position, story.chosen):
        story.lines.append(Caption(known))
    if explanation.warning:
        story.lines.insert(0, Caption(explanation.warning, is_warning=True))
    return story


def _of_answer(position: Position, answer: Answer) -> Story:
    """An answer's own text, with the clues that it points to and any guess that it names."""
    all_clues = set(position.geometry.names(position.clues))
    story = Story(answer.heading, [Caption(answer.text)], clues=[name for name in answer.squares if name in all_clues])
    if answer.guess:
        story.marks = {answer.guess: "guess"}
    return story


def _of_move(position: Position, explanation: Explanation, square: str | None, taken_flags: list[str]) -> Story:
    """The shortest proof of `square`, or of any move. `taken_flags` are those that its steps already start from."""
    proof = shortest_proof(position, explanation, square)
    if proof is None:
        return _without_proof(position, explanation, square)
    story = _of_proof(proof.steps, position.wording)
    if flags := taken_flags or proof.flags:
        story.lines.insert(0, Caption(starting_flags(flags, position.wording)))
    if not proof.steps[-1].assumes and not square:
        story.lines += [Caption(moves.text, is_warning=True) for moves in explanation.conditional]
    return story


def _of_proof(steps: list[Step], words: Wording) -> Story:
    """A proof's last few steps and its hard one in words, and the results of the others as small marks."""
    hard_step = hard_step_of(steps)
    told_ids = _ids_to_tell(steps, hard_step)
    told = [step for step in steps if step.id in told_ids]
    untold = [step for step in steps if step.id not in told_ids]
    story = Story(conclusion_of(steps[-1], words), marks=marks_of(told), known=marks_of(untold))
    story.chosen = chosen_by(steps)
    if story.known:
        squares = words.listed(story.known, most=_SQUARES_NAMED)
        story.lines.append(Caption(words.say("picture.other_steps", squares=squares)))
    for step in told:
        _tell(story, step, step.id == hard_step, words)
    return story


def _ids_to_tell(steps: list[Step], hard_step: int | None) -> set[int]:
    """The ids of the last step and the hard one, and of as many just before the last as leave the picture short."""
    chosen = [step for step in steps if step.id in (hard_step, steps[-1].id)]
    for step in reversed(steps[:-1]):
        if step.id == hard_step:
            continue
        sentence_count = sum(len(each.sentences) for each in (*chosen, step))
        if len(chosen) == _MOST_STEPS_TOLD or sentence_count > _SENTENCES_TO_AIM_FOR:
            break
        chosen.append(step)
    return {step.id for step in chosen}


def _tell(story: Story, step: Step, is_hard: bool, words: Wording) -> None:
    """Add a step's clues, sets and sentences to a story. Its last sentence ends with the name of its pattern."""
    story.clues += step.clues
    if is_hard:
        story.lines.append(Caption(words.say("picture.hard_step"), is_warning=True, is_hard=True))
    pattern = step.pattern if step.sentences and not step.is_routine else None
    sentences = step.sentences or [Sentence(text=step.text)]
    for number, sentence in enumerate(sentences, 1):
        text = step_text([sentence], pattern if number == len(sentences) else None, words)
        sets = [each for each in sentence.sets if not _is_shown_by_marks(each, story)]
        boxes = dict.fromkeys(_add_box(story, each) for each in sets)
        story.lines.append(Caption(text, tuple(boxes), sentence.depth, sentence.role == "assumption", is_hard))


def _is_shown_by_marks(square_set: SquareSet, story: Story) -> bool:
    """Whether the story's marks say all that a border would: the set is one marked mine, or is all marked safe."""
    if square_set.minus:
        return False
    marks = {story.marks.get(name) for name in square_set.squares}
    if square_set.counts == [0]:
        return marks <= {"safe", "safe-if"}
    return square_set.counts == [1] and len(square_set.squares) == 1 and marks <= {"mine", "mine-if"}


def _add_box(story: Story, square_set: SquareSet) -> int:
    """Give a set a box, and return its index. A set that comes up again, with more known of it, keeps its box."""
    for index, box in enumerate(story.boxes):
        is_same = set(box.squares) == set(square_set.squares) and set(box.minus) == set(square_set.minus)
        if is_same and set(square_set.counts) <= set(box.counts):
            story.boxes[index] = square_set
            return index
    story.boxes.append(square_set)
    return len(story.boxes) - 1


def _without_proof(position: Position, explanation: Explanation, square: str | None) -> Story:
    """The recommended guess; or for another square that is asked about, its odds; or that there is no move."""
    words = position.wording
    guess, odds = explanation.guess, explanation.odds
    if guess and square in (None, guess.square):
        heading = guess_heading(guess, words)
        known = marks_of(explanation.steps)
        return Story(
            heading,
            [Caption(guess.text)],
            marks={guess.square: "guess"},
            known=known,
            chosen=chosen_by(explanation.steps),
        )
    lines = [Caption(note_in_words(note, words)) for note in explanation.notes]
    if square is None:
        return Story(words.say("picture.no_move"), lines)
    if odds and square in odds.squares and is_usable(odds.error):
        chance = words.say("picture.chance", chance=figure(odds.squares[square], odds.error, words))
        assumption = odds_assumption(position) if odds.assumes else ""
        lines.insert(0, Caption(words.paragraph([chance, assumption])))
    return Story(words.say("picture.not_proven", square=square), lines, marks={square: "guess"})

"""Steps, findings and guesses in one form: a few sentences, and the squares to light while they are read."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple

from cogsweeper import limits
from cogsweeper.board.position import Position
from cogsweeper.board.unknown_badges import options_by_name
from cogsweeper.board.unknown_words import option_clauses
from cogsweeper.estimates import figure
from cogsweeper.pages.drawing import ScriptBorder, script_borders
from cogsweeper.reviewing.pattern_names import pattern_title
from cogsweeper.rulebook.wording import Wording, capitalised
from cogsweeper.trace.guess import Guess
from cogsweeper.trace.report import Finding, repair_sentence
from cogsweeper.trace.steps import Sentence, Step

Tone = Literal["plain", "good", "luck", "warn", "bad"]
_SHORTEST_FOLD = 3
_SQUARES_IN_A_HEADING = 5
_MOST_SENTENCES_RUN_TOGETHER = 3


class Paragraph(NamedTuple):
    indent: int
    sentences: list[tuple[int, Sentence]]
    """Each with its index in the passage."""


@dataclass(frozen=True)
class Passage:
    label: str
    """A step's number, or a sign for any other kind of passage."""
    heading: str
    text: str
    tag: str | None = None
    """A word or two beside the heading, such as the name of a pattern."""
    clues: Sequence[str] = ()
    shared: Sequence[str] = ()
    safe: Sequence[str] = ()
    mines: Sequence[str] = ()
    chosen: Sequence[str] = ()
    """The options of unknowns that it proves true."""
    laid: Sequence[str] = ()
    """The mines of a layout that is being shown."""
    sentences: Sequence[Sentence] = ()
    """The text in pieces, where it came so."""
    borders: Sequence[Sequence[ScriptBorder]] = ()
    """For each sentence, the borders of the sets that it speaks of. Empty if the passage draws none."""
    is_minor: bool = False
    """Whether it may be folded away."""
    is_hard: bool = False
    """Whether it is the step of its proof that takes most thought."""
    settles_unknowns: bool = False
    is_conditional: bool = False
    """Whether its squares are safe, or mines, only if some doubts were read rightly."""

    @property
    def is_long(self) -> bool:
        """Whether it reads better with each sentence on a line of its own."""
        return len(self.sentences) > _MOST_SENTENCES_RUN_TOGETHER

    @property
    def paragraphs(self) -> list[Paragraph]:
        """The sentences, indented by the suppositions in force. Each case of a proof by cases starts a paragraph."""
        suppositions = sum(sentence.role == "suppose" and sentence.depth == 1 for sentence in self.sentences)
        # A step with a single outer supposition is wholly about it, so that one needs no indent.
        unindented_depth = 1 if suppositions == 1 else 0
        paragraphs: list[Paragraph] = []
        for index, sentence in enumerate(self.sentences):
            indent = max(sentence.depth - unindented_depth, 0)
            starts_a_case = sentence.role == "suppose" and indent > 0
            if not paragraphs or paragraphs[-1].indent != indent or starts_a_case:
                paragraphs.append(Paragraph(indent, []))
            paragraphs[-1].sentences.append((index, sentence))
        return paragraphs


class Run(NamedTuple):
    """Passages that follow one another in a list."""

    is_folded: bool
    passages: list[Passage]


def of_steps(steps: Sequence[Step], position: Position, hard_step: int | None = None) -> list[Passage]:
    """A numbered passage for each step, up to the limit of a page. `hard_step` is the id of one to mark as hard.

    `position` gives the language and the shapes of the squares, so any position of the same board will do.
    """
    words = position.wording
    passages = []
    for number, step in enumerate(steps[: limits.PAGE_STEPS], 1):
        is_hard = step.id == hard_step
        may_be_folded = not is_hard and number < len(steps)
        passages.append(_of_step(step, position, str(number), is_hard, may_be_folded))
    if left_out := len(steps) - len(passages):
        passages.append(Passage("+", words.plural("page.steps.more", left_out), words.say("page.steps.in_json")))
    return passages


def of_finding(finding: Finding, words: Wording) -> Passage:
    """A finding with its repairs, headed by its kind. The kind of a user's own check is shown as it is written."""
    key = f"page.fault.{finding.kind}"
    heading = words.say(key) if words.has(key) else finding.kind
    text = words.paragraph([finding.text, repair_sentence(finding, words)])
    line = words.say("page.about.line", line=finding.line) if finding.line else None
    return Passage("!", heading, text, tag=line, clues=finding.squares)


def of_guess(guess: Guess, words: Wording) -> Passage:
    """The recommended guess, with its reasons."""
    return Passage("?", words.say("page.title.guess", square=guess.square), guess.text)


def conclusion_of(step: Step, words: Wording) -> str:
    """What a step settles, as a heading."""
    squares_by_key = {
        "page.title.safe": step.safe,
        "page.title.mines": step.mines,
        "page.title.confirmed": step.confirms,
    }
    conclusion = words.clauses(
        words.plural(key, len(squares), squares=words.listed(squares, most=_SQUARES_IN_A_HEADING))
        for key, squares in squares_by_key.items()
        if squares
    )
    return words.say("page.title.if_read_rightly", conclusion=conclusion) if step.assumes else conclusion


def guess_heading(guess: Guess, words: Wording) -> str:
    """The square to guess and its chance of being safe, as a heading."""
    if guess.basis == "blind":
        return words.say("page.title.blind_guess", square=guess.square)
    key = "page.title.guess_if_read_rightly" if guess.assumes else "page.title.guess_with_odds"
    return words.say(key, square=guess.square, chance=figure(1 - guess.mine_probability, guess.error, words))


def folded(passages: Sequence[Passage]) -> list[Run]:
    """The passages in runs. A long run of minor ones is folded away, so that the real argument meets the eye first."""
    runs = []
    for is_minor, group in groupby(passages, lambda passage: passage.is_minor):
        members = list(group)
        runs.append(Run(is_minor and len(members) >= _SHORTEST_FOLD, members))
    return runs


def _heading_of(step: Step, position: Position) -> str:
    """What a step settles: its squares and the values that it finds, or failing those, the values that it rules out."""
    words = position.wording
    on_squares = conclusion_of(step, words) if step.safe or step.mines or step.confirms else ""
    if not (step.chosen or step.excluded):
        return on_squares
    chosen = options_by_name(position.geometry, step.chosen)
    excluded = [] if on_squares or chosen else options_by_name(position.geometry, step.excluded)
    clauses = option_clauses(chosen, excluded, words)
    if excluded and len(clauses) > 1:
        clauses = [words.say("folded.unknowns")]
    return capitalised(words.clauses(filter(None, [on_squares, *clauses])))


def _is_minor(step: Step) -> bool:
    """Whether a step frees no square and finds no value, and takes one clue or only rules values out by one rule."""
    only_rules_out = bool(step.excluded) and step.fact_count == 1 and not step.mines
    return (step.is_routine or only_rules_out) and not (step.safe or step.chosen)


def _of_step(step: Step, position: Position, label: str, is_hard: bool, may_be_folded: bool) -> Passage:
    """One step. If it takes only one clue it has no borders or pattern."""
    words = position.wording
    tag = None
    borders = []
    # A step from the first release has no sentences, and its text ends with the name of its pattern.
    if step.sentences and not step.is_routine:
        tag = pattern_title(step.pattern, words) if step.pattern else None
        borders = [script_borders(position, sentence.sets) for sentence in step.sentences]
    return Passage(
        label,
        _heading_of(step, position),
        step.text,
        tag=tag,
        clues=step.clues,
        shared=step.shared,
        safe=step.safe,
        mines=step.mines,
        chosen=step.chosen,
        sentences=step.sentences,
        borders=borders,
        is_minor=may_be_folded and _is_minor(step),
        is_hard=is_hard,
        settles_unknowns=bool(step.chosen or step.excluded),
        is_conditional=bool(step.assumes),
    )

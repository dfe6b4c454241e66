"""Steps, findings and guesses in one form: a few sentences, and the squares to light while they are read."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from cogsweeper import limits
from cogsweeper.english import capitalised, listed
from cogsweeper.estimates import figure
from cogsweeper.rulebook.rulebook import CLASSIC
from cogsweeper.trace.guess import Guess
from cogsweeper.trace.report import Finding, repair_sentence
from cogsweeper.trace.steps import Sentence, Step

Tone = Literal["plain", "good", "luck", "warn", "bad"]
_SHORTEST_FOLD = 3


@dataclass(frozen=True)
class Passage:
    label: str
    heading: str
    text: str
    tag: str | None = None
    clues: Sequence[str] = ()
    shared: Sequence[str] = ()
    safe: Sequence[str] = ()
    mines: Sequence[str] = ()
    laid: Sequence[str] = ()
    """The mines of a layout that is being shown."""
    is_minor: bool = False
    sentences: Sequence[Sentence] = ()
    """The text in pieces, where it came so."""
    has_boxes: bool = False
    is_conditional: bool = False
    """Whether its squares are safe, or mines, only if some doubts were read rightly."""

    @property
    def paragraphs(self) -> list[tuple[int, list[tuple[int, Sentence]]]]:
        """The numbered sentences in runs, each with how far to indent it. Each case starts a run."""
        runs: list[tuple[int, list[tuple[int, Sentence]]]] = []
        # A single supposition that the step opens with is the step itself, and needs no indent.
        opens = [sentence.depth for sentence in self.sentences if sentence.role == "suppose"].count(1) == 1
        for number, sentence in enumerate(self.sentences):
            depth = max(sentence.depth - 1, 0) if opens else sentence.depth
            if not runs or runs[-1][0] != depth or (sentence.role == "suppose" and depth):
                runs.append((depth, []))
            runs[-1][1].append((number, sentence))
        return runs


def of_steps(steps: Sequence[Step]) -> list[Passage]:
    """A step that only finds mines by one clue is minor, unless it is the last word."""
    passages = [
        Passage(
            str(number),
            conclusion_of(step),
            step.text,
            None if step.is_routine else step.pattern,
            step.clues,
            step.shared,
            step.safe,
            step.mines,
            is_minor=step.is_routine and not step.safe and step is not steps[-1],
            sentences=step.sentences,
            has_boxes=not step.is_routine,
            is_conditional=bool(step.assumes),
        )
        for number, step in enumerate(steps[: limits.PAGE_STEPS], 1)
    ]
    if len(steps) > len(passages):
        passages.append(Passage("+", f"{len(steps) - len(passages):,} more steps", "The JSON output has them all."))
    return passages


def conclusion_of(step: Step) -> str:
    """What a step settles, as a heading."""
    claims = (
        (step.safe, "is safe", "are safe"),
        (step.mines, "is a mine", "are mines"),
        (step.confirms, "is settled, whatever it shows", "are settled, whatever they show"),
    )
    said = "; ".join(f"{listed(names, most=5)} {many if names[1:] else one}" for names, one, many in claims if names)
    return f"If the board was read rightly, {said}" if step.assumes else said


def guess_heading(guess: Guess) -> str:
    if guess.basis == "blind":
        return f"Blind guess: {guess.square}"
    proviso = ", if the board was read rightly" if guess.assumes else ""
    return f"Best guess: {guess.square}, {figure(1 - guess.mine_probability, guess.error)} safe{proviso}"


def of_finding(finding: Finding) -> Passage:
    text = f"{finding.text} {repair_sentence(finding, CLASSIC.wording)}".strip()
    place = f"line {finding.line}" if finding.line else None
    return Passage("!", capitalised(finding.kind.replace("_", " ")), text, place, finding.squares)


def of_guess(guess: Guess) -> Passage:
    return Passage("?", f"Best guess: {guess.square}", guess.text)


def folded(passages: Sequence[Passage]) -> list[tuple[bool, list[Passage]]]:
    """Runs of passages, each with whether to fold it away so that the real argument comes first to the eye."""
    runs = [(is_minor, list(run)) for is_minor, run in groupby(passages, lambda passage: passage.is_minor)]
    return [(is_minor and len(run) >= _SHORTEST_FOLD, run) for is_minor, run in runs]

"""A named pattern for the terminal, and the pointer to it from wherever patterns are named."""

from collections.abc import Iterable

from cogsweeper.api.rules import pattern_names, worked_example
from cogsweeper.english import printable
from cogsweeper.reviewing.shell_commands import pattern_command
from cogsweeper.rulebook.language import ENGLISH, Language
from cogsweeper.rulebook.patterns import PatternSpec
from cogsweeper.rulebook.wording import Wording
from cogsweeper.terminal.board import LIT
from cogsweeper.terminal.marked_part import marked_lines, marks_of, proof_lines
from cogsweeper.terminal.output import paint, wrapped


def pattern_lines(spec: PatternSpec, colour: bool, language: Language = ENGLISH) -> list[str]:
    """A pattern's name, what it is, its picture with the squares that it settles, and their proof."""
    position, steps = worked_example(spec, language)
    words = position.wording
    settled = {square: mark for square, mark in marks_of(steps).items() if mark != LIT}
    sentences = [words.translated(spec.about or "")]
    if spec.mines_left is not None:
        sentences.append(words.plural("review.pattern.mines_left", spec.mines_left))
    return [
        paint(printable(words.translated(spec.name)), "bold", colour),
        *wrapped(words.paragraph(sentences)),
        "",
        *marked_lines(position, settled, colour),
        "",
        *proof_lines(steps),
        "",
        *wrapped(words.say("review.pattern.key")),
    ]


def look_up_lines(names: Iterable[str | None], words: Wording, lead: str = "") -> list[str]:
    """The command that draws the first of these patterns to have a picture, in a sentence. Empty if none has."""
    with_pictures = pattern_names()
    for name in names:
        if name in with_pictures:
            return wrapped(words.say("review.pattern.look_up", command=pattern_command(name)), lead=lead)
    return []

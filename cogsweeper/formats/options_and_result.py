"""What every reader is given, and what it gives back."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from cogsweeper.board.doubts import TOTAL
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.rulebook.language import ENGLISH, Language
from cogsweeper.rulebook.loader import Reference, load_rules
from cogsweeper.rulebook.rulebook import CLASSIC, Rulebook
from cogsweeper.rulebook.source import Source
from cogsweeper.rulebook.wording import Wording

if TYPE_CHECKING:
    from cogsweeper.game.log import GameLog


@dataclass(frozen=True)
class ReadOptions:
    mines: int | None = None
    """Overrides the file's total."""
    rules: Sequence[Reference] = ()
    """Added to the file's own. Paths are taken from the current folder."""
    dialect: str | None = None
    symbols: str | None = None
    """What symbols mean, as in `covered=x flag=!`. The roles of the others are inferred."""
    crop: bool = False
    confirm: Sequence[str] = ()
    """The doubts to take as they were read, or `all`."""
    trust_flags: bool = False
    density: float | None = None
    folder: Path | None = Path()
    """Where rule files named inside the file are looked for. With None, no file on disk is ever opened."""
    rule_files: Mapping[str, Source] = field(default_factory=dict)
    """Rule files by file name, which a board may name though they are not on disk."""
    game: int = 1
    """Which game of a log that holds several."""
    language: Language = ENGLISH
    """What answers about the file are worded in."""

    @property
    def wording(self) -> Wording:
        """The sentences in which a reader's notes are written."""
        return CLASSIC.in_language(self.language).wording

    def rulebook(self, named: Iterable[str] = ()) -> Rulebook:
        """The rules `named` in a file, together with those that the options choose."""
        if self.folder is None:
            source_by_stem = {Path(name).stem.lower(): source for name, source in self.rule_files.items()}
            sources_or_names = [source_by_stem.get(Path(name).stem.lower(), name) for name in named]
            return load_rules([*sources_or_names, *self.rules], None, self.language)
        references: list[Reference] = []
        for name in named:
            source = load_rules([name], self.folder).sources[-1]  # A refusal then quotes the name as the file has it.
            references.append(source if source.built_in else self.folder / name)
        return load_rules([*references, *self.rules], language=self.language)

    def applied_to(self, position: Position) -> Position:
        """The position with these options' total, trust in flags, density, confirmed doubts, language and crop."""
        total = position.total if self.mines is None or position.is_cropped else self.mines
        trust_flags = self.trust_flags or position.trust_flags
        position = replace(position, total=total, trust_flags=trust_flags, density=self.density)
        position = position.confirming(*self.confirm).in_language(self.language)
        if self.mines is not None:
            position = position.confirming(TOTAL)
        return position.cropped() if self.crop else position


@dataclass
class Reading:
    content: "Position | Layout | GameLog"
    form: str
    """The format. Its name, as a user would say it, is at the key `read.form.FORM`."""
    notes: list[str] = field(default_factory=list)
    """Each choice that the reader made and the user should know of."""
    rules: Rulebook = CLASSIC
    """The rules in force: the file's and the chosen ones."""
    other: Position | Layout | None = None
    """For a file that holds both a position and a layout, the one that is not `content`."""
    symbols: str = ""
    """The role that each symbol was given, as `ReadOptions.symbols` takes it."""
    line: int | None = None
    """In a file of several boards, the line on which this one starts."""
    may_be_several: bool = False
    """Whether the text has gaps or more rows, so that it could also be read as several boards."""


def sides_in_words(sides: Iterable[str], words: Wording) -> str:
    """Sides of a board, as a note lists them: `left and top`."""
    return words.listed(words.say(f"read.side.{side}") for side in sides)

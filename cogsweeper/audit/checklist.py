"""Running the checks of the rule files on one subject at a time, such as a move or a flag."""

from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from typing import Any

from cogsweeper import english, limits
from cogsweeper.board.geometry import Geometry
from cogsweeper.board.place_words import place_in_words
from cogsweeper.board.position import Position
from cogsweeper.board.reading import ClueReader
from cogsweeper.errors import nearest, quoted
from cogsweeper.rulebook.checks import Check, Subject, compile_check
from cogsweeper.rulebook.expressions import filled
from cogsweeper.rulebook.language import on_one_line
from cogsweeper.rulebook.library import shelf_of
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.rulebook.wording import Wording
from cogsweeper.trace.report import Finding

Squares = frozenset[int]


class CheckValues(dict[str, Any]):
    """What the expressions of a check may ask about one subject, by name.

    A name that is not among the keys is an attribute, which is worked out when a check first asks for it.
    """

    words: Wording
    """The reader's language. The checklist sets it before it runs any check."""

    def __missing__(self, name: str) -> Any:
        """Work out the attribute of this name, and keep it as a key so that it is worked out only once."""
        self[name] = getattr(self, name)
        return self[name]

    def finding_fields(self) -> dict[str, Any]:
        """Fields that a finding about this subject has, beyond those that the check itself gives."""
        return {}

    def counted(self, number: int, noun: str) -> str:
        """`1 mine` or `3 mines`, in the reader's language. A noun that it does not know takes the English plural."""
        key = noun.replace(" ", "_")
        if isinstance(number, int) and self.words.has(f"noun.{key}.several"):
            return self.words.counted(number, key)
        return english.counted(number, noun)

    def in_words(self, term: str) -> str:
        """A move's type or a game's result, such as `chord` or `won`, as the reader's language says it."""
        key = f"check.term.{term}"
        return self.words.say(key) if self.words.has(key) else term


class BoardValues(CheckValues):
    """The values of any subject that lies on a board."""

    def __init__(self, get_position: Callable[[], Position], **values: Any) -> None:
        """The position is given as a function, since most checks never need it and building one is slow."""
        super().__init__(values)
        self._get_position = get_position

    @property
    def position(self) -> Position:
        return self._get_position()

    @property
    def board(self) -> Squares:
        """Every square of the board."""
        return frozenset(self.position.geometry.squares)

    @property
    def edge(self) -> Squares:
        """The squares on the edge of the board."""
        grid = self.position.geometry.grid("the edge")
        return frozenset(square for square in self.board if grid.is_edge(square))

    @property
    def covered(self) -> Squares:
        return frozenset(self.position.covered)

    @property
    def flags(self) -> Squares:
        return frozenset(self.position.flags)

    @property
    def total(self) -> int:
        """The total of mines, or 0 if the position gives none."""
        return self.position.total or 0

    @property
    def mines_a_square(self) -> int:
        """The most mines that the rules allow on one square."""
        return self.position.rules.mines_a_square

    @property
    def has_total(self) -> bool:
        return self.position.total is not None

    def around(self, squares: Squares) -> Squares:
        """The squares that a number on any of these squares would count."""
        reader = ClueReader(self.position.geometry, self.position.rules.clue)
        return self.board.intersection(other for square in squares for other in reader.looks_at(square))

    def row(self, squares: Squares) -> Squares:
        """Every square that shares a row with one of these."""
        return self._sharing_a_coordinate(squares, axis=1)

    def column(self, squares: Squares) -> Squares:
        """Every square that shares a column with one of these."""
        return self._sharing_a_coordinate(squares, axis=0)

    def _sharing_a_coordinate(self, squares: Squares, axis: int) -> Squares:
        """Every square with the same x (axis 0) or the same y (axis 1) as one of these."""
        grid = self.position.geometry.grid("a row or column")
        coordinates = {grid.xy(square)[axis] for square in squares}
        return frozenset(square for square in grid.squares if grid.xy(square)[axis] in coordinates)


@lru_cache(maxsize=64)
def checks_of(rules: Rulebook) -> dict[Subject, list[Check]]:
    """The checks in force, by subject. A user's check with a built-in's name takes its place.

    Raises InputError if a check's `unless` names no check.
    """
    sources = rules.with_shelf("checks")
    known_names = {spec.name for source in (*shelf_of("checks"), *sources) for spec in source.file.checks}
    specs_by_name = {}
    for source in sources:
        for index, spec in enumerate(source.file.checks):
            unknown_names = set(spec.unless) - known_names
            if unknown_names:
                name = min(unknown_names)
                cause = f"there is no check {quoted(name)}.{nearest(name, known_names)}"
                raise source.error(("checks", index, "unless"), cause)
            if spec.name not in rules.left_out:
                specs_by_name[spec.name] = spec
    checks: dict[Subject, list[Check]] = {}
    for spec in specs_by_name.values():
        checks.setdefault(spec.each, []).append(compile_check(spec))
    return checks


class Checklist:
    """Runs the checks on the subjects of one board or game, and keeps their findings."""

    def __init__(self, rules: Rulebook, geometry: Geometry | None) -> None:
        """`geometry` names the squares. It is None for the tests of fairness, which are about no one board."""
        self.words = rules.wording
        self.findings: list[Finding] = []
        self.notes: list[str] = []
        self.complete = True
        """False once something could not be checked."""
        self.consistent = True
        """False once a finding blames the game."""
        self._checks = checks_of(rules)
        own_files = [source.file for source in rules.sources if not source.built_in]
        self._own_names = {spec.name for file in own_files for spec in file.checks}
        self._has_run: set[str] = set()
        self._geometry = geometry
        self._fired: set[tuple[str, int | None]] = set()
        """The name of each check that has found something, with the line of the log on which it did."""

    def run(
        self, subject: Subject, subjects: Iterable[CheckValues], line: int | None = None, lacking: Collection[str] = ()
    ) -> None:
        """Run each check for this kind of subject on each of the `subjects`, and keep a finding where one fires.

        A check that asks for one of the `lacking` names is left out.
        """
        checks = self._checks.get(subject, [])
        if lacking:
            checks = [check for check in checks if check.names.isdisjoint(lacking)]
        self._has_run.update(check.spec.name for check in checks)
        if not checks:
            return  # The subjects are worked out on demand, and some are costly.
        for values in subjects:
            values.words = self.words
            for check in checks:
                # Testing `_fired` first keeps an honest game, in which nothing has fired, quick to check.
                if self._fired and self._is_silenced(check, line):
                    continue
                if check.when.evaluate(values):
                    self._add_finding(check, values, line)

    def note(self, key: str, **gaps: object) -> None:
        """Add the sentence at this key to the report's notes, unless it is there already."""
        text = self.words.say(key, **gaps)
        if text not in self.notes:
            self.notes.append(text)

    def note_checks_not_run(self, key: str, subjects: Iterable[Subject]) -> None:
        """Add a note that names the user's own checks on these subjects that have not been run, if there are any."""
        names = [check.spec.name for subject in subjects for check in self._checks.get(subject, ())]
        left_out = [name for name in names if name in self._own_names and name not in self._has_run]
        if left_out:
            self.notes.append(self.words.plural(key, len(left_out), checks=self.words.listed(left_out)))

    def undecided(self, key: str, **gaps: object) -> None:
        """Mark the check as incomplete, with a note that says what was left unchecked."""
        self.complete = False
        self.note(key, **gaps)

    def _is_silenced(self, check: Check, line: int | None) -> bool:
        """Whether a check that this one's `unless` names has already fired on this line of the log."""
        return any((name, line) in self._fired for name in check.spec.unless)

    def _add_finding(self, check: Check, values: CheckValues, line: int | None) -> None:
        """Record that a check fired. Past the limit on findings, only the first that blames the game is listed."""
        spec = check.spec
        self._fired.add((spec.name, line))
        is_first_fault = self.consistent and spec.blame == "game"
        if is_first_fault:
            self.consistent = False
        elif len(self.findings) >= limits.FINDINGS:
            self.note("check.note.findings_cut", count=self.words.digits(limits.FINDINGS))
            return
        squares = check.squares.evaluate(values) if check.squares else ()
        finding = Finding(
            kind=spec.kind or spec.name,
            squares=self._names(squares),
            line=line,
            text=self._sentence(check, values),
            check=spec.name,
            blame=spec.blame,
            **values.finding_fields(),
        )
        self.findings.append(finding)

    def _sentence(self, check: Check, values: CheckValues) -> str:
        """What a check says about this subject: the first of its sentences that applies, translated and filled in."""
        sentence = next(each for each in check.sentences if each.when.evaluate(values))
        fillings = {gap: self._as_text(expression.evaluate(values)) for gap, expression in sentence.gaps.items()}
        template = on_one_line(self.words.translated(sentence.text))
        return on_one_line(filled(template, fillings))

    def _names(self, squares: Iterable[int]) -> list[str]:
        return self._geometry.names(squares) if self._geometry else []

    def _as_text(self, value: object) -> str:
        """The value of an expression as a sentence shows it: squares as a list of names, a condition as yes or no."""
        if isinstance(value, frozenset):
            return self.words.listed(place_in_words(name, self.words) for name in self._names(value))
        if isinstance(value, bool):
            return self.words.say("check.term.yes" if value else "check.term.no")
        if isinstance(value, float):
            return f"{value:g}"
        return str(value)


class SilentChecklist(Checklist):
    """Keeps which checks fire and where, without the words and proofs that make a finding costly."""

    def _add_finding(self, check: Check, values: CheckValues, line: int | None) -> None:
        spec = check.spec
        self._fired.add((spec.name, line))
        if spec.blame != "game":
            return
        self.consistent = False
        # Finding the clues of a conflict takes a search.
        squares = check.squares.evaluate(values) if check.squares and spec.each != "conflict" else ()
        self.findings.append(Finding(kind=spec.kind or spec.name, squares=self._names(squares), line=line, text=""))

"""Running the checks of the rule files on one subject at a time."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from cogsweeper import limits
from cogsweeper.board.geometry import Geometry
from cogsweeper.board.position import Position
from cogsweeper.board.reading import ClueReader
from cogsweeper.english import listed
from cogsweeper.errors import nearest, quoted
from cogsweeper.rulebook.checks import Check, Subject, compile_check
from cogsweeper.rulebook.library import shelf_of
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.trace.report import Finding

Squares = frozenset[int]


class CheckValues(dict[str, Any]):
    """The values that checks may ask for. One that is not given is an attribute, worked out on first use."""

    def __missing__(self, name: str) -> Any:
        self[name] = getattr(self, name)
        return self[name]

    def details(self) -> dict[str, Any]:
        """Further fields for a finding about this subject."""
        return {}


class BoardValues(CheckValues):
    def __init__(self, view: Callable[[], Position], **values: Any) -> None:
        """`view` gives the position. Most checks never need it, and building one for each move would be slow."""
        super().__init__(values)
        self.view = view

    @property
    def position(self) -> Position:
        return self.view()

    @property
    def board(self) -> Squares:
        return frozenset(self.position.geometry.squares)

    @property
    def edge(self) -> Squares:
        return frozenset(filter(self.position.geometry.grid("the edge").is_edge, self.board))

    @property
    def covered(self) -> Squares:
        return frozenset(self.position.covered)

    @property
    def flags(self) -> Squares:
        return frozenset(self.position.flags)

    @property
    def total(self) -> int:
        return self.position.total or 0

    @property
    def has_total(self) -> bool:
        return self.position.total is not None

    def around(self, squares: Squares) -> Squares:
        reader = ClueReader(self.position.geometry, self.position.rules.clue)
        return self.board.intersection(other for square in squares for other in reader.looks_at(square))

    def row(self, squares: Squares) -> Squares:
        return self._in_line(squares, 1)

    def column(self, squares: Squares) -> Squares:
        return self._in_line(squares, 0)

    def _in_line(self, squares: Squares, axis: int) -> Squares:
        grid = self.position.geometry.grid("a row or column")
        lines = {grid.xy(square)[axis] for square in squares}
        return frozenset(square for square in grid.squares if grid.xy(square)[axis] in lines)


@lru_cache(maxsize=64)
def checks_of(rules: Rulebook) -> dict[Subject, list[Check]]:
    """The checks in force, by subject. A user's check with a built-in's name takes its place."""
    sources = rules.with_shelf("checks")
    names = {spec.name for source in (*shelf_of("checks"), *sources) for spec in source.file.checks}
    specs = {}
    for source in sources:
        for index, spec in enumerate(source.file.checks):
            if unknown := set(spec.unless) - names:
                name = min(unknown)
                cause = f"there is no check {quoted(name)}.{nearest(name, names)}"
                raise source.error(("checks", index, "unless"), cause)
            if spec.name not in rules.left_out:
                specs[spec.name] = spec
    checks: dict[Subject, list[Check]] = {}
    for spec in specs.values():
        checks.setdefault(spec.each, []).append(compile_check(spec))
    return checks


class Checklist:
    """The findings about one board or game, as they accumulate."""

    def __init__(self, rules: Rulebook, geometry: Geometry | None) -> None:
        self.findings: list[Finding] = []
        self.notes: list[str] = []
        self.complete = True
        self.consistent = True
        self._checks, self._geometry = checks_of(rules), geometry
        self._fired: set[tuple[str, int | None]] = set()

    def run(self, subject: Subject, subjects: Iterable[CheckValues], line: int | None = None) -> None:
        checks = self._checks.get(subject, ())
        if not checks:
            return  # The subjects are worked out on demand, and some are costly.
        for values in subjects:
            for check in checks:
                if self._fired and any((name, line) in self._fired for name in check.spec.unless):
                    continue
                if check.when.evaluate(values):
                    self._add(check, values, line)

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def undecided(self, text: str) -> None:
        self.complete = False
        self.note(text)

    def _add(self, check: Check, values: CheckValues, line: int | None) -> None:
        spec = check.spec
        self._fired.add((spec.name, line))
        is_first_fault = self.consistent and spec.blame == "game"
        self.consistent = self.consistent and not is_first_fault
        if len(self.findings) >= limits.FINDINGS and not is_first_fault:
            self.note(f"Only the first {limits.FINDINGS:,} findings are listed.")
            return
        parts = (part if isinstance(part, str) else self._worded(part.evaluate(values)) for part in check.say)
        finding = Finding(
            kind=spec.kind or spec.name,
            squares=self._names(check.squares.evaluate(values)) if check.squares else [],
            line=line,
            text=" ".join("".join(parts).split()),
            check=spec.name,
            blame=spec.blame,
            **values.details(),
        )
        self.findings.append(finding)

    def _names(self, squares: Iterable[int]) -> list[str]:
        return self._geometry.names(squares) if self._geometry else []

    def _worded(self, value: object) -> str:
        if isinstance(value, frozenset):
            return listed(self._names(value))
        if isinstance(value, bool):
            return "yes" if value else "no"
        return f"{value:g}" if isinstance(value, float) else str(value)

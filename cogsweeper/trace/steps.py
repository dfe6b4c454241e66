"""The steps of a proof."""

from cogsweeper.trace.result import Result


class Step(Result):
    """One conclusion, which follows from what it cites and from which squares are uncovered."""

    id: int
    kind: str
    pattern: str | None = None
    safe: list[str] = []
    mines: list[str] = []
    clues: list[str] = []
    after: list[int] = []
    uses_total: bool = False
    rules: list[str] = []
    text: str = ""
    shared: list[str] = []
    """The covered squares that the cited facts have in common."""
    run: int | None = None
    """The id of the first step, when a compound pattern names several."""

    @property
    def is_routine(self) -> bool:
        return self.run is None and self.kind in ("satisfied", "full", "clue")

"""Parts of a rule file that are valid, but probably do not do what their writer means."""

from collections.abc import Iterator

from cogsweeper.errors import InputError
from cogsweeper.rulebook.clue import ClueSpec
from cogsweeper.rulebook.language import gaps_allowed, no_such_sentence
from cogsweeper.rulebook.shapes import LINE_NAMES, NAMED, has_centre
from cogsweeper.rulebook.source import Key, Source

_HEX_NEIGHBOURS = 6


def cautions_in(source: Source) -> Iterator[InputError]:
    """A warning, with its place, for each sentence that is never used and each count that may be misread."""
    for key in source.file.wording:
        if gaps_allowed(key) is None:
            yield source.error(("wording", key), no_such_sentence(key))
    yield from _about_counts(source)


def missing_says(source: Source) -> Iterator[InputError]:
    """A request for a `say` at each expression that lacks one. It matters once a file is to be handed to players."""
    file = source.file
    clues: dict[Key, ClueSpec | None] = {("clue",): file.clue}
    clues |= {("clues", name): kind for name, kind in (file.clues or {}).items()}
    keys = [key for key, clue in clues.items() if clue and clue.has_formulas and not clue.say]
    keys += [("rules", index) for index, rule in enumerate(file.rules) if rule.each and not rule.say]
    for key in keys:
        yield source.error(key, "add a `say` that tells this in words; without one, players are shown the expression")


def _about_counts(source: Source) -> Iterator[InputError]:
    """A warning for each `count` whose window leaves out its centre, or whose `is` reads like one a line."""
    for index, rule in enumerate(source.file.rules):
        if rule.count is None:
            continue
        window = rule.count.window
        totals = rule.count.totals
        key = ("rules", index, "count")
        if isinstance(window, str) and window not in LINE_NAMES and not has_centre(window):
            whole = "`block` for the whole 3x3" if window == "king" else "its offsets with [0, 0] among them"
            size = len(NAMED[window]) if window in NAMED else _HEX_NEIGHBOURS
            yield source.error(
                (*key, "window"),
                f"`{window}` is the {size} squares round a centre, and leaves the centre out. "
                f"Write {whole}, or just the {size} offsets to keep this meaning without the warning.",
            )
        if window in LINE_NAMES and isinstance(totals, tuple) and list(totals) != sorted(set(totals)):
            line = "column" if window == "column" else "row"
            yield source.error(
                (*key, "is"),
                f"this is read as a set: each {line} may hold any of these counts. To give each {line} its own, "
                f"put `{line} clues: {' '.join(map(str, totals))}` above the board; "
                "for a set, list the counts in rising order.",
            )

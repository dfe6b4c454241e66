"""Running the examples that a rule file carries."""

from collections.abc import Iterator

from cogsweeper.board.cells import parse_number
from cogsweeper.board.geometry import Region
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError, UnsoundRuleError
from cogsweeper.proof.prover import prove
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.rulebook.schema import Example
from cogsweeper.rulebook.source import Source
from cogsweeper.solver.assessment import Assessment


def example_failures(source: Source, rules: Rulebook) -> Iterator[InputError]:
    """An error, with its place in the file, for each way in which one of a file's examples does not hold.

    Raises InputError if an example is no valid board.
    """
    for index, example in enumerate(source.file.examples):
        try:
            failures = list(_failures(example, rules))
        except UnsoundRuleError:
            raise
        except InputError as error:
            raise source.error(("examples", index), error.cause) from None
        yield from (source.error(("examples", index), failure) for failure in failures)


def position_in(example: Example, rules: Rulebook) -> Position:
    """The position that an example draws, with its clues in the margin and on regions."""
    rows = example.board.replace("/", "\n").splitlines()
    position = Position.from_lines(map(str.strip, rows), example.total, rules)
    for name, text in example.clues.items():
        number, _, squares = text.partition(" in ")
        region = Region(name, tuple(map(position.geometry.find, squares.split())))
        position = position.with_clue(region if squares else name, parse_number(number.strip()))
    return position


def _failures(example: Example, rules: Rulebook) -> Iterator[str]:
    """Each way in which the answer for an example's board differs from what the example expects, in words."""
    position = position_in(example, rules)
    found = Assessment(position, for_proof=True)
    if (found.consistent is False) != example.impossible:
        yield "a layout fits, but none should" if example.impossible else "no layout fits this board"
    if found.consistent is False:
        return
    steps = prove(position, survey=found.survey).steps
    verdicts = {name: "safe" for step in steps for name in step.safe}
    verdicts |= {name: "a mine" for step in steps for name in step.mines}
    for names, expected in ((example.safe, "safe"), (example.mines, "a mine"), (example.undecided, "undecided")):
        for name in position.geometry.names(map(position.geometry.find, names)):
            if verdicts.get(name, "undecided") != expected:
                yield f"{name} should be {expected}, but is {verdicts.get(name, 'undecided')}"
    chosen = {name.lower() for step in steps for name in step.chosen}
    yield from (f"no step settles {name}" for name in example.unknowns if name.lower() not in chosen)
    used = {name for step in steps for name in (step.kind, step.pattern, *step.rules)}
    yield from (f"no step uses '{name}'" for name in example.fires if name not in used)
    yield from (f"a step uses '{name}', which should not fire here" for name in example.never if name in used)

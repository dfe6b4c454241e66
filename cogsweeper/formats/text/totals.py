"""A total or a size that is not under a key: `10 mines`, `9x9/10`, or bare numbers above the rows."""

import re
from collections.abc import Sequence

from cogsweeper.english import counted, listed, spelled
from cogsweeper.errors import InputError, quoted
from cogsweeper.formats.text.grid import SymbolGrid
from cogsweeper.formats.text.lines import Line

_NUMBERS = {spelled(number): number for number in range(1, 21) if spelled(number).isalpha()}
_AMOUNT = rf"(?:[0-9]{{1,3}}(?:,[0-9]{{3}}){{1,2}}|[0-9]{{1,9}}|{'|'.join(_NUMBERS)})\b"
_AFTER_SIZE = "|".join(rf"(?<=[0-9][x\u00d7][0-9]{{{digits}}})" for digits in (1, 2, 3))
TOTAL = re.compile(
    rf"(?<!\w)({_AMOUNT})[ -]?(?:total |hidden )?(?:mine|bomb)s?\b"
    rf"|(?<!\w)([0-9]{{1,9}})(?:mine|bomb)s?\b"
    rf"|\b(?:mine|bomb)s(?: ?[:=] ?| (?=[0-9]))({_AMOUNT})(?! ?[x\u00d7])"
    rf"|(?:{_AFTER_SIZE}) ?[/x\u00d7] ?({_AMOUNT})",
    re.I,
)
_SIZE = re.compile(r"\b([0-9]{1,4}) ?(?:[x\u00d7]|by) ?([0-9]{1,4})\b", re.I)
_LEVEL_SQUARES = {"beginner": 8 * 8, "intermediate": 13 * 15, "expert": 30 * 16}  # the least, in any program
# Any other word may change the meaning: "2 mines left", "2 mines next to B3".
_HARMLESS = re.compile(
    r"\b(?:(?:game|puzzle|board|level) #?[0-9]++|a|an|the|this|my|it|in|all|of|with|has|there|are|is|total|altogether"
    r"|game|puzzle|board|grid|level|minesweeper|beginner|intermediate|expert|custom|easy|medium|hard|help|stuck)\b"
    r"|[\s,.;:!()\[\]\"'*#`>|-]",
    re.I,
)


def bare_numbers(text: str) -> list[int]:
    """The numbers of a line such as `10`, `16 30`, `9,9,10` or `9x9`, which may give the size or the total."""
    is_bare = re.fullmatch(
        r"\s*+([1-9][0-9]{0,6})(?:(?:[ \t;]|, ?| ?[x\u00d7] ?)(0|[1-9][0-9]{0,6})){0,2}[\s,;]*+", text, re.I
    )
    return list(map(int, re.findall("[0-9]+", text))) if is_bare else []


def total_above(numbers: list[int], grid: SymbolGrid) -> int | None:
    """The total among bare numbers above the rows. The others must be the size, in either order."""
    size = sorted((grid.width, grid.height))
    if len(numbers) == 1 and numbers[0] <= grid.width * grid.height and len(str(numbers[0])) < grid.width:
        total, has_size = (None, True) if size == numbers * 2 else (numbers[0], False)
    elif size in (sorted(numbers[:2]), sorted(numbers[1:])) and len(numbers) < 4:
        total = next(iter(numbers[2:] if size == sorted(numbers[:2]) else numbers), None)
        has_size = True
    else:
        raise InputError("these numbers are not the size")
    meant = [] if total is None else [f"a total of {counted(total, 'mine')}"]
    meant = ["the size", *meant] if has_size else meant
    grid.notes.append(f"'{' '.join(map(str, numbers))}', above the rows, was read as {listed(meant)}.")
    return total


def total_in_words(prose: Sequence[Line], grid: SymbolGrid) -> int | None:
    """The total, if the text gives it beyond doubt. A note says what was done with the line."""
    texts, lines = dict(prose), [line for line in prose if TOTAL.search(line.text)]
    totals = {_plain_total(line.text, grid.width, grid.height): line for line in lines if not _runs_on(line, texts)}
    if len(totals) == 1 and (total := next(iter(totals))) is not None:
        grid.notes.append(f"{quoted(totals[total].text.strip())} was read as a total of {counted(total, 'mine')}.")
        return total
    advice = "To give this board's total, flagged mines included, write 'mines: N'."
    grid.notes += [f"The line {quoted(line.text.strip())} was skipped. {advice}" for line in lines[:1]]
    return None


def _runs_on(line: Line, texts: dict[int, str]) -> bool:
    """Whether a line is the end of a sentence from the line above, as in the steps that `explain` prints."""
    above = texts.get(line.number - 1, ".").rstrip()
    return not above.endswith((".", "!", "?")) and (line.text.startswith(" ") or line.text.rstrip().endswith("."))


def _plain_total(text: str, width: int, height: int) -> int | None:
    """None if the line says more than the total, or is about a larger board."""
    amounts = ["".join(groups).lower().replace(",", "") for groups in TOTAL.findall(text)]
    rest = TOTAL.sub(" ", text)
    is_this_size = all(sorted(map(int, size)) == sorted((width, height)) for size in _SIZE.findall(rest))
    if len(amounts) > 1 or not is_this_size or re.search(r"-[0-9]", text) or _HARMLESS.sub("", _SIZE.sub(" ", rest)):
        return None
    total = int(amounts[0]) if amounts[0].isdigit() else _NUMBERS.get(amounts[0])
    is_a_piece = any(level in text.lower() and width * height < least for level, least in _LEVEL_SQUARES.items())
    return None if is_a_piece or total is None or total > width * height else total

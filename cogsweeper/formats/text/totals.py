"""A total or a size that is not under a key: `10 mines`, `9x9/10`, or bare numbers above the rows."""

import re
from collections.abc import Sequence

from cogsweeper.english import spelled
from cogsweeper.errors import InputError, quoted
from cogsweeper.formats.text.grid import SymbolGrid
from cogsweeper.formats.text.lines import Line
from cogsweeper.rulebook.wording import Wording

_NUMBER_WORDS = {spelled(number): number for number in range(1, 10)}
_AMOUNT = rf"(?:[0-9]{{1,3}}(?:,[0-9]{{3}}){{1,2}}|[0-9]{{1,9}}|{'|'.join(_NUMBER_WORDS)})\b"
_AFTER_SIZE = "|".join(rf"(?<=[0-9][x\u00d7][0-9]{{{digits}}})" for digits in (1, 2, 3))
TOTAL_IN_WORDS = (
    rf"(?i)(?<!\w)({_AMOUNT})[ -]?(?:total |hidden )?(?:mine|bomb)s?\b"  # 10 mines
    rf"|(?<!\w)([0-9]{{1,9}})(?:mine|bomb)s?\b"  # 10mines
    rf"|\b(?:mine|bomb)s(?: ?[:=] ?| (?=[0-9]))({_AMOUNT})(?! ?[x\u00d7])"  # mines: 10
    rf"|(?:{_AFTER_SIZE}) ?[/x\u00d7] ?({_AMOUNT})"  # 9x9/10
)
_SIZE = r"(?i)\b([0-9]{1,4}) ?(?:[x\u00d7]|by) ?([0-9]{1,4})\b"
_FEWEST_SQUARES_OF_LEVEL = {"beginner": 8 * 8, "intermediate": 13 * 15, "expert": 30 * 16}  # in any program
# Any other word may change the meaning: "2 mines left", "2 mines next to B3".
_HARMLESS_WORDS = (
    r"(?i)\b(?:(?:game|puzzle|board|level) #?[0-9]++|a|an|the|this|my|it|in|all|of|with|has|there|are|is|total"
    r"|altogether|game|puzzle|board|grid|level|minesweeper|beginner|intermediate|expert|custom|easy|medium|hard"
    r"|help|stuck)\b|[\s,.;:!()\[\]\"'*#`>|-]"
)
_BARE_NUMBERS = re.compile(r"\s*+[1-9][0-9]{0,6}(?:(?:[ \t;]|, ?| ?[xX\u00d7] ?)(?:0|[1-9][0-9]{0,6})){0,2}[\s,;]*+")


def bare_numbers(text: str) -> list[int]:
    """The numbers of a line such as `10`, `16 30`, `9,9,10` or `9x9`. Empty for any other line."""
    if not _BARE_NUMBERS.fullmatch(text):
        return []
    return [int(number) for number in re.findall("[0-9]+", text)]


def total_in_heading(numbers: list[int], grid: SymbolGrid, words: Wording) -> int | None:
    """The total among bare numbers above the rows, or None if they give only the size. Adds a note to the grid.

    Raises InputError unless the numbers are a total, the grid's size in either order, or both.
    """
    size = sorted((grid.width, grid.height))
    # A number with as many digits as the board has columns is a row.
    is_lone_number = len(numbers) == 1 and numbers[0] <= grid.width * grid.height and len(str(numbers[0])) < grid.width
    if (is_lone_number and numbers[0] == grid.width == grid.height) or sorted(numbers) == size:
        total = None
    elif is_lone_number or (len(numbers) == 3 and sorted(numbers[:2]) == size):
        total = numbers[-1]
    elif len(numbers) == 3 and sorted(numbers[1:]) == size:
        total = numbers[0]
    else:
        raise InputError("these numbers are not the size")
    heading = " ".join(map(str, numbers))
    if total is None:
        grid.notes.append(words.say("read.heading.size", heading=heading))
    else:
        key = "read.heading.size_and_total" if len(numbers) > 1 else "read.heading.total"
        grid.notes.append(words.say(key, heading=heading, mines=words.counted(total, "mine")))
    return total


def total_in_words(prose: Sequence[Line], grid: SymbolGrid, words: Wording) -> int | None:
    """The total, if the words round a board give it beyond doubt, as `10 mines` does.

    Adds a note to the grid about the line that was read, or about the first that was too doubtful to read.
    """
    text_by_number = dict(prose)
    mentions = [line for line in prose if re.search(TOTAL_IN_WORDS, line.text)]
    line_by_total = {}
    for line in mentions:
        if not _continues_a_sentence(line.text, text_by_number.get(line.number - 1)):
            line_by_total[_plain_total(line.text, grid.width, grid.height)] = line
    if len(line_by_total) == 1:
        total, line = line_by_total.popitem()
        if total is not None:
            mines = words.counted(total, "mine")
            grid.notes.append(words.say("read.total_in_words", line=quoted(line.text.strip()), mines=mines))
            return total
    if mentions:
        grid.notes.append(words.say("read.skipped.total", line=quoted(mentions[0].text.strip())))
    return None


def _continues_a_sentence(text: str, text_above: str | None) -> bool:
    """Whether a line carries on a sentence from the line of words above it, as in the steps that `explain` prints."""
    if text_above is None or text_above.rstrip().endswith((".", "!", "?")):
        return False
    return text.startswith(" ") or text.rstrip().endswith(".")


def _plain_total(text: str, width: int, height: int) -> int | None:
    """The total that a line states. None if the line says more than that, or is about a board of another size."""
    amounts = ["".join(groups).lower().replace(",", "") for groups in re.findall(TOTAL_IN_WORDS, text)]
    is_a_range = re.search(r"-[0-9]", text)
    if len(amounts) > 1 or is_a_range:
        return None
    rest = re.sub(TOTAL_IN_WORDS, " ", text)
    if any(sorted(map(int, size)) != sorted((width, height)) for size in re.findall(_SIZE, rest)):
        return None
    other_words = re.sub(_HARMLESS_WORDS, "", re.sub(_SIZE, " ", rest))
    if other_words:
        return None
    if any(level in text.lower() and width * height < fewest for level, fewest in _FEWEST_SQUARES_OF_LEVEL.items()):
        return None
    total = int(amounts[0]) if amounts[0].isdigit() else _NUMBER_WORDS.get(amounts[0])
    if total is None or total > width * height:
        return None
    return total

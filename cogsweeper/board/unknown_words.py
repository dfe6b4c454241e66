"""The values of a variant's unknowns, as a sentence gives them."""

from collections.abc import Iterable, Iterator, Sequence

from cogsweeper.board.geometry.unknowns import COMPASS_NAMES, Option, Unknown
from cogsweeper.board.place_words import place_in_words
from cogsweeper.rulebook.expressions import filled
from cogsweeper.rulebook.wording import Wording

_SHORTEST_RANGE = 4  # So many numbers in a row, or more, are given as "2 to 5".
_FEWEST_LIKEWISE = 2


def option_clauses(chosen: Iterable[Option], excluded: Iterable[Option], words: Wording) -> list[str]:
    """Clauses which say that the `chosen` options are true and the `excluded` ones false.

    Where an unknown has a chosen value, it goes without saying that it has no other.
    """
    chosen = list(chosen)
    decided = {option.unknown for option in chosen}
    still_worth_saying = [option for option in excluded if option.unknown not in decided]
    clauses = [_clause(alike, True, words) for alike in _said_together(chosen)]
    return clauses + list(_exclusions(_said_together(still_worth_saying), words))


def _exclusions(lists: Iterable[list[Option]], words: Wording) -> Iterator[str]:
    """Yields a clause for each list of false options, or just one for many unknowns that lack the same values."""
    by_values: dict[tuple[object, ...], list[list[Option]]] = {}
    for options in lists:
        key = (options[0].unknown.name, *(option.value for option in options))
        by_values.setdefault(key, []).append(options)
    for first, *others in by_values.values():
        if len(others) < _FEWEST_LIKEWISE:
            yield from (_clause(options, False, words) for options in (first, *others))
        else:
            owners = words.listed(owner_in_words(options[0].unknown, words) for options in others)
            yield words.say("unknown.likewise", clause=_clause(first, False, words), owners=owners)


def alternatives_clause(options: list[Option], words: Wording) -> str:
    """The clause which says that one of these options of a single unknown is true."""
    return _clause(options, True, words)


def value_in_words(option: Option, words: Wording) -> str:
    """The number or the direction that an option stands for."""
    return _values([option], words)


def _said_together(options: Iterable[Option]) -> Iterable[list[Option]]:
    """The options in lists that each share a clause.

    The values of one unknown go together, as do all the places of an unknown that is only true or false.
    """
    groups: dict[str | Unknown, list[Option]] = {}
    for option in options:
        unknown = option.unknown
        groups.setdefault(unknown.name if unknown.is_truth else unknown, []).append(option)
    return groups.values()


def _clause(options: list[Option], is_true: bool, words: Wording) -> str:
    """The clause which says that these options are all true, or all false, in the rule file's words if it has any."""
    unknown = options[0].unknown
    joiner = "and" if is_true else "or"
    places = dict.fromkeys(owner_in_words(option.unknown, words) for option in options)
    gaps = {"place": words.listed(places, joiner), "value": "" if unknown.is_truth else _values(options, words)}
    if own := unknown.spec.words:
        return filled(words.translated(own.is_ if is_true else own.is_not), gaps)
    form = "truth" if unknown.is_truth else "value"
    owner = "_of" if unknown.place else ""
    return words.say(f"unknown.{form}{owner}.{'is' if is_true else 'is_not'}", name=unknown.name, **gaps)


def owner_in_words(unknown: Unknown, words: Wording) -> str:
    """The square, line, letter or direction that an unknown belongs to. Empty for one of the whole board."""
    if unknown.spec.each == "direction":
        return _direction(unknown.place, words)
    return place_in_words(unknown.place, words)


def _direction(name: str, words: Wording) -> str:
    """A compass direction in the reader's language. Any other offset stays as it is written."""
    return words.say(f"direction.{name.replace('-', '_')}") if name in COMPASS_NAMES else name


def _values(options: list[Option], words: Wording) -> str:
    """The numbers or directions that these options stand for, as a list with "or"."""
    numbers = [option.value for option in options if isinstance(option.value, int)]
    if numbers:
        return numbers_in_words(numbers, words)
    return words.listed((_direction(option.value_name, words) for option in options), "or")


def numbers_in_words(numbers: Sequence[int], words: Wording) -> str:
    """`1, 2 or 3`, or with a long unbroken run among them, `0 or 4 to 8`."""
    runs: list[list[int]] = []
    for number in sorted(numbers):
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    items = []
    for run in runs:
        if len(run) >= _SHORTEST_RANGE:
            items.append(words.say("amount.range", least=run[0], most=run[-1]))
        else:
            items += map(str, run)
    return words.listed(items, "or", most=len(items))

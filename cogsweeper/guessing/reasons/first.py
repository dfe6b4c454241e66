"""The words for the first probe."""

from cogsweeper.board.geometry import Geometry, Grid
from cogsweeper.guessing.first_probe import Start
from cogsweeper.guessing.reasons.numbers import zero_opens
from cogsweeper.guessing.reasons.phrases import GuessPhrases


def first_probe_reasons(
    phrases: GuessPhrases, starts: list[Start], risk: float, promise: str, is_blind: bool
) -> list[str]:
    """`starts` are the squares that were weighed, best first. `promise` is `safe`, `zero` or `any`."""
    words, best = phrases.words, starts[0]
    square = phrases.name(best.square)
    if is_blind:
        return [words.say("guess.first.safe"), words.say("guess.first.blind", square=square)]
    if promise == "zero":
        return [_promised_zero(phrases, starts)]
    sentences = [words.say(f"guess.first.{promise}", safe=words.percent(1 - risk)), _chance_of_a_zero(phrases, best)]
    if len(starts) > 1 and zero_opens(phrases.position) and best.zero > 0:
        other = starts[1]
        key = "guess.first.rarer" if other.zero < best.zero else "guess.first.as-often"
        rival, chance = phrases.name(other.square), words.percent(other.zero)
        sentences.append(words.say(key, rival=rival, area=_area(phrases, other), chance=chance))
    return sentences


def _promised_zero(phrases: GuessPhrases, starts: list[Start]) -> str:
    words, best = phrases.words, starts[0]
    square = phrases.name(best.square)
    if not zero_opens(phrases.position):
        return words.say("guess.first.kept-clear", square=square)
    if len(starts) == 1:
        return words.say("guess.first.zero", square=square, area=_area(phrases, best))
    rival, theirs = phrases.name(starts[1].square), words.digits(round(starts[1].area))
    return words.say("guess.first.zero-against", square=square, area=_area(phrases, best), rival=rival, theirs=theirs)


def _chance_of_a_zero(phrases: GuessPhrases, start: Start) -> str:
    words, geometry = phrases.words, phrases.position.geometry
    where = words.say(
        "guess.first.corner" if _is_corner(geometry, start.square) else "guess.first.square",
        square=phrases.name(start.square),
        neighbours=words.counted(len(geometry.neighbours(start.square)), "neighbour", spell=True),
    )
    if start.zero == 0:
        return words.say("guess.first.crowded", start=where)
    key = "guess.first.opens" if zero_opens(phrases.position) else "guess.first.clear"
    return words.say(key, start=where, chance=words.percent(start.zero), area=_area(phrases, start))


def _area(phrases: GuessPhrases, start: Start) -> str:
    key = "guess.area.at-least" if start.area_is_cut_short else "guess.area.about"
    return phrases.words.say(key, squares=phrases.words.counted(round(start.area), "square"))


def _is_corner(geometry: Geometry, square: int) -> bool:
    if not isinstance(geometry, Grid) or geometry.wrap or geometry.outlines or min(geometry.width, geometry.height) < 3:
        return False
    x, y = geometry.xy(square)
    return x in (0, geometry.width - 1) and y in (0, geometry.height - 1)

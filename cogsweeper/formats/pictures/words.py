"""Reading one line of text with the counter network, as numbers and the captions between them."""

import re
from typing import Literal, NamedTuple

import numpy as np

from cogsweeper.formats.pictures import networks
from cogsweeper.formats.pictures.networks import LETTERS, TEXT_HEIGHT
from cogsweeper.formats.pictures.pixels import Box, Pixels, resampled
from cogsweeper.formats.pictures.text_lines import do_meet, height_of

Subject = Literal["mines", "time", "other"]
"""What a caption speaks of. Flags count as mines, and scores as time."""


class _View(NamedTuple):
    """One way to show the network a line."""

    margin: float
    """The ground that is shown above and below the line, in heights of the line."""
    stretch: float
    """How many times wider the line is drawn, so that narrow digits do not run together."""


_VIEWS = (_View(0.17, 1), _View(0.09, 1.1), _View(0.25, 1.3))
"""They span the margins and the widths that the network learned from."""
_END_MARGINS = 1.5
"""The margin at each end of a line is so many times that above it."""
_PADDING = 12
"""The pixels of plain ground that the network is shown beyond each of those."""
_SLICE = 2
"""The network names one letter for every so many pixels along a line."""
_HALF_DIGIT = 0.4
"""Half the width of a digit, in heights of the line."""
_WORD = re.compile(r"[mta]+|[-0-9/:]+")
_TIME = re.compile(r"[0-9]*(:[0-9]+)+")
_SUBJECTS: dict[str, Subject] = {"m": "mines", "t": "time", "a": "other"}


class Word(NamedTuple):
    """A run of digits and their signs, or a caption, which is a word or an icon."""

    text: str
    """For a caption, the network's one letter for its subject."""
    box: Box
    chance: float
    """The probability of its least sure character, as a mean over the views. One that reads it otherwise gives 0."""

    @property
    def subject(self) -> Subject | None:
        """None for a number."""
        return _SUBJECTS.get(self.text)

    @property
    def is_time(self) -> bool:
        """Whether it has the form of `1:07`."""
        return bool(_TIME.fullmatch(self.text))


class _Character(NamedTuple):
    letter: str
    x: float
    chance: float


def words_in(pixels: Pixels, line: Box) -> list[Word]:
    """The words of a line from left to right, in the view that the other views agree with best."""
    readings = [_words(_characters(pixels, line, view), line) for view in _VIEWS]
    checked_readings = []
    for words in readings:
        checked_readings.append([word._replace(chance=_mean_chance(word, readings)) for word in words])
    return max(checked_readings, key=lambda words: sum(word.chance for word in words) / max(len(words), 1))


def _mean_chance(word: Word, readings: list[list[Word]]) -> float:
    chances = []
    for words in readings:
        alike = [other for other in words if other.text == word.text and do_meet(other.box, word.box)]
        chances.append(max((other.chance for other in alike), default=0))
    return sum(chances) / len(chances)


def _words(characters: list[_Character], line: Box) -> list[Word]:
    """The network names a caption once, anywhere along it, so a caption gets all the room that the numbers leave."""
    left, top, right, bottom = line
    half_digit = _HALF_DIGIT * height_of(line)
    words = []
    for match in _WORD.finditer("".join(character.letter for character in characters)):
        own = characters[match.start() : match.end()]
        is_caption = match[0].isalpha()
        start, end = left, right
        if match.start() > 0:
            previous = characters[match.start() - 1]
            start = previous.x + half_digit if is_caption else own[0].x - half_digit
        if match.end() < len(characters):
            following = characters[match.end()]
            end = following.x - half_digit if is_caption else own[-1].x + half_digit
        text = _one_subject(match[0]) if is_caption else match[0]
        words.append(Word(text, (start, top, end, bottom), min(character.chance for character in own)))
    return words


def _one_subject(letters: str) -> str:
    """What several captions in a row say together. The network takes "left" to speak of mines, as in "Time left"."""
    if set(letters) == {"m"}:
        return "m"
    if "t" in letters and not letters.startswith("m"):
        return "t"
    return "a"


def _characters(pixels: Pixels, line: Box, view: _View) -> list[_Character]:
    """The likeliest letter in each slice of the line, with repeats merged and blanks dropped (greedy CTC decoding)."""
    margin = height_of(line) * view.margin
    left, right = line[0] - _END_MARGINS * margin, line[2] + _END_MARGINS * margin
    top, bottom = line[1] - margin, line[3] + margin
    width = view.stretch * TEXT_HEIGHT * (right - left) / (bottom - top)
    slices = max(3, round(width / _SLICE))
    picture = resampled(pixels, (left, top, right, bottom), _SLICE * slices, TEXT_HEIGHT)

    rim = np.concatenate([picture[1], picture[-2], picture[:, 0], picture[:, -1]])
    padding = np.broadcast_to(np.median(rim, axis=0), (TEXT_HEIGHT, _PADDING, 3))
    padded = np.concatenate([padding, picture, padding], axis=1, dtype=np.float32)
    scores = networks.run("counter", networks.ink_features(padded[None], margin=2))[0, 0]

    letters = scores.argmax(axis=1)
    chances = 1 / np.exp(scores - scores.max(axis=1, keepdims=True)).sum(axis=1)
    run_starts = np.flatnonzero(np.diff(letters, prepend=-1))
    run_chances = np.maximum.reduceat(chances, run_starts)
    characters = []
    for start, chance in zip(run_starts.tolist(), run_chances.tolist(), strict=True):
        letter = LETTERS[letters[start]]
        if letter != "_":
            share_of_width = (start + 0.5 - _PADDING / _SLICE) / slices
            characters.append(_Character(letter, left + share_of_width * (right - left), chance))
    return characters

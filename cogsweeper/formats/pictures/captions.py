"""Which number each word or icon in a game's bar belongs to."""

from typing import Literal

from cogsweeper.formats.pictures.text_lines import height_of, shared_height
from cogsweeper.formats.pictures.words import Word

# The tuned numbers here were set on drawn windows and on scaled, blurred and compressed screenshots.
_REACH = 2.2
"""How far from its number a caption may be, in heights of the taller of them."""
_NEARER = 1.5
"""A caption between two numbers goes to the one that is so many times nearer."""
_LEVEL_SHARE = 0.7
"""The share of the shorter one's height that a caption and its number have in common."""
_MOST_TIMES_TALLER = 3

Direction = Literal["left", "right"]


def captions_of(words: list[Word]) -> dict[Word, Word]:
    """The caption of each number that has one. Most games put a caption before its number, but some after."""
    captions: dict[Word, Word] = {}
    from_left_to_right = sorted((word for word in words if word.subject), key=lambda word: word.box)
    for caption in from_left_to_right:
        owner = _owner_of(caption, words, captions)
        if owner is None:
            continue
        if owner not in captions or caption.subject != "other":
            captions[owner] = caption
    return captions


def _owner_of(caption: Word, words: list[Word], captions: dict[Word, Word]) -> Word | None:
    """The number that a caption belongs to, given the `captions` to its left. None if that cannot be told."""

    def is_explained(number: Word) -> bool:
        return number.is_time or (number in captions and captions[number].subject != "other")

    before = _number_beside(caption, words, "left")
    after = _number_beside(caption, words, "right")
    if before is None or is_explained(before):
        return after
    if after is None:
        return before

    gap_before = _gap(before, caption)
    gap_after = _gap(caption, after)
    if gap_before > _NEARER * gap_after + 1:
        return after
    next_word = _word_beside(after, words, "right")
    has_own_caption = next_word is not None and next_word.subject in ("mines", "time")
    if is_explained(after) or has_own_caption or gap_after > _NEARER * gap_before + 1:
        return before
    return after if before in captions else None


def _number_beside(caption: Word, words: list[Word], direction: Direction) -> Word | None:
    word = _word_beside(caption, words, direction)
    if word is None or word.subject:
        return None
    return word


def _word_beside(word: Word, words: list[Word], direction: Direction) -> Word | None:
    """The next word in a direction, if it is level, of like size and within a caption's reach."""

    def is_beside(other: Word) -> bool:
        first, second = (other, word) if direction == "left" else (word, other)
        is_in_order = first.box[0] < second.box[0] and first.box[2] < second.box[2]
        shorter, taller = sorted([height_of(word.box), height_of(other.box)])
        is_level = shared_height(word.box, other.box) > _LEVEL_SHARE * shorter
        is_like_size = taller < _MOST_TIMES_TALLER * shorter
        return is_in_order and is_level and is_like_size and _gap(word, other) < _REACH * taller

    return min(filter(is_beside, words), key=lambda other: _gap(word, other), default=None)


def _gap(first: Word, second: Word) -> float:
    return max(0, second.box[0] - first.box[2], first.box[0] - second.box[2])

"""Every format that is read. To add one, write its module in `boards/`, `puzzles/` or `replays/` and list it here."""

import re
from collections.abc import Callable
from functools import cache
from typing import Generic, NamedTuple, TypeVar

from cogsweeper.formats.boards import mbf
from cogsweeper.formats.options_and_result import Reading, ReadOptions
from cogsweeper.formats.text.board_text import read_board_text
from cogsweeper.formats.text.lines import Line
from cogsweeper.formats.text.several import split_boards

Content = TypeVar("Content", str, bytes)

_PICTURE_START = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF.{4}WEBP|BM.{4}\x00{4}", re.S)
_ONLY_OUR_KEYS_AND_ROWS = re.compile(r"(?:(?:mines|rules|first|opened): [\w ,-]*+\n|[0-9#F?_*~ \n]++)*+")
_LINES_SEARCHED_FOR_ROWS = 50
_FEWEST_ROWS_OF_A_BOARD = 3  # that outweigh an address or a game ID in the same text


class Format(NamedTuple, Generic[Content]):
    recognises: Callable[[Content], bool]
    """A quick look at the content. The first format to say yes gets the file."""
    read: Callable[[Content, ReadOptions], Reading]
    split: Callable[[str], list[Line]] | None = None
    """Cuts a text that holds several boards, where people write them so."""


_BOARD_TEXT = Format(lambda text: True, read_board_text, split_boards)


def binary_format_of(data: bytes) -> Format[bytes] | None:
    """The binary format whose signature the bytes have. None for text, and for replays, which have no sure one."""
    formats = (Format(_is_picture, _read_picture), Format(mbf.is_mbf, mbf.read_mbf))
    return next((each for each in formats if each.recognises(data)), None)


def text_format_of(text: str) -> Format[str]:
    """The format of a text. Whatever no other format recognises is taken for board text."""
    # Most files are our own board text, and need not wait for the other readers to be imported.
    if ("#" in text or "*" in text) and _ONLY_OUR_KEYS_AND_ROWS.fullmatch(text):
        return _BOARD_TEXT
    return next((each for each in _other_text_formats() if each.recognises(text)), _BOARD_TEXT)


@cache
def _other_text_formats() -> tuple[Format[str], ...]:
    """Every text format but board text, in the order in which they are asked."""
    from cogsweeper.formats.boards import discord, metasweeper, mine_file, minegauler, ptt, tatham
    from cogsweeper.formats.puzzles import hexcells, mosaic, own_rules, puzzlink, tametsi
    from cogsweeper.formats.replays import logs, rawvf, tatham_save
    from cogsweeper.formats.text import arrays

    return (
        Format(logs.is_log, logs.read_log),
        Format(tametsi.is_xml, tametsi.read_tametsi),
        Format(hexcells.is_hexcells, hexcells.read_hexcells, hexcells.split_levels),
        Format(own_rules.has_own_rules, own_rules.read_with_own_rules, own_rules.split_boards),
        Format(tatham_save.is_tatham_save, tatham_save.read_tatham_save),
        Format(rawvf.is_rawvf, rawvf.read_rawvf),
        Format(metasweeper.is_metasweeper, metasweeper.read_metasweeper),
        Format(puzzlink.is_pzprv3, puzzlink.read_pzprv3),
        Format(minegauler.is_minegauler, minegauler.read_minegauler, split_boards),
        Format(arrays.is_array, arrays.read_array, split_boards),
        Format(mosaic.is_copied_mosaic, mosaic.read_copied_mosaic, split_boards),
        Format(discord.is_discord, discord.read_discord, split_boards),
        Format(mine_file.is_mine_file, mine_file.read_mine_file, split_boards),
        Format(mbf.is_hex_dump, mbf.read_hex_dump),
        Format(_unless_beside_rows(puzzlink.is_address), puzzlink.read_address, split_boards),
        Format(_unless_beside_rows(ptt.is_ptt), ptt.read_ptt, split_boards),
        Format(_unless_beside_rows(mosaic.is_mosaic_id), mosaic.read_mosaic_id, split_boards),
        Format(_unless_beside_rows(tatham.is_game_id), tatham.read_game_id, split_boards),
    )


def _is_picture(data: bytes) -> bool:
    return _PICTURE_START.match(data) is not None


def _read_picture(data: bytes, options: ReadOptions) -> Reading:
    from cogsweeper.formats.pictures.reader import read_picture  # NumPy and Pillow are slow to import

    return read_picture(data, options)


def _unless_beside_rows(recognises: Callable[[str], bool]) -> Callable[[str], bool]:
    """Narrow a test for an address or a game ID, so that it fails where that is only the caption of a drawn board."""
    return lambda text: recognises(text) and not _has_rows_of_squares(text)


def _has_rows_of_squares(text: str) -> bool:
    """Whether several lines near the top of the text hold nothing but common symbols of squares."""
    lines = text.split("\n", _LINES_SEARCHED_FOR_ROWS)[:_LINES_SEARCHED_FOR_ROWS]
    rows = [line for line in lines if line.strip() and not line.strip("0123456789#F?*.-_ ,")]
    return len(rows) >= _FEWEST_ROWS_OF_A_BOARD

"""Every format that is read. To add one, write its module in `boards/`, `puzzles/` or `replays/` and list it here."""

import re
from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from cogsweeper.formats.boards import discord, mbf, metasweeper, mine_file, ptt, tatham
from cogsweeper.formats.options_and_result import Reading, ReadOptions
from cogsweeper.formats.puzzles import hexcells, mosaic, own_rules, tametsi
from cogsweeper.formats.replays import logs, rawvf, tatham_save
from cogsweeper.formats.text import arrays, board_text
from cogsweeper.formats.text.lines import Line
from cogsweeper.formats.text.several import split_boards

Content = TypeVar("Content", str, bytes)
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF.{4}WEBP|BM.{4}\x00{4}", re.S)


class Format(NamedTuple, Generic[Content]):
    recognises: Callable[[Content], bool]
    """A quick look at the content. The first format to say yes gets the file."""
    read: Callable[[Content, ReadOptions], Reading]
    split: Callable[[str], list[Line]] | None = None
    """Cuts a text that holds several, where people write them so."""


def _is_picture(data: bytes) -> bool:
    return _PICTURE.match(data) is not None


def _read_picture(data: bytes, options: ReadOptions) -> Reading:
    from cogsweeper.formats.pictures.reader import read_picture  # NumPy and Pillow are slow to import

    return read_picture(data, options)


def _outside_boards(recognises: Callable[[str], bool]) -> Callable[[str], bool]:
    """An address beside rows of squares is only their caption."""

    def has_rows(text: str) -> bool:
        lines = text.split("\n", 50)[:50]
        return sum(bool(line.strip()) and not line.strip("0123456789#F?*.-_ ,") for line in lines) > 2

    return lambda text: recognises(text) and not has_rows(text)


BINARY_FORMATS: tuple[Format[bytes], ...] = (
    Format(_is_picture, _read_picture),
    Format(mbf.is_mbf, mbf.read_mbf),
)
TEXT_FORMATS: tuple[Format[str], ...] = (
    Format(logs.is_log, logs.read_log),
    Format(tametsi.is_tametsi, tametsi.read_tametsi),
    Format(hexcells.is_hexcells, hexcells.read_hexcells, hexcells.split_levels),
    Format(own_rules.has_own_rules, own_rules.read_with_own_rules, own_rules.split_boards),
    Format(tatham_save.is_tatham_save, tatham_save.read_tatham_save),
    Format(rawvf.is_rawvf, rawvf.read_rawvf),
    Format(metasweeper.is_metasweeper, metasweeper.read_metasweeper),
    Format(arrays.is_array, arrays.read_array, split_boards),
    Format(discord.is_discord, discord.read_discord, split_boards),
    Format(mine_file.is_mine_file, mine_file.read_mine_file, split_boards),
    Format(mbf.is_hex_dump, mbf.read_hex_dump),
    Format(_outside_boards(ptt.is_ptt), ptt.read_ptt, split_boards),
    Format(_outside_boards(mosaic.is_mosaic), mosaic.read_mosaic, split_boards),
    Format(_outside_boards(tatham.is_game_id), tatham.read_game_id, split_boards),
    Format(lambda text: True, board_text.read_board_text, split_boards),
)

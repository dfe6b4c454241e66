import random
import textwrap

import pytest

from cogsweeper.line_breaks import broken, columns_of

CHINESE = "AB12的3还需要2个雷，而AC13（已开）只剩下AA10和AB11，所以它们都是雷。"  # noqa: RUF001


@pytest.mark.parametrize("width", range(8, 40))
def test_chinese_breaks_between_ideographs_but_never_in_a_name_or_before_a_stop(width):
    lines = broken(CHINESE, width)
    assert "".join(lines) == CHINESE
    assert max(map(columns_of, lines)) <= width
    assert not any(line[0] in "，。）" or line[-1] == "（" for line in lines)  # noqa: RUF001
    assert all(any(name in line for line in lines) for name in ("AB12", "AC13", "AA10", "AB11"))


def test_english_breaks_where_textwrap_does():
    rng = random.Random(0)
    for _ in range(200):
        text = " ".join("x" * rng.randint(1, 9) + rng.choice(["", ",", "-y"]) for _ in range(20))
        assert broken(text, 30) == textwrap.wrap(text, 30, break_on_hyphens=False)


def test_a_word_that_is_wider_than_the_line_is_cut():
    assert broken("a " + "x" * 25, 10) == ["a", "x" * 10, "x" * 10, "x" * 5]

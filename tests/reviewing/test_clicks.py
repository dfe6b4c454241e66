import random

import pytest
from spellings import REPLAYS, rawvf, with_real_replays

from cogsweeper.board.geometry import Grid
from cogsweeper.errors import InputError
from cogsweeper.formats.read_any import read_data, read_text
from cogsweeper.reviewing.clicks import zini
from cogsweeper.reviewing.games import review_game
from cogsweeper.terminal.review import review_lines

VIDEOS = sorted(path.name for path in REPLAYS.glob("*") if path.suffix in (".avf", ".rmv", ".evf", ".mvf"))
VIDEOS = [name for name in VIDEOS if "cut" not in name]


def summary_of(content):
    reading = read_text(content) if isinstance(content, str) else read_data(content, "a")
    return review_game(reading.content, brief=True).summary


def played_by_the_peer(name):
    peer = pytest.importorskip("ms_toollib")
    video = getattr(peer, f"{name[-3:].capitalize()}Video")(str(REPLAYS / name))
    video.parse()
    video.analyse()
    video.current_time = video.video_end_time + 1
    return video


def test_zini_agrees_with_ms_toollib():
    peer = pytest.importorskip("ms_toollib")
    for seed in range(120):
        rng = random.Random(seed)
        width, height = rng.randint(2, 20), rng.randint(2, 14)
        grid = Grid(width, height)
        mines = frozenset(rng.sample(range(grid.size), rng.randint(1, grid.size // 3)))
        cells = [-1 if square in mines else len(mines & set(grid.neighbours(square))) for square in range(grid.size)]
        assert zini(grid, mines) == peer.cal_zini([cells[y * width : (y + 1) * width] for y in range(height)])


@with_real_replays
@pytest.mark.parametrize("name", VIDEOS)
def test_the_figures_of_real_games_agree_with_ms_toollib(name):
    video, ours = played_by_the_peer(name), summary_of((REPLAYS / name).read_bytes())
    assert (ours.left_clicks, ours.right_clicks, ours.double_clicks) == (video.left, video.right, video.double)
    assert (ours.clicks, ours.zini, ours.bbbv_solved) == (video.cl, video.zini, video.bbbv_solved)
    assert (ours.ioe, ours.path) == pytest.approx((video.ioe, video.path))
    assert ours.wasted_clicks == video.cl - video.ce


@with_real_replays
@pytest.mark.parametrize("name", [name for name in VIDEOS if name.endswith((".avf", ".mvf"))])
def test_the_same_mouse_events_as_rawvf_give_the_same_figures(name):
    video = played_by_the_peer(name)
    rows = ["".join("*" if cell < 0 else "0" for cell in row) for row in video.board]
    events = [(event.time, event.event.unwrap_mouse()) for event in video.events]
    lines = [f"{time:.3f} {mouse.mouse} ({mouse.x} {mouse.y})" for time, mouse in events]
    ours = summary_of("\n".join([f"Width: {video.column}", "Board:", *rows, "Events:", *lines]))
    assert (ours.left_clicks, ours.right_clicks, ours.double_clicks) == (video.left, video.right, video.double)
    assert (ours.ioe, ours.path) == pytest.approx((video.ioe, video.path))


def test_wasted_clicks_are_placed_and_survive_conversion_to_a_log():
    events = "lc 0 0,lr 0 0,lc 0 0,lr 0 0,rc 3 2,rr 3 2,rc 3 2,rr 3 2,mc 2 1,mr 2 1,rc 1 1,rr 1 1,lc 3 2,lr 3 2"
    log = read_text(rawvf(*events.split(","))).content
    review = review_game(read_text(log.text()).content)
    assert [(click.kind, click.square, click.move) for click in review.summary.wasted] == [
        ("idle probe", "A1", 2),
        ("wrong flag", "D3", 2),
        ("flag removed", "D3", 3),
        ("idle chord", "C2", 4),
        ("idle flag", "B2", 4),
    ]
    assert (review.summary.clicks, review.summary.ioe) == (7, 2 / 7)
    assert any("C2" in line and "idle chord" in line for line in review_lines(review, every=True))


@pytest.mark.parametrize("header", ["RawVF_Version: Rev5\nWidth: 8\nHeight: 8\nEvents:", "Width: 8\nHeight: 8"])
def test_rawvf_without_a_board_is_refused_for_that(header):
    with pytest.raises(InputError, match=r"no Board: line.*add Board:"):
        read_text(f"{header}\n0.000 lc 1 1 (8 8)\n0.100 lr 1 1 (8 8)\n")


@pytest.mark.parametrize("year", [2006, 2007])
def test_a_later_clone_is_refused_for_its_release(year):
    with pytest.raises(InputError, match=rf"from the {year} release.*RAWVF"):
        read_data(b"\x11Minesweeper Clone\x092004-%d" % year + bytes(200), "a.mvf")

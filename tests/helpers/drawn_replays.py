"""A binary replay that is made here, since the real ones are other people's files."""

_SQUARE_PIXELS = 16
_CODES = {"lc": 2, "lr": 3, "rc": 4, "rr": 5}
MINES = {(2, 0), (6, 6), (6, 7), (7, 6)}
CLICKS = [("lr", 4, 4), *[("rc", 2, 0), ("rr", 2, 0)] * 3, ("lc", 0, 0), ("lr", 0, 0), ("lc", 6, 6), ("lr", 6, 6)]


def lost_evf():
    """An 8x8 game in version 3 of EVF: an opening, a flag that is set twice, and then a probe of the mine at G7."""
    header = bytes([3, 0, 0, 8, 8, 0, len(MINES), _SQUARE_PIXELS, 0, 0, 0, 1, 0, 15, 160])
    # ms-toollib reads the dates only of a program that it knows.
    texts = ["元3.1.9", "", "", "", "1700000000000000", "1700000004000000", "XX", ""]
    board = bytes(sum(128 >> x for x, mine_y in MINES if mine_y == y) for y in range(8))
    events = b""
    for number, (code, x, y) in enumerate([("lc", 4, 4), *CLICKS]):
        place = b"".join((each * _SQUARE_PIXELS + 8).to_bytes(2) for each in (x, y))
        events += bytes([_CODES[code]]) + (400 * max(number - 1, 0)).to_bytes(3) + place
    return header + b"".join(text.encode() + b"\0" for text in texts) + board + events + b"\xff"

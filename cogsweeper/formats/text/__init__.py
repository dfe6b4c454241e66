"""Boards written as rows of symbols.

`board_text.py` takes a text through these steps, and is the place to start reading:

1. `keys.py` takes out the `key: value` lines.
2. `surroundings.py`, `ellipses.py` and `labels.py` set aside whatever else is not a square.
3. `cutting.py` cuts each row into symbols, which makes a `grid.SymbolGrid`.
4. `symbols.py` gives each symbol its role, or asks the user.
5. `meaning.py` makes the position or the layout.
"""

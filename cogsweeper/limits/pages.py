"""Pages: what is past these is left out, with a note."""

PAGE_SQUARES = 10_000
PAGE_GRAPH_NODES = 300
PAGE_STEPS = 2_000
PAGE_BOARDS = 20

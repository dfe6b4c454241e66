"""Hot loops, compiled where a C compiler is at hand."""

"""Making puzzles, and boards that logic alone finishes."""

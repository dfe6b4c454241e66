"""What a position's clues, total and rules say about its covered squares."""

"""Finding the fewest facts that prove a square, once the solver has said that it is certain."""

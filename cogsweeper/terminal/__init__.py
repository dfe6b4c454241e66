"""Results as a terminal shows them, and the terminal game."""

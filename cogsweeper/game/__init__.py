"""The engine, the dealer and the game log."""

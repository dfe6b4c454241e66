"""Counting the layouts of any facts in floating point, by sweeping the board with a state machine for each fact."""

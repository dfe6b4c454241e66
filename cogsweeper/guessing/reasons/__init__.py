"""The words for a guess: its risk and where that comes from, and then what really put it above its rival."""

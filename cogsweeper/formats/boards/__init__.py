"""The board files of other programs."""

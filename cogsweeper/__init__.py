"""A Minesweeper agent that reasons as a good player does, and says why.

The names in `__all__` are the public interface. They load on first use, so that importing the package is free.
"""

__version__ = "1.0.0"

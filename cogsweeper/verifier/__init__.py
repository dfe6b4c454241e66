"""The independent checker of traces."""

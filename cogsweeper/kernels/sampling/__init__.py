"""Drawing layouts where they cannot be counted."""

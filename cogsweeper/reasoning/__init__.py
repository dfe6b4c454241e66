"""From facts to the simplest steps, and conflicts."""

"""Screenshots to positions, with NumPy alone. docs/internals/screenshots.md describes the method."""

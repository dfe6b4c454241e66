"""Screenshots to positions, with NumPy alone. docs/screenshots.md describes the method."""

"""Squares, geometry, positions and layouts."""

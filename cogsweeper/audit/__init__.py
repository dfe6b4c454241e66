"""Checking positions, layouts and games. The code gathers evidence; the checks in `rules/checks/` judge it."""

"""Propagation and exact counting of plain positions."""

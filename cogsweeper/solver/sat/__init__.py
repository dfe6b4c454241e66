"""Certainty from a SAT solver, where counting is out of reach."""

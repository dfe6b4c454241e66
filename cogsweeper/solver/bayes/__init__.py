"""Bayes' rule move by move, and the Bayesian network of a position."""

"""Estimated odds, and layouts drawn uniformly, by Markov chain Monte Carlo."""

"""The engine, game logs, audits, reviews and simulation."""

"""Whether a user's rules are sound, and pass their examples."""

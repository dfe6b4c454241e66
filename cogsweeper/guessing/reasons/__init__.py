"""The words for a guess: where its risk comes from, what its numbers would free, and what put it above its rival."""

"""The words of proofs: one file for each kind of argument. The sentences themselves are in `rules/wording`."""

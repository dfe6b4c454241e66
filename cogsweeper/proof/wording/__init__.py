"""The words of proofs."""

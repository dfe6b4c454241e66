"""What a proof says, as data. Every square and figure in a sentence is a field of one of these claims.

`proof` finds claims, `sentences` puts them into words, and `verifier` works each one out again from the position.
"""

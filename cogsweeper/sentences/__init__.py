"""Claims in words. A sentence is a pure function of a claim and a language, and adds no fact of its own."""

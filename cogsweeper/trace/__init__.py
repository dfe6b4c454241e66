"""Steps and findings as data, and the independent checker."""

"""The kinds of argument, one a file. `kinds` lists those that take several counts together."""

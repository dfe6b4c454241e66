"""The command line, the terminal game, pages and the server."""

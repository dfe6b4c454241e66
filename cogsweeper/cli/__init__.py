"""The `cogsweeper` command."""

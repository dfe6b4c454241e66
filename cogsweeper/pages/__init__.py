"""The one board view, for self-contained pages, notebooks and the browser app."""

"""Rule files: their schema, loading and expression language."""

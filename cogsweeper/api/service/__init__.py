"""What another program may ask. `serve` and `mcp` both offer the one table in `operations.py`, and add nothing."""

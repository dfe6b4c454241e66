"""One small reader or writer a file format."""

"""Finding patterns and trying guess metrics."""

"""The two sides of bulk play."""

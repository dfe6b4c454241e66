"""What is certain, and the odds."""

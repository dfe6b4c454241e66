"""Results as pydantic models."""

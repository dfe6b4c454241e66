"""Writing users' files, so that none is ever lost or half-written."""

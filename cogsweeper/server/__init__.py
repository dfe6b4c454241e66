"""The app over HTTP, on this computer only."""

"""The app and the service over HTTP, on this computer only, and the service over MCP."""

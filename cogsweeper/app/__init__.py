"""The browser app. It knows no transport, so a server or a browser worker can drive it."""

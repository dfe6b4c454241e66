"""The browser app: routes, guards, and the work that its child processes do."""

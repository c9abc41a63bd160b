"""One module for each command. Each has a `command`, and imports what is heavy on use."""

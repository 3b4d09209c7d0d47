"""The coach's dialogs."""

"""The window. Nothing else in the host imports PySide6."""

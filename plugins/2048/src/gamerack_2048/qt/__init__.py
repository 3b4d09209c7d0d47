"""The board in the window. Nothing else in the plugin imports PySide6."""

"""The window's dialogs. Each is imported when it is first wanted."""

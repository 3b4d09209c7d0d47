"""The widget of any game that describes a grid."""

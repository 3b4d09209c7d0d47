"""How a board looks. Nothing here takes input."""

"""Cells, shapes, where the bombs lie, and what a player sees of them."""

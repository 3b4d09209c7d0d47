"""Laying the bombs."""

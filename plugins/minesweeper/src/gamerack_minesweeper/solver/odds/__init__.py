"""The chance of a bomb under each hidden cell."""

"""The checks that need Qt."""

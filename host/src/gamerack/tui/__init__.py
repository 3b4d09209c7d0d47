"""The full-screen terminal. It is imported only when it is asked for."""

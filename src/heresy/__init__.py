"""heresy finds the strings that do not belong."""

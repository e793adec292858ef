"""The public functions, each of which answers one question with many battles."""

"""The pygame front end, written on the public API alone."""

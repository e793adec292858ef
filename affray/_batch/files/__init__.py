"""Results files: a row for each battle, and a checkpoint to resume from."""

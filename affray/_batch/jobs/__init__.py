"""What a batch plays."""

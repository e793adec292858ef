"""What batch runs and affray.rl both need to let a Python function play a team."""

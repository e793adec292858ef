"""The map on the screen: its geometry, the camera, the ground, and what is drawn on it."""

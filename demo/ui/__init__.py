"""What surrounds the board: panels, buttons and tooltips, and the orders that the player gives with them."""

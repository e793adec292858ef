"""Files that other programs save: spreadsheets and Tiled maps, which are read, and the rest, which are named."""

"""The limits on other programs' files. Past one a file is refused at once, and below them time grows with the file."""

SHEET_BYTES = 16 * 2**20
SHEET_ROWS = 2**20
SHEET_COLUMNS = 256  # Those that hold something.
TITLE_ROWS = 100  # The header is among the first so many.
CELL_LENGTH = 1000  # Of a cell that is read, and not only kept in `meta`.
READ_CHARACTERS = 2**20  # In all such cells.

MAP_BYTES = 64 * 2**20  # With its tilesets and templates.
MAP_FILES = 256
MAP_ELEMENTS = 2**20  # Of XML, or tables of JSON.
MAP_TEXT = 1000  # Characters in a name, a class or a path.
MAP_LAYERS = 1024
MAP_OBJECTS = 100_000
MAP_CELLS = 2**26  # In all the layers, once they are unpacked; and again under all the shapes.

PICTURE_SIDE = 4096  # A larger one is drawn smaller.
PICTURE_TILES = 2**18
IMAGE_PIXELS = 2**26  # In all of a map's images.

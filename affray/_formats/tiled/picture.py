"""A map as Tiled draws it, from its images."""

import math
import warnings
from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from affray._extras import require
from affray._formats import limits
from affray._formats.tiled.lattice import Lattice
from affray._formats.tiled.layer_data import TILE_BITS, gids_of
from affray._formats.tiled.model import Pictured
from affray._formats.tiled.reading import Stack, TiledMap, Tiles, beside
from affray._formats.tiled.shapes import outline_of

if TYPE_CHECKING:
    from PIL.Image import Image

_HORIZONTAL, _VERTICAL, _DIAGONAL, _THIRD = (1 << bit for bit in (31, 30, 29, 28))
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
_MOST_PAINTED = 2**29  # Pixels, over all the layers.


def picture_of(path: Path, taken: Collection[tuple[int, int]]) -> NDArray[np.uint8] | None:
    """RGBA pixels, without the objects that were `taken` as creatures. None if a file is missing, bad or too big.

    That gives a warning, unless the map has no images at all.
    """
    pillow = require("PIL.Image", "demo", "Drawing a Tiled map")
    try:
        with warnings.catch_warnings(action="error", category=pillow.DecompressionBombWarning):
            return _Painter(TiledMap(path)).picture(taken)
    except _NoImage:
        return None
    except (OSError, ValueError, SyntaxError, pillow.DecompressionBombError, pillow.DecompressionBombWarning) as error:
        warnings.warn(f"the images of {path.name} cannot be used, so the usual ground is drawn: {error}", stacklevel=3)
        return None


class _NoImage(ValueError):
    """A tile that has none, and so is only a mark for the rules."""


class _Painter:
    """Raises ValueError, as Pillow does, for what cannot be drawn."""

    def __init__(self, tiled: TiledMap) -> None:
        from PIL import Image

        self._tiled, self._lattice = tiled, Lattice(tiled.map)
        self._corner, far = self._lattice.bounds
        self._scale = min(1.0, limits.PICTURE_SIDE / (far - self._corner).max())
        self._canvas = Image.new("RGBA", self._scaled(*far - self._corner))
        self._images: dict[tuple[Path, str], Image.Image] = {}
        self._loaded = self._painted = self._stamps = 0

    def picture(self, taken: Collection[tuple[int, int]]) -> NDArray[np.uint8] | None:
        for number, stack in enumerate(self._tiled.stacks):
            opacity = math.prod(layer.opacity for layer in stack.layers)
            if not stack.visible:
                continue
            if stack.layer.type == "tilelayer":
                self._paint_tiles(stack, opacity)
            elif stack.layer.image:
                image = self._image(stack.layer, self._tiled.path)
                self._stamp(self._fitted(image, image.size, opacity), *stack.offset)
            for index in range(len(stack.layer.objects)):
                if (number, index) not in taken:
                    self._paint_object(stack, index, opacity)
        if not self._stamps:
            return None
        pixels = np.array(self._canvas)
        return np.ascontiguousarray(pixels.swapaxes(0, 1)) if self._lattice.transposed else pixels

    def _paint_tiles(self, stack: Stack, opacity: float) -> None:
        """Each stands on the bottom left corner of its cell, and those lower down are in front."""
        lattice, map = self._lattice, self._tiled.map
        gids = lattice.from_tiled(gids_of(stack.layer, map.width, map.height), 0)
        rows, columns = np.nonzero(gids & TILE_BITS)
        if self._stamps + len(rows) > limits.PICTURE_TILES:
            raise ValueError("too many tiles")
        feet = lattice.middles((rows, columns)) + lattice.tile * (-0.5, 0.5) + stack.offset
        order = np.argsort(feet[:, 1], kind="stable")
        sprites: dict[int, tuple[Image, float, float]] = {}
        for gid, (x, y) in zip(gids[rows, columns][order].tolist(), feet[order].tolist(), strict=True):
            if gid not in sprites:
                tile = self._tiled.tile(gid)
                image = self._tile(tile, gid)
                assert tile is not None  # Or it would have had no image.
                tileset = tile[0].tileset
                size = (map.tilewidth, map.tileheight) if tileset.tilerendersize == "grid" else image.size
                sprites[gid] = self._fitted(image, size, opacity), tileset.tileoffset.x, tileset.tileoffset.y - size[1]
            image, right, down = sprites[gid]
            self._stamp(image, x + right, y + down)

    def _paint_object(self, stack: Stack, index: int, opacity: float) -> None:
        shape, tile = self._tiled.completed(stack.layer.objects[index])
        if tile and shape.visible:
            image = self._tile(tile, shape.gid)
            size = (shape.width or image.width, shape.height or image.height)
            shape = shape.model_copy(update={"width": size[0], "height": size[1]})
            image = self._fitted(image, size, opacity).rotate(-shape.rotation, expand=True)
            self._stamp(image, *outline_of(shape, tile[0].tileset, stack.offset).min(axis=0))

    def _tile(self, tile: tuple[Tiles, int] | None, gid: int) -> "Image":
        from PIL.Image import Transpose

        if tile is None:
            raise ValueError("a tile of no tileset")
        image = self._cut(*tile)
        flips = [(_DIAGONAL, Transpose.TRANSPOSE)] * (not self._lattice.hexes)
        for bit, flip in (*flips, (_HORIZONTAL, Transpose.FLIP_LEFT_RIGHT), (_VERTICAL, Transpose.FLIP_TOP_BOTTOM)):
            image = image.transpose(flip) if gid & bit else image
        return image.rotate(-60 * bool(gid & _DIAGONAL) - 120 * bool(gid & _THIRD)) if self._lattice.hexes else image

    def _cut(self, tiles: Tiles, id: int) -> "Image":
        tileset, own = tiles.tileset, tiles.by_id.get(id)
        if own and own.image:
            sheet = self._image(own, tiles.file)
            x, y, width, height = own.x, own.y, own.width or sheet.width, own.height or sheet.height
        else:
            sheet = self._image(tileset, tiles.file)
            width, height, gap = tileset.tilewidth, tileset.tileheight, tileset.spacing
            columns = tileset.columns or (sheet.width - tileset.margin + gap) // max(1, width + gap)
            row, column = divmod(id, max(1, columns))
            x, y = tileset.margin + column * (width + gap), tileset.margin + row * (height + gap)
        if not (x < x + width <= sheet.width and y < y + height <= sheet.height):
            raise ValueError("a tile beyond its image")
        self._spend(width * height)
        return sheet.crop((x, y, x + width, y + height))

    def _image(self, holder: Pictured, file: Path) -> "Image":
        from PIL import Image

        path, clear = key = beside(file, holder.image), holder.transparentcolor.removeprefix("#")
        if key not in self._images:
            if not holder.image:
                raise _NoImage
            if not path.is_file():
                raise ValueError(f"there is no file {path}")
            with Image.open(path, formats=_FORMATS) as opened:
                self._loaded += opened.width * opened.height
                if self._loaded > limits.IMAGE_PIXELS:
                    raise ValueError("too many pixels")
                pixels = np.array(opened.convert("RGBA"))
            if clear:
                pixels[(pixels[..., :3] == list(bytes.fromhex(clear[-6:]))).all(axis=-1)] = 0
            self._images[key] = Image.fromarray(pixels)
        return self._images[key]

    def _scaled(self, width: float, height: float) -> tuple[int, int]:
        """Rounded up, so that no seam opens between tiles."""
        return max(1, math.ceil(width * self._scale)), max(1, math.ceil(height * self._scale))

    def _fitted(self, image: "Image", size: tuple[float, float], opacity: float) -> "Image":
        width, height = self._scaled(*size)
        if max(width, height) > 2 * limits.PICTURE_SIDE:
            raise ValueError("too large an image")
        self._spend(max(width, height) ** 2 + image.width * image.height)  # It may be turned.
        image = image.resize((width, height))
        if opacity < 1:
            image.putalpha(image.getchannel("A").point([round(alpha * opacity) for alpha in range(256)]))
        return image

    def _stamp(self, image: "Image", x: float, y: float) -> None:
        self._stamps += 1
        self._spend(image.width * image.height)
        left, top = (math.floor((x - self._corner[0]) * self._scale), math.floor((y - self._corner[1]) * self._scale))
        if -image.width < left < self._canvas.width and -image.height < top < self._canvas.height:
            self._canvas.alpha_composite(image, (max(0, left), max(0, top)), (max(0, -left), max(0, -top)))

    def _spend(self, pixels: int) -> None:
        self._painted += pixels
        if self._painted > _MOST_PAINTED:
            raise ValueError("too much to paint")

import numpy as np
import pytest
from PIL import Image
from tiled_files import TEAMS, TILE, level, objects, properties, save, tiles, tileset

import affray
from affray.demo import render

RED, BLUE, CLEAR = [255, 0, 0, 255], [0, 0, 255, 255], [0, 0, 0, 0]
WALLS = tiles("Walls", "0120 0000 0000")


@pytest.fixture
def painted(tmp_path, fight):
    """Its first tile is red, and its second is blue on the left half."""
    pixels = np.zeros((TILE + 2, 2 * TILE + 4, 4), np.uint8)
    pixels[1:-1, 1 : TILE + 1], pixels[1:-1, TILE + 3 : TILE + 3 + TILE // 2] = RED, BLUE
    Image.fromarray(pixels).save(tmp_path / "land.png")
    Image.new("RGBA", (TILE, 2 * TILE), tuple(BLUE)).save(tmp_path / "tree.png")
    sets = [
        tileset(firstgid=1, image="land.png", margin=1, spacing=2),
        tileset({"id": 0, "image": "tree.png"}, firstgid=5),
    ]

    def painted(*layers, **keys):
        save(tmp_path / "a.tmx", level(*layers, tilesets=sets, **keys))
        return fight(f'map.file = "a.tmx"\n{TEAMS}')

    return painted


def at(picture, x, y):
    return picture[int(y * TILE), int(x * TILE)].tolist()


def test_tiles_are_cut_flipped_and_stood_on_their_cells(painted):
    flipped = WALLS | {"data": [0, 1, 2, 2 | 2**31] + [0] * 4 + [5, 0, 0, 0]}
    picture = painted(flipped, tiles("Notes", "1111 1111 1111", visible=False)).map.picture()
    assert picture.shape == (3 * TILE, 4 * TILE, 4)
    assert [at(picture, x, 0.5) for x in (0.5, 1.5, 2.2, 2.8, 3.2, 3.8)] == [CLEAR, RED, BLUE, CLEAR, CLEAR, BLUE]
    assert at(picture, 0.5, 1.5) == BLUE


def test_images_and_objects_are_drawn_but_not_units(painted):
    unit = {"gid": 1, "x": 3 * TILE, "y": 3 * TILE, "type": "orc", "properties": properties(team="a")}
    backdrop = {"type": "imagelayer", "name": "Art", "image": "tree.png", "opacity": 0.2}
    picture = painted(backdrop, WALLS, objects("Things", unit, {"gid": 1, "x": TILE, "y": 3 * TILE})).map.picture()
    assert [at(picture, x, y) for x, y in ((0.5, 0.5), (1.5, 2.5), (3.5, 2.5))] == [[0, 0, 255, 51], RED, CLEAR]


@pytest.mark.parametrize("hexes", [None, ("y", "odd"), ("y", "even"), ("x", "odd"), ("x", "even")])
def test_the_demo_draws_a_tile_on_its_cell(hexes, painted):
    keys = hexes and {"orientation": "hexagonal", "hexsidelength": 8, "staggeraxis": hexes[0], "staggerindex": hexes[1]}
    scenario = painted(tiles("Glass", "0000 0010 0000"), **keys or {})
    [[y, x]] = np.argwhere(scenario.map.to_array() == 4)
    image = render(affray.Battle(scenario, seed=1))
    red = np.argwhere((image == RED[:3]).all(axis=-1)).mean(axis=0) / 32
    assert red == pytest.approx((y * 0.866 + 0.5, x + 0.5 + y % 2 / 2) if hexes else (y + 0.5, x + 0.5), abs=0.15)


def test_terrain_that_has_changed_is_drawn_as_usual(painted):
    battle = affray.Battle(painted(WALLS), seed=1)
    assert render(battle)[16, 48].tolist() == RED[:3]
    battle.set_terrain((1, 0), "~")
    assert render(battle)[16, 48].tolist() != RED[:3]


@pytest.mark.parametrize("content", [None, b"\x89PNG\r\n\x1a\n broken"])
def test_without_its_images_a_map_is_drawn_as_usual(content, painted, tmp_path):
    scenario, image = painted(WALLS), tmp_path / "land.png"
    image.write_bytes(content) if content else image.unlink()
    plain = affray.Scenario.from_dict(scenario.to_dict())
    with pytest.warns(UserWarning, match=r"the usual ground is drawn: .*land\.png"):
        assert scenario.map.picture() is None
        assert (render(affray.Battle(scenario, seed=1)) == render(affray.Battle(plain, seed=1))).all()

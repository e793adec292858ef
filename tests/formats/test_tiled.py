import base64
import itertools
import math
import pickle
import zlib

import pytest
from tiled_files import TEAMS, TILE, level, objects, packed, properties, save, tiles, tileset, unit

import affray
from affray._formats import limits

WALLS = tiles("Walls", "0100 0100 0000")
ROWS = (".#..", ".#..", "....")
FIGHTERS = objects("Units", unit("orc", 0, 0, "red"), unit("guard", 3, 2, "blue"))


@pytest.fixture(params=["level.tmx", "level.tmj"])
def drawn(request, tmp_path, fight):
    """Loads a scenario on a map, in each format."""

    def drawn(table, keys="", rest=TEAMS):
        save(tmp_path / request.param, table)
        return fight(f'[map]\nfile = "{request.param}"\n{keys}\n{rest}')

    return drawn


def cells(scenario, team, kind):
    return [each.at for each in scenario.teams[team].units[kind]]


@pytest.mark.parametrize("compression", [None, "", "zlib", "gzip"])
def test_each_way_to_store_a_layer(compression, drawn):
    flipped = WALLS | {"data": [gid and gid | 0xE000_0000 for gid in WALLS["data"]]}
    scenario = drawn(level(flipped if compression is None else packed(flipped, compression)))
    assert scenario.map.rows == ROWS and scenario.warnings == ()


def test_older_files(tmp_path, fight):
    data = "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in WALLS["data"])
    head = '<!DOCTYPE map SYSTEM "map.dtd"><map width="4" height="3" tilewidth="8" tileheight="8">'
    (tmp_path / "a.tmx").write_text(f'{head}<layer name="wall"><data>{data}</data></layer></map>', "utf-16")
    old = {"firstgid": 1, "tileproperties": {"0": {"terrain": "wall"}}}
    save(tmp_path / "a.json", level(WALLS | {"name": "Tiles"}, tilesets=[old]))
    assert {fight(f'map.file = "{name}"\n{TEAMS}').map.rows for name in ("a.tmx", "a.json")} == {ROWS}


@pytest.mark.parametrize("name", ["sets/land.tsx", "sets/land.tsj"])
def test_where_terrain_comes_from(name, drawn, tmp_path):
    own = [{"id": 1, "properties": properties(Terrain="Low Cover")}, {"id": 2, "class": "door"}]
    save(tmp_path / name, tileset(*own, type="tileset"))
    table = level(
        tiles("Ground", "1111 1111 1111"),
        {"type": "group", "name": "Water", "layers": [tiles("River", "1120 0000 0000")]},
        tiles("Bridge", "0100 0000 0000", properties=properties(terrain="open")),
        tiles("Trees", "0000 1200 0000"),
        tiles("Things", "0000 0030 0009"),
        tiles("Walls", "1111 1111 1111"),
        tilesets=[{"firstgid": 1, "source": name}, tileset(firstgid=9, properties=properties(terrain="smoke"))],
    )
    scenario = drawn(table, 'layers = { trees = "difficult", Walls = "none" }')
    assert scenario.map.rows == ("~.o.", "::+.", "...%")


def test_hidden_and_shifted_layers(drawn):
    group = {"type": "group", "name": "All", "visible": False, "offsetx": TILE, "layers": [WALLS | {"offsety": -18}]}
    scenario = drawn(level(group))
    assert scenario.map.rows == ("..#.", "....", "....")
    assert 'layer "All/Walls": is hidden, and still counts' in scenario.warnings[0]
    assert drawn(level(group), 'layers = { "All/Walls" = "wall" }').warnings == ()


def points(*corners):
    return [{"x": x * TILE, "y": y * TILE} for x, y in corners]


@pytest.mark.parametrize(
    "shape, rows",
    [
        ({"x": 14, "y": -40, "width": 35, "height": 70}, ".##. .##. ...."),
        ({"x": 32, "y": 0, "width": 32, "height": 16, "rotation": 90}, ".#.. .#.. ...."),
        ({"x": 17, "y": 0, "width": 2, "height": 32}, ".#.. .#.. ...."),
        ({"x": 0, "y": 4, "width": 64, "height": 40, "ellipse": True}, ".##. #### .##."),
        ({"polygon": points((0, 0), (3.2, 0), (0, 3.2))}, "###. ##.. #..."),
        ({"polyline": points((0.5, 0.5), (2.5, 0.5), (2.5, 1.5))}, "###. ..#. ...."),
        ({"polyline": points((-4e6, 1.5), (4e6, 1.5))}, ".... #### ...."),
        ({"x": 20, "y": 20, "point": True}, ".... .#.. ...."),
        ({"x": 16, "y": 32, "gid": 1, "width": 16, "height": 16}, ".... .#.. ...."),
        ({"x": 900, "y": 900, "width": 16, "height": 16}, ".... .... ...."),
    ],
)
def test_shapes_are_terrain(shape, rows, drawn):
    assert drawn(level(objects("Walls", shape))).map.rows == tuple(rows.split())


def test_objects_are_units(drawn):
    hurt = properties(team="Red", current_hp=3, conditions="prone, dazed", loot="gold")
    shapes = [
        unit("Orc", 0, 0, name="Grik", properties=hurt),
        {"class": "ogre", "x": 2 * TILE, "y": 0, "width": TILE, "height": TILE, "properties": properties(team="red")},
        unit("barrel", 0, 1),
        unit("exit", 0, 2),
        unit("door", 1, 0),
        unit("door", 1, 1, name="Gate"),
    ]
    sprite = {"gid": 2, "x": 2 * TILE, "y": 3 * TILE, "width": TILE, "height": 2 * TILE}
    blue = objects("Blue", sprite, offsetx=TILE, properties=properties(team="blue"))
    sets = [tileset({"id": 1, "type": "hero"}, firstgid=1)]
    rest = '[creatures.hero]\nhp = 9\n[teams.red]\nai = "brute"\nunits = { orc = 1 }'
    scenario = drawn(level(WALLS, objects("Units", *shapes), blue, tilesets=sets), rest=rest)
    assert list(scenario.teams) == ["red", "blue"] and scenario.teams["red"].ai == "brute"
    grik = affray.spec.Individual(name="Grik", at=(0, 0), current_hp=3, conditions=["prone", "dazed"])
    assert scenario.teams["red"].units["orc"] == (affray.spec.Individual(), grik)
    assert (cells(scenario, "red", "ogre"), cells(scenario, "blue", "hero")) == ([(2, 0)], [(3, 2)])
    assert [(each.name, each.at) for group in scenario.objects.values() for each in group] == [
        (None, (0, 1)),
        ("Gate", (1, 1)),
    ]
    assert scenario.map.rows == (".+..", "....", "....") and scenario.warnings == ()


@pytest.mark.parametrize("name", ["kit/orc.tx", "kit/orc.tj"])
def test_templates(name, drawn, tmp_path):
    save(tmp_path / "kit/folk.tsx", tileset({"id": 4, "type": "orc"}, type="tileset"))
    model = {"gid": 5, "width": TILE, "height": TILE, "properties": properties(team="red")}
    save(tmp_path / name, {"type": "template", "tileset": {"firstgid": 1, "source": "folk.tsx"}, "object": model})
    other = {"template": name, "x": 48, "y": 48, "properties": properties(team="blue")}
    scenario = drawn(level(WALLS, objects("Units", {"template": name, "x": 0, "y": 16}, other)), rest="")
    assert (cells(scenario, "red", "orc"), cells(scenario, "blue", "orc")) == ([(0, 0)], [(3, 2)])


@pytest.mark.parametrize("axis, index", list(itertools.product("xy", ["odd", "even"])))
def test_hexes_keep_their_neighbours(axis, index, drawn):
    def middle(x, y):
        along, across = (x, y) if axis == "y" else (y, x)
        pixel = (along + 0.5 + (across % 2 == (index == "odd")) / 2) * 28, across * 24 + 16
        return pixel if axis == "y" else pixel[::-1]

    def plane(x, y):
        return x + y % 2 / 2, y * math.sqrt(3) / 2

    places = list(itertools.product(range(4), range(3)))
    shapes = [unit("orc", 0, 0, "a") | dict(zip("xy", middle(*place), strict=True)) for place in places]
    size = dict(zip(("tilewidth", "tileheight"), (28, 32) if axis == "y" else (32, 28), strict=True))
    hexes = {"orientation": "hexagonal", "staggeraxis": axis, "staggerindex": index, "hexsidelength": 16} | size
    layers = tiles("difficult", "0001 0000 0000"), objects("Units", *shapes)
    scenario = drawn(level(*layers, **hexes), rest="[teams.b]")
    found = dict(zip(places, cells(scenario, "a", "orc"), strict=True))
    for one, other in itertools.combinations(places, 2):
        apart = math.dist(plane(*found[one]), plane(*found[other]))
        assert apart > 0.9 and (apart < 1.1) == (math.dist(middle(*one), middle(*other)) < 30)
    assert scenario.rules.grid == "hex" and scenario.map.to_array()[found[3, 0][::-1]] == 2
    assert ("Stagger" in "".join(scenario.warnings)) == ((axis, index) != ("y", "odd"))


def test_the_problems_of_units_name_their_objects(drawn, refused):
    shapes = unit("orc", 0, 0), unit("orc", 9, 0, "red"), unit("gobiln", 0, 1, "red", name="Nib")
    assert 'layer "Units", object 2: is off the map' in refused(drawn, level(WALLS, objects("Units", *shapes)))
    message = refused(drawn, level(WALLS, objects("Units", shapes[0], shapes[2])))
    assert 'object 1: is a "orc" of no team' in message
    assert 'object 2 "Nib": has a team, but its class "gobiln" is no kind of creature; did you mean "goblin"' in message
    message = refused(drawn, level(WALLS, objects("Units", unit("orc", 1, 0, "a"))))
    assert "level.tm" in message and 'layer "Units", object 1: ' in message and "wall" in message


def test_near_misses_are_warned_of(drawn):
    shapes = unit("gobiln", 0, 1), unit("orc", 0, 0, "raidres")
    table = level(WALLS, tiles("Wtaer", "1000 0000 0000"), objects("Units", *shapes))
    warnings = "\n".join(drawn(table, rest="[teams.raiders]").warnings)
    assert all(f'did you mean "{name}"?' in warnings for name in ("water", "goblin", "raiders"))
    assert drawn(level(WALLS, tiles("Over", "1000 0000 0000"), objects("Spots", unit("rest", 0, 0)))).warnings == ()


BOMB = base64.b64encode(zlib.compress(bytes(2**24))).decode()
MISSING = [{"firstgid": 1, "source": "gone.tsx"}]
LAVA = [tileset({"id": 0, "properties": properties(terrain="lava")}, firstgid=1)]


@pytest.mark.parametrize(
    "table, keys, cause",
    [
        (level(WALLS, orientation="isometric"), "", "is isometric"),
        (level(WALLS, orientation="staggered"), "", "is isometric"),
        (level(WALLS, infinite=True), "", "untick Infinite"),
        (level(WALLS | {"name": "Ground"}), "", 'no terrain was found in its layers, "Ground"'),
        (
            level(WALLS),
            "layers = { Wals = 'wall' }",
            'map.layers.Wals: the map has no such layer; did you mean "Walls"',
        ),
        (level(WALLS), "layers = { Walls = 'wal' }", 'map.layers.Walls: unknown terrain "wal"; did you mean "wall"'),
        (level(WALLS), "layers = 'Walls'", "map.layers: must be a table"),
        (level(WALLS), "rows = '..'", "map.rows: cannot go with map.file"),
        (level(WALLS, orientation="hexagonal"), "[rules]\ngrid = 'square'", "is hexagonal"),
        (level(WALLS, tilesets=MISSING), "", 'gone.tsx" is not there'),
        (level(WALLS, tilesets=LAVA), "", 'layer "Walls": x = 1, y = 0: tile 0 of the tileset "land": unknown terrain'),
        (level(WALLS, objects("U", {"template": "gone.tx"})), "", "gone.tx: no such file"),
        (level(WALLS | {"data": [1, 2]}), "", 'layer "Walls": has 2 tiles, and a map of 4 by 3 needs 12'),
        (level(WALLS | {"data": [0] * 11 + ["x"]}), "", 'layer "Walls": x = 3, y = 2: "x" is not'),
        (level(WALLS | {"opacity": "thick"}), "", 'layer "Walls", opacity: must be a valid number'),
        (level(packed(WALLS, "zstd")), "", "Zstandard"),
        (level(packed(WALLS, "zlib") | {"data": "AAAA"}), "", 'layer "Walls": has damaged data'),
        (level(packed(WALLS, "zlib") | {"data": BOMB}), "", 'layer "Walls": has more tiles than the 12'),
        (level(WALLS, width=5000), "", "the limit is 4,096"),
        (level(*[WALLS] * 5, width=4096, height=4096), "", "cells in all its layers"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "",
)
def test_maps_that_cannot_be_used(table, keys, cause, drawn, refused):
    assert cause in refused(drawn, table, keys)


def test_the_limit_on_shapes(drawn, refused, monkeypatch):
    monkeypatch.setattr(limits, "MAP_CELLS", 100)
    message = refused(drawn, level(objects("Walls", *[{"width": 64, "height": 48}] * 9)))
    assert message.count("the shapes pass the limit") == 1


def test_what_is_only_lacking_is_warned_of(drawn):
    [warning] = drawn(level(WALLS, tilesets=MISSING), 'layers = { Walls = "wall" }').warnings
    assert "gone.tsx" in warning
    [warning] = drawn(level(FIGHTERS), rest="").warnings
    assert "no terrain was found" in warning


@pytest.mark.parametrize(
    "text, cause",
    [
        ('<!DOCTYPE map [<!ENTITY a "aa">]><map>&a;</map>', "declares XML entities"),
        ("<map>" + "<group>" * 99, "nested more than 32"),
        ("<map>" + "<a/>" * 200 + "</map>", "more elements than the limit"),
        ("<map>" + " " * 2000 + "</map>", "passes the limit"),
        ("<map><layer></map>", "not valid XML: mismatched tag: line 1"),
        ("<tileset/>", "is not a Tiled map"),
        ("{", "not valid JSON"),
        ("....", "neither XML nor JSON"),
    ],
    ids=lambda value: value[:24],
)
def test_files_that_cannot_be_read(text, cause, tmp_path, fight, refused, monkeypatch):
    monkeypatch.setattr(limits, "MAP_ELEMENTS", 100)
    monkeypatch.setattr(limits, "MAP_BYTES", 1000)
    (tmp_path / "a.tmx").write_text(text)
    message = refused(fight, 'map.file = "a.tmx"')
    assert cause in message and "a.tmx" in message


def test_the_path_is_relative_to_the_file_that_holds_the_map(tmp_path, fight, refused, monkeypatch):
    save(tmp_path / "maps/a.tmx", level(WALLS))
    save(tmp_path / "maps/b.tmj", level(WALLS | {"name": "Water"}))
    (tmp_path / "maps/field.toml").write_text('map.file = "a.tmx"')
    text = f'include = "maps/field.toml"\n{TEAMS}'
    assert fight(text).map.rows == ROWS
    assert fight(text, "map.file=b.tmj").map.rows[0] == ".~.."
    assert fight(text, "map.rows=....").map.rows == ("....",)
    assert fight(f'map.rows = ".."\n{TEAMS}', "map.file=maps/a.tmx").map.rows == ROWS
    assert 'did you mean "a.tmx"' in refused(fight, text, "map.file=a.tnx")
    assert "only in a file" in refused(affray.Scenario.from_dict, {"map": {"file": "a.tmx"}})
    assert "there is no file" in refused(fight, f"map.layers = {{}}\n{TEAMS}")
    monkeypatch.chdir(tmp_path)
    assert fight(text, "map.file=maps/b.tmj").map.rows[0] == ".~.."


def test_changes_reach_the_maps_units_and_outlast_a_new_map(drawn):
    scenario = drawn(level(WALLS, FIGHTERS), rest="")
    moved = scenario.with_changes({"teams.red.units.orc[0].at": [0, 2], "teams.blue.units.guard": 2})
    flooded = moved.with_changes({"map.layers.Walls": "water"})
    assert cells(flooded, "red", "orc") == [(0, 2)] and flooded.teams["blue"].units == {"guard": 2}
    assert flooded.map.rows[0] == ".~.." and cells(scenario, "red", "orc") == [(0, 0)]


def test_nothing_later_needs_the_files(drawn, tmp_path):
    scenario = drawn(level(WALLS, FIGHTERS), rest="")
    for path in tmp_path.iterdir():
        path.unlink()
    assert "level" not in str(scenario.to_dict()) and affray.Scenario.from_dict(scenario.to_dict()) == scenario
    assert pickle.loads(pickle.dumps(scenario)).with_changes({"creatures.orc.hp": 3}).map.rows == ROWS
    affray.Battle(scenario, seed=1).save(tmp_path / "save")
    assert affray.Battle.load(tmp_path / "save").scenario.map.rows == ROWS
    assert scenario.map.picture() is None

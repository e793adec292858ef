"""What is used of Tiled's files, under the names in its JSON."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from affray._formats import limits
from affray._spec.model import keys_of
from affray._spec.names import fold, quote
from affray._spec.problems import Problem, ScenarioError
from affray._spec.teams import Individual

M = TypeVar("M", bound=BaseModel)

_PROPERTIES = {"terrain": "terrain", "team": "team", "hp": "current_hp"} | {
    spelling: key for spelling, key in keys_of(Individual).items() if key not in ("name", "at", "meta")
}
_NOUNS = {"layers": "layer", "objects": "object", "tilesets": "tileset", "tiles": "tile"}
_FARTHEST = 2**26


def _read_properties(given: Any) -> Any:
    """Those that mean something here. Before Tiled 1.2, JSON had them as a table."""
    if isinstance(given, list) and all(isinstance(each, dict) for each in given):
        given = {str(each.get("name")): each.get("value") for each in given}
    if not isinstance(given, dict):
        raise ValueError("must be a list of names and values")
    return {key: value for name, value in given.items() if (key := _PROPERTIES.get(fold(name))) and value != ""}


Pixels = Annotated[float, Field(ge=-_FARTHEST, le=_FARTHEST)]
Count = Annotated[int, Field(ge=0, le=_FARTHEST)]
Side = Annotated[int, Field(ge=1, le=_FARTHEST)]
Gid = Annotated[int, Field(ge=0, lt=2**32)]


class Point(BaseModel):
    x: Pixels = 0
    y: Pixels = 0


class Element(BaseModel):
    """Tiled 1.9 wrote `class` for what tiles and objects call `type` before and since."""

    model_config = ConfigDict(defer_build=True, str_max_length=limits.MAP_TEXT)

    name: str = ""
    kind: str = Field(default="", validation_alias="class")
    properties: Annotated[dict[str, Any], BeforeValidator(_read_properties)] = Field(default_factory=dict)


class Pictured(Element):
    image: str = ""
    transparentcolor: str = ""


class Tile(Pictured):
    """In a collection of images, it may be a part of its own."""

    id: Count
    type: str = ""
    x: Count = 0
    y: Count = 0
    width: Count = 0
    height: Count = 0


class Tileset(Pictured):
    tilewidth: Count = 0
    tileheight: Count = 0
    tilecount: Count = 0
    columns: Count = 0
    margin: Count = 0
    spacing: Count = 0
    tileoffset: Point = Point()
    objectalignment: str = "unspecified"
    tilerendersize: str = "tile"
    tiles: list[Tile] = Field(default_factory=list)

    @model_validator(mode="before")
    @classmethod
    def _from_tables(cls, given: Any) -> Any:
        """Before Tiled 1.2, JSON had tiles and their properties in two tables by id."""
        if not isinstance(given, dict) or isinstance(given.get("tiles"), list):
            return given
        tiles, properties = given.get("tiles", {}), given.get("tileproperties", {})
        if not isinstance(tiles, dict) or not isinstance(properties, dict):
            return given
        own = {id: tile for id, tile in tiles.items() if isinstance(tile, dict)}
        listed = [own.get(id, {}) | {"id": id, "properties": properties.get(id, {})} for id in own | properties]
        return given | {"tiles": listed}


class TilesetUse(Tileset):
    """A tileset in a map, or the name of its file."""

    firstgid: Annotated[int, Field(ge=1, lt=2**28)] = 1
    source: str = ""


class Object(Element):
    id: int = 0
    type: str = ""
    template: str = ""
    gid: Gid = 0
    x: Pixels = 0
    y: Pixels = 0
    width: Pixels = 0
    height: Pixels = 0
    rotation: Pixels = 0
    visible: bool = True
    ellipse: bool = False
    polygon: list[Point] = Field(default_factory=list)
    polyline: list[Point] = Field(default_factory=list)
    text: Any = None

    def __str__(self) -> str:
        return " ".join(["object", *([str(self.id)] if self.id else []), *([quote(self.name)] if self.name else [])])


class Layer(Pictured):
    type: Literal["tilelayer", "objectgroup", "imagelayer", "group"]
    visible: bool = True
    opacity: Annotated[float, Field(ge=0, le=1)] = 1
    offsetx: Pixels = 0
    offsety: Pixels = 0
    width: Count = 0
    height: Count = 0
    data: Any = None
    encoding: str = "csv"
    compression: str = ""
    chunks: Any = None
    objects: list[Object] = Field(default_factory=list)
    layers: list["Layer"] = Field(default_factory=list)


class Template(Element):
    """XML has lists of one."""

    object: Object
    tileset: TilesetUse | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_lists(cls, given: Any) -> Any:
        lists = {key: given.get(f"{key}s") for key in ("object", "tileset")}
        return {key: items[0] for key, items in lists.items() if isinstance(items, list) and items} | given


class Map(Element):
    width: Side
    height: Side
    tilewidth: Side
    tileheight: Side
    orientation: str = "orthogonal"
    infinite: bool = False
    hexsidelength: Count = 0
    staggeraxis: Literal["x", "y"] = "y"
    staggerindex: Literal["odd", "even"] = "odd"
    tilesets: list[TilesetUse] = Field(default_factory=list)
    layers: list[Layer] = Field(default_factory=list)


def validated(model: type[M], table: dict[str, Any]) -> M:
    """Raises ScenarioError, naming each layer, object or tile that is at fault."""
    try:
        return model.model_validate(table)
    except ValidationError as error:
        problems = []
        for found in error.errors(include_url=False)[:100]:
            cause = found["msg"].removeprefix("Value error, ").replace("Input should", "must")
            cause = "is required" if found["type"] == "missing" else f"{cause}, not {quote(found['input'])}"
            problems.append(Problem((), f"{', '.join(_steps(table, found['loc']))}: {cause}"))
        raise ScenarioError(problems) from None


def _steps(node: Any, path: tuple[int | str, ...]) -> Iterator[str]:
    for key, after in zip(path, (*path[1:], None), strict=True):
        try:
            node = node[key]
        except (LookupError, TypeError):
            node = None
        if key in _NOUNS and isinstance(after, int) and isinstance(node, list) and isinstance(node[after], dict):
            name = node[after].get("name")
            yield f"{_NOUNS[key]} {quote(name or node[after].get('id', after))}"
        elif isinstance(key, str):
            yield key

from base64 import b64decode
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

import affray
from affray import AffrayError

RED, BLUE, NAME = "<script>alert(1)</script>", '_$\\frac$ "竜" & co', "</title><img src=x>\x1b[2J"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text, self.plots = set(), "", []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        if tag == "img":
            prefix, data = dict(attributes)["src"].split(",")
            assert prefix == "data:image/svg+xml;base64"
            self.plots.append(ElementTree.fromstring(b64decode(data)))

    def handle_data(self, data):
        self.text += data


@pytest.mark.filterwarnings("error")
def test_a_page_of_every_result_keeps_text_as_text(wager, tmp_path):
    scenario = wager(red=RED, blue=BLUE, name=NAME)
    simulation = affray.simulate(scenario, 200, seed=1)
    affray.write_report(
        tmp_path / "all.html",
        simulation,
        affray.sweep(scenario, {"creatures.mark.ac": [9, 12]}, 50),
        affray.sweep(scenario, {"creatures.mark.ac": [9, 12], "weapons.dart.damage": [0, "1d4"]}, 50),
        affray.weights(scenario, 1, stats=["attack"]),
        affray.balance(scenario, "creatures.mark.ac", 200, target=0.33),
    )
    page = Page(tmp_path / "all.html")
    assert not page.tags & {"script", "link", "a"} and len(page.plots) == 8
    assert all(
        text in page.text for text in (RED, BLUE, "</title><img src=x>", f"{simulation.teams[RED].win_rate:.2%}")
    )
    assert "\x1b" not in page.text
    for rates in (page.plots[0], page.plots[3]):
        assert {RED, BLUE} <= set(rates.itertext())
    assert not [node for plot in page.plots for node in plot.iter() if node.tag.endswith("script")]


@pytest.mark.parametrize("changes", [{"rules.grid": "hex"}, {"map.width": 1300, "map.height": 9}])
def test_hex_maps_and_large_maps_are_drawn(brawl, tmp_path, changes):
    near = {"teams.red.deploy": [0, 0, 2, 6], "teams.blue.deploy": [6, 0, 2, 6]}
    affray.write_report(tmp_path / "map.html", affray.simulate(brawl.with_changes(changes | near), 5, seed=1))
    assert "fallen in a cell, a battle" in Page(tmp_path / "map.html").plots[2].itertext()


def test_bad_arguments_write_nothing(brawl, tmp_path):
    result = affray.simulate(brawl, 1)
    (tmp_path / "brawl.toml").write_text("precious")
    for arguments in (["brawl.toml", result], ["brawl.toml/a.html", result], ["a.html"], ["a.html", brawl]):
        with pytest.raises(AffrayError):
            affray.write_report(tmp_path / arguments[0], *arguments[1:])
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


def test_a_map_with_low_cover_is_drawn(tmp_path):
    affray.write_report(tmp_path / "breach.html", affray.simulate("breach", 20, seed=1))
    assert any(b"#b89b6a" in ElementTree.tostring(plot) for plot in Page(tmp_path / "breach.html").plots)

from base64 import b64decode
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

import affray
from affray import AffrayError
from affray._batch.report.verdicts import verdict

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
    scenario = wager(red=RED, blue=BLUE, name=NAME).with_changes(
        {"creatures.archer.tags": ["<script>"], "description": NAME, 'abilities."<a>"': {"heal": 1}}
        | {"creatures.mark.abilities": ["<a>"]}
    )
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
    assert not page.tags & {"script", "link", "a"} and len(page.plots) == 10
    assert all(
        text in page.text for text in (RED, BLUE, "</title><img src=x>", f"{simulation.teams[RED].win_rate:.2%}")
    )
    assert "\x1b" not in page.text and page.text.count("Stat blocks") == 1
    for rates in (page.plots[0], page.plots[1], page.plots[5]):
        assert {RED, BLUE} <= set(rates.itertext())
    assert not [node for plot in page.plots for node in plot.iter() if node.tag.endswith("script")]


@pytest.mark.parametrize("changes", [{"rules.grid": "hex"}, {"map.width": 1300, "map.height": 9}])
def test_hex_maps_and_large_maps_are_drawn(brawl, tmp_path, changes):
    near = {"teams.red.deploy": [0, 0, 2, 6], "teams.blue.deploy": [6, 0, 2, 6]}
    affray.write_report(tmp_path / "map.html", affray.simulate(brawl.with_changes(changes | near), 5, seed=1))
    *_, red, blue = Page(tmp_path / "map.html").plots
    assert all("fallen in a cell, a battle" in each.itertext() for each in (red, blue))


@pytest.mark.parametrize(
    ("study", "arguments"),
    [
        (affray.simulate, []),
        (affray.sweep, [{"creatures.mark.ac": [9, 12]}]),
        (affray.weights, []),
        (affray.balance, ["creatures.mark.ac"]),
    ],
)
def test_every_page_opens_with_its_verdict_and_states_its_foundations(wager, tmp_path, study, arguments):
    result = study(wager().with_changes(["creatures.mark.strength=19"]), *arguments, 200, seed=1, ai={"blue": "random"})
    affray.write_report(tmp_path / "a.html", result)
    text = Page(tmp_path / "a.html").text
    assert f"Wager\n{verdict(result)}\nThis comes with 1 warning" in text
    for each in ("--set creatures.mark.strength=19", "bluerandom", "Action Points in a turn", "dart. +0 to hit"):
        assert each in text


def test_a_page_of_hundreds_of_kinds_stays_small(tmp_path):
    kinds = {f"kind {number}": {"extends": "guard", "hp": 5 + number % 9} for number in range(300)}
    teams = {team: {"ai": "brute", "units": dict.fromkeys(kinds, 2)} for team in "ab"}
    affray.write_report(tmp_path / "a.html", affray.simulate(affray.Scenario(creatures=kinds, teams=teams), 2, seed=1))
    assert (tmp_path / "a.html").stat().st_size < 1_000_000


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

from affray.demo.art import theme


def test_a_team_named_for_a_colour_wears_it_and_no_other_does():
    team_styles = theme.team_styles(("Red", "wolves", "blue", "bears"))
    red, _, blue = theme.team_colour(team_styles["Red"])
    assert red > 4 * blue and team_styles["blue"] == 0 and len(set(team_styles.values())) == 5

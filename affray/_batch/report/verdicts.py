"""Each result's answer, in one sentence."""

from affray._batch.report.losses import SMALL_TEAM
from affray._batch.report.numbers import counted, give_or_take, listed, rough_chance, span
from affray._batch.report.text import Study
from affray._batch.statistics.intervals import Estimate, is_clear
from affray._batch.statistics.losses import Losses
from affray._batch.statistics.summary import Simulation, TeamSummary
from affray._batch.studies.balance import MEASURES, Balance
from affray._batch.studies.sweep import Point, Sweep, label_of
from affray._batch.studies.weights import Weights
from affray._scenario import resolve

MOST_NAMED = 3


def verdict(result: Study) -> str:
    if isinstance(result, Simulation):
        return _simulation(result)
    if isinstance(result, Sweep):
        return _sweep(result)
    return _weights(result) if isinstance(result, Weights) else _balance(result)


def _simulation(result: Simulation) -> str:
    """It speaks of the team that wins most; and of the first, which is usually the reader's, if that is an enemy."""
    teams = result.teams
    first, best = next(iter(teams)), max(teams, key=lambda name: teams[name].wins)
    allies = list(resolve(result.scenario).teams[best].allies)
    with_allies = f", allied with {listed(allies, MOST_NAMED)}," * bool(allies)
    clauses = [f"team {best}{with_allies} {_wins(teams[best], result.battles)}{_cost(teams[best].losses)}"]
    if first != best and first not in allies:
        rate = Estimate(teams[first].win_rate, *teams[first].interval)
        clauses.append(f"team {first} wins {rough_chance(rate)}{_cost(teams[first].losses)}")
    if result.draws > teams[best].wins:
        draws = Estimate(result.draw_rate, *result.draw_interval)
        clauses.insert(0, f"the battle is a draw {rough_chance(draws)} of the time")
    sentence = "; ".join(clauses)
    return f"{sentence[0].upper()}{sentence[1:]}."


def _wins(team: TeamSummary, battles: int) -> str:
    rate = Estimate(team.win_rate, *team.interval)
    if 0.005 <= rate.value < 0.995:
        return f"wins {rate.value:.0%} of the time, {give_or_take(rate)}"
    return f"wins {rough_chance(rate)} of the time ({team.wins:,} of {counted(battles, 'battle')})"


def _cost(losses: Losses | None) -> str:
    if losses is None or not losses.fielded:
        return ""
    dies, all_fall = rough_chance(losses.dead.at_least_one), rough_chance(losses.all_fall)
    dying = rough_chance(losses.dying.at_least_one) if losses.dying.mean else ""
    if losses.fielded == 1:
        left = f" (it is left dying in {dying})" * bool(dying)
        return f", and its one creature falls in {all_fall} of battles and dies in {dies}{left}"
    left = f" (someone is left dying in {dying})" * bool(dying)
    usual = f" ({losses.fallen.mean:,.0f} fall on average)" * (losses.fielded > SMALL_TEAM)
    return f", and suffers a death in {dies} of battles{left}, with all {losses.fielded:,} falling in {all_fall}{usual}"


def _sweep(result: Sweep) -> str:
    team = next(iter(result.points[0].simulation.teams))

    def rate_at(point: Point) -> Estimate:
        return Estimate(point.simulation.teams[team].win_rate, *point.simulation.teams[team].interval)

    def at(point: Point) -> str:
        values = " and ".join(f"{path} = {label_of(value)}" for path, value in point.values.items())
        return f"{rate_at(point).value:.1%} with {values}"

    least, most = min(result.points, key=rate_at), max(result.points, key=rate_at)
    error = give_or_take(min(map(rate_at, result.points), key=lambda rate: abs(rate.value - 0.5)))
    if rate_at(least) == rate_at(most):
        return f"Team {team} wins {rate_at(least).value:.1%} of the time at every value tried, {error}."
    return f"The win rate of team {team} goes from {at(least)} to {at(most)}, each {error}."


def _weights(result: Weights) -> str:
    best, change = result.stats[0], getattr(result.stats[0], result.ranked_by)
    if not is_clear(change):
        return f"The largest change for team {result.team}, that of {best.stat} {best.step:+}, may be luck."
    if result.ranked_by == "margin":
        size = f"its margin by {change.value:+.3f}"
    else:
        size = f"its win rate by {100 * change.value:+.1f} points ({100 * change.low:+.1f} to {100 * change.high:+.1f})"
    rivals = [each.second for each in result.differences[: len(result.stats) - 1] if not each.is_clear]
    lead = f", but these battles do not tell it from {listed(rivals, MOST_NAMED)}" if rivals else ""
    lead = lead or ", and clearly differs from every other stat tried" * bool(result.differences)
    return f"For team {result.team}, {best.stat} {best.step:+} matters most: it changes {size}{lead}."


def _balance(result: Balance) -> str:
    rate = result.rate
    return (
        f"{result.path} = {result.value} gives {result.team} a {MEASURES[result.measure]} of {rate.value:.1%} "
        f"({span(rate.low, rate.high, 1)}); the target is {100 * result.target:g}%."
    )

"""Exact odds. The kernels say what each die would do (the class Forecast); this package goes through the cases.

duel -> actions -> consequences -> answers
"""

from affray._odds.actions import odds_of
from affray._odds.answers import AttackRoll, Odds, Sample
from affray._odds.duel import Duel, odds

__all__ = ["AttackRoll", "Duel", "Odds", "Sample", "odds", "odds_of"]

"""Exact odds. The kernels say what each die would do (systems/forecast.pyx); this package goes through the cases.

duel -> actions -> fates -> answers
"""

from affray._odds.actions import odds_of
from affray._odds.answers import AttackRoll, Odds, Sample
from affray._odds.duel import Duel, odds

__all__ = ["AttackRoll", "Duel", "Odds", "Sample", "odds", "odds_of"]

"""esper components: live views that read and write one creature of a battle.

They are on every creature's entity inside `with battle.world():`, and `Battle.attach` puts them on entities of your
own. A value that would corrupt the battle raises AffrayError and changes nothing.

All but `Identity` and `Intent` can also be built on their own. Passed to `Battle.spawn` or added to a creature's
entity, such a component writes its values to the creature, and is live from then on. In the battle's world, a new
entity with a `Team` and a `BodyPartHP` becomes a creature.

`saved` marks a component class of your own, so that a battle carries it.
"""

from affray.ecs._body import BodyPartHP, Conditions, Reach, Size
from affray.ecs._component import Component
from affray.ecs._identity import Identity, Position, Team
from affray.ecs._saved import saved
from affray.ecs._turn import ActionPoints, Intent

__all__ = [
    "ActionPoints",
    "BodyPartHP",
    "Component",
    "Conditions",
    "Identity",
    "Intent",
    "Position",
    "Reach",
    "Size",
    "Team",
    "saved",
]

# Footholds, for the checks on a scenario, which come before there is any battle.
# Uses model: grid, tables, workspace; paths: regions; rules: footholds; bindings: terrain, workspace.


cdef int gait_on(bytes footing) except -1:
    return WALKING if <int>WATER not in footing else WADING if <int>OPEN in footing else SWIMMING


cdef class Footholds:
    """For a terrain that is not featureless. A footing is the Grounds that a creature can be on."""

    cdef Terrain terrain
    cdef Workspace workspace

    def __cinit__(self, Terrain terrain not None):
        if terrain.grid.featureless:
            raise ValueError("the terrain has no regions")
        self.terrain, self.workspace = terrain, Workspace(terrain)

    cdef Zone checked(self, tuple given) except *:
        cdef const Grid* grid = &self.terrain.grid
        cdef Zone zone
        zone.x, zone.y, zone.width, zone.height = given
        if not (0 <= zone.x < grid.width and 0 < zone.width <= grid.width - zone.x):
            raise ValueError("the zone is not on the map")
        if not (0 <= zone.y < grid.height and 0 < zone.height <= grid.height - zone.y):
            raise ValueError("the zone is not on the map")
        return zone

    def find(self, int shape, bytes footing not None, zones, fought_in):
        """For each zone, its foothold's Access, region and size, and how many of its anchors are in the zone.

        The fight is in some zones, each with the footing of those who stand there.
        """
        cdef Foothold found
        if not 0 <= shape < SHAPES:
            raise ValueError("no such shape")
        cdef Fight fight = begin_fight(&self.terrain.grid, &self.workspace.scratch, shape, gait_on(footing))
        for zone, grounds in fought_in:
            fight_in(&fight, self.checked(zone), gait_on(grounds))
        answers = []
        for zone in zones:
            found = best_foothold(&fight, self.checked(zone))
            answers.append((found.access, found.region, region_size(fight.layer, found.region), found.room))
        return answers

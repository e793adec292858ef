# Regions: the parts of a map that the terrain keeps apart, for one shape and gait. Creatures and objects part nothing.
#
# A region is named by its first cell. A layer holds, for each anchor, its region, or 0 where the creature cannot be;
# but on a region's first cell it holds the region's size, negated. Each layer is worked out when it is first wanted.
#
# Uses base: bits; model: grid, workspace; space: geometry.


cdef enum:
    UNLABELLED = 1  # A cell of the border, and so no region.


cdef inline int region_of(const int32_t* layer, int cell) noexcept nogil:
    return cell if layer[cell] < 0 else layer[cell]


cdef inline int region_size(const int32_t* layer, int region) noexcept nogil:
    return -layer[region]


cdef int label_regions(const Grid* grid, int shape, int gait, int32_t* layer, int32_t* queue) noexcept nogil:
    """Return how many there are."""
    cdef int first, cell, direction, head, tail, regions = 0
    for cell in range(grid.cell_count):
        layer[cell] = UNLABELLED if entry_cost(grid, shape, gait, cell) else 0
    for first in range(grid.cell_count):
        if layer[first] != UNLABELLED:
            continue
        queue[0], layer[first], head, tail = first, first, 0, 1
        while head < tail:
            for direction in range(direction_count(grid)):
                cell = queue[head] + grid.steps[direction]
                if layer[cell] == UNLABELLED and step_cost(grid, shape, gait, queue[head], direction):
                    layer[cell], queue[tail] = first, cell
                    tail += 1
            head += 1
        layer[first] = -tail
        regions += 1
    return regions


cdef const Regions* regions_for(const Grid* grid, Scratch* scratch, int shape, int gait) noexcept nogil:
    """The grid must not be featureless. Gaits that can enter the same cells share a layer."""
    if gait == FLYING:
        gait = WADING
    if gait == WADING and grid.has_no_water:
        gait = WALKING
    cdef Regions* regions = &scratch.regions[shape][gait]
    check(regions.layer != NULL)
    if not regions.known:
        regions.count, regions.known = label_regions(grid, shape, gait, regions.layer, scratch.queue), True
    return regions

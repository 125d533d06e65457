#include "formats/variable/space.h"

enum { ONE = 1 << 14 };

static int normalised(const design_space *space, int master) {
    int usual = space->masters[0].identity.weight, weight = space->masters[master].identity.weight;
    int reach = weight < usual ? usual - space->lightest : space->heaviest - usual;
    return weight == usual ? 0 : nearest_int(ONE * (float)(weight - usual) / (float)reach);
}

/* A weight's tent reaches its neighbours, so that between two masters only those two count. */
tent region_tent(const design_space *space, int master, int axis) {
    if (axis == SLANT_AXIS) /* which counts a lean to the right as negative */
        return master < space->upright_count ? (tent){0} : (tent){-ONE, -ONE, 0};
    int peak = normalised(space, master);
    tent made = {peak ? -ONE : 0, peak, peak ? ONE : 0};
    for (int m = 0; m < space->upright_count; m++) {
        int other = normalised(space, m);
        made.start = other < peak ? max_int(made.start, other) : made.start;
        made.end = other > peak ? min_int(made.end, other) : made.end;
    }
    return made;
}

void values_to_deltas(const design_space *space, int *values) {
    int *slanted = values + space->upright_count;
    for (int m = 0; m < space->upright_count; m++)
        slanted[m] -= values[m];
    for (int m = 1; m < space->upright_count; m++) {
        values[m] -= values[0];
        slanted[m] -= slanted[0];
    }
}

/* The design space of a variable font, and the tables that describe it. */
#pragma once

#include "formats/variable/variable.h"

enum { WEIGHT_AXIS, SLANT_AXIS, AXIS_COUNT, MOST_MASTERS = 2 * MOST_WEIGHT_MASTERS };

/* The upright masters, the default first, and then each of them slanted. Every master but the
 * default has a region, numbered as it is. */
typedef struct {
    const typeface *masters; /* with quadratic curves */
    int upright_count, count;
    int lightest, heaviest;
    float degrees;
} design_space;

/* A region's extent on one axis, in the F2DOT14 numbers of normalised coordinates. */
typedef struct {
    int start, peak, end;
} tent;

tent region_tent(const design_space *space, int master, int axis);
/* Turns a value in each master into the delta of each master's region, in place. */
void values_to_deltas(const design_space *space, int *values);

/* fvar, STAT and their names. */
void write_axes(sfnt *tables, const design_space *space);
void write_gvar(sfnt *tables, const design_space *space);
/* HVAR, and the layout tables with their varying kerning and anchors. */
void write_varying_metrics(sfnt *tables, const design_space *space);

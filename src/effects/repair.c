#include "effects/repair.h"

#include "outline/fit.h"
#include "outline/overlap.h"
#include "outline/tidy.h"

static const float TOLERANCE = 0.8f;
static const float SPECK_SHARE = 0.004f; /* of the glyph's ink */

static bool drop_specks(polygon *flat) {
    float areas[MAX_CONTOURS], ink = 0;
    int count = flat->contour_count;
    for (int c = 0; c < count; c++)
        ink += areas[c] = polygon_contour_area(flat, flat->contours[c]);
    flat->contour_count = 0;
    for (int c = 0; c < count; c++)
        if (fabsf(areas[c]) > greater(SPECK_SHARE * fabsf(ink), 4))
            flat->contours[flat->contour_count++] = flat->contours[c];
    return flat->contour_count < count;
}

bool glyph_refit(glyph *changed, polygon *flat) {
    outline fitted;
    drop_specks(flat);
    if (!fit_outline(&fitted, flat, TOLERANCE) || !fitted.contour_count)
        return false;
    outline_tidy(&fitted, TOLERANCE);
    changed->shape = fitted;
    return true;
}

void glyph_repair(glyph *repaired) {
    polygon flat;
    polygon_from_outline(&flat, &repaired->shape, FOR_FITTING);
    if ((drop_specks(&flat) || polygon_crossings(&flat, 1) || polygon_misdirected(&flat)) &&
        polygon_remove_overlaps(&flat))
        glyph_refit(repaired, &flat);
}

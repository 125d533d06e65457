#include "assembly/cast.h"

static point whole_units(point p) {
    return (point){roundf(p.x), roundf(p.y)};
}

static transform to_font_units(const fount *font) {
    transform lean = slanting(font->slant);
    return (transform){FONT_SCALE, FONT_SCALE * lean.xy, FONT_SCALE, times(lean.shift, FONT_SCALE)};
}

static void put_point(buffer *points, point at, point_kind kind, bool last) {
    path_point *added = buffer_extend(points, sizeof *added);
    if (!added)
        return;
    added->at = whole_units(at);
    added->kind = kind;
    added->ends_contour = last;
}

static void put_outline(buffer *points, const outline *shape) {
    for (int c = 0; c < shape->contour_count; c++) {
        contour ring = shape->contours[c];
        for (int i = ring.first; i < ring.first + ring.count; i++) {
            cubic segment = outline_segment(shape, ring, i);
            bool last = contour_next(ring, i) == ring.first, curved = shape->nodes[i].curved;
            put_point(points, segment.p[0], ON_CURVE, last && !curved);
            for (int k = 1; curved && k <= 2; k++)
                put_point(points, segment.p[k], CUBIC_CONTROL, last && k == 2);
        }
    }
}

void cast_typeface(const fount *font, const repertoire *wanted, bool static_font, typeface *made) {
    const finish_plan *plan = &font->plan;
    (void)static_font;
    *made = (typeface){.units_per_em = UNITS_PER_EM,
                       .slant = font->slant,
                       .cap_height = FONT_SCALE * CAP_HEIGHT,
                       .x_height = nearest_int(FONT_SCALE * plan->x_height),
                       .ascender = nearest_int(FONT_SCALE * plan->ascender),
                       .descender = nearest_int(FONT_SCALE * plan->descender),
                       .overshoot = nearest_int(FONT_SCALE * plan->overshoot),
                       .stem = nearest_int(FONT_SCALE * plan->stem),
                       .hairline = nearest_int(FONT_SCALE * plan->hairline),
                       .pixel = nearest_int(FONT_SCALE * font->options.pixel)};
    transform placing = to_font_units(font);
    for (int s = 0; s < font->count; s++) {
        if (s && !is_among(font->keys[s].character, wanted->characters))
            continue;
        font_glyph *cast = buffer_extend(&made->glyphs, sizeof *cast);
        if (!cast)
            return;
        outline shape = font->sorts[s].own.shape;
        outline_transform(&shape, &placing);
        put_outline(&cast->points, &shape);
        made->glyphs.failed |= cast->points.failed;
        sort_name(font->keys[s], cast->name);
        cast->character = font->keys[s].character;
        cast->advance = nearest_int(FONT_SCALE * font->sorts[s].own.advance);
        cast->groups[AS_FIRST] = cast->groups[AS_SECOND] = NO_GROUP;
    }
}

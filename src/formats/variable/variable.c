#include "formats/variable/variable.h"

#include "font/quadratic_typeface.h"
#include "formats/opentype/tables.h"
#include "formats/variable/space.h"

static bool glyphs_agree(const font_glyph *a, const font_glyph *b) {
    bool same = a->points.size == b->points.size && a->component_count == b->component_count;
    for (int i = 0; same && i < glyph_point_count(a); i++)
        same = glyph_points(a)[i].kind == glyph_points(b)[i].kind &&
               glyph_points(a)[i].ends_contour == glyph_points(b)[i].ends_contour;
    for (int c = 0; same && c < a->component_count; c++)
        same = a->components[c].glyph == b->components[c].glyph;
    return same;
}

bool masters_agree(const typeface *masters, int count, fontogen_error *error) {
    for (const typeface *other = masters + 1; other < masters + count; other++) {
        if (other->glyphs.size != masters->glyphs.size ||
            other->kerning.size != masters->kerning.size)
            return fail(error, FONTOGEN_FAILED,
                        "the weights differ in their glyphs or kerning pairs");
        for (int g = 0; g < typeface_glyph_count(masters); g++)
            if (!glyphs_agree(typeface_glyph(masters, g), typeface_glyph(other, g)))
                return fail(error, FONTOGEN_FAILED,
                            "the weights of the glyph %s differ in their points",
                            typeface_glyph(masters, g)->name);
    }
    return true;
}

static void lean(point *at, float slant, float pivot) {
    at->x += roundf(slant * (at->y - pivot));
}

static void shear(typeface *font, float slant) {
    const float pivot = FONT_SCALE * SLANT_PIVOT;
    FOR_EACH (font_glyph, each, &font->glyphs) {
        FOR_EACH (path_point, p, &each->points)
            lean(&p->at, slant, pivot);
        for (int c = 0; c < each->component_count; c++)
            lean(&each->components[c].shift, slant, 0);
        for (anchor_kind kind = 0; kind < ANCHOR_KIND_COUNT; kind++) {
            lean(&each->anchors[kind].at, slant, pivot);
            lean(&each->mark_anchors[kind].at, slant, pivot);
        }
    }
}

fontogen_font *font_create_variable(const typeface *masters, int count, float degrees,
                                    fontogen_error *error) {
    typeface all[MOST_MASTERS], usual;
    design_space space = {all, count, 2 * count, INT16_MAX, 0, degrees};
    typefaces_to_quadratic(masters, count, all);
    typefaces_share_line(all, count);
    all[0].overlapping = true;
    typeface_copy(&usual, all);
    for (int m = 0; m < count; m++) {
        typeface_copy(&all[count + m], &all[m]);
        shear(&all[count + m], tanf(degrees * DEGREE));
        usual.glyphs.failed |= typeface_failed(&all[m]) || typeface_failed(&all[count + m]);
        space.lightest = min_int(space.lightest, all[m].identity.weight);
        space.heaviest = max_int(space.heaviest, all[m].identity.weight);
    }
    sfnt tables = {0};
    if (!typeface_failed(&usual)) {
        write_truetype(&tables, all);
        write_axes(&tables, &space);
        write_gvar(&tables, &space);
        write_varying_metrics(&tables, &space);
    }
    for (int m = 0; m < space.count; m++)
        typeface_release(&all[m]);
    return font_create_from(&usual, &tables, error);
}

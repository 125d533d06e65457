/* Glyphs, their names and their characters, through FreeType. */
#include "formats/reading/read_typeface.h"

#include <ctype.h>
#include <stdio.h>

#include FT_OUTLINE_H

enum { SUBUNITS = 64, LAST_CHARACTER = 0x10FFFF };
enum { MOST_FONT_POINTS = 20000000 }; /* nested components could otherwise fill any memory */

static void read_characters(FT_Face source, typeface *read) {
    FT_UInt index;
    for (FT_ULong c = FT_Get_First_Char(source, &index); index && c <= LAST_CHARACTER;
         c = FT_Get_Next_Char(source, c, &index)) {
        if (!c || (int)index >= typeface_glyph_count(read))
            continue;
        font_glyph *mapped = typeface_glyph(read, (int)index);
        if (mapped->character)
            APPEND_ITEM(character_mapping, &read->aliases, (char32_t)c, (int)index);
        else
            mapped->character = (char32_t)c;
    }
}

static bool is_legal_name(const char *name) {
    for (const char *c = name; *c; c++)
        if ((unsigned char)*c > 127 ||
            !(isalnum(*c) || *c == '_' || *c == '.' || (*c == '-' && c > name)))
            return false;
    return *name && !isdigit(*name);
}

static int by_name(const void *a, const void *b) {
    const font_glyph *first = *(font_glyph *const *)a, *second = *(font_glyph *const *)b;
    int order = strcmp(first->name, second->name);
    return order ? order : (int)(first - second);
}

/* A glyph without a legal name of its own is named for its character or its number. */
static void read_glyph_names(FT_Face source, typeface *read) {
    buffer order = {0};
    for (int g = 0; g < typeface_glyph_count(read); g++) {
        font_glyph *named = typeface_glyph(read, g);
        unsigned character = named->character;
        if (g == 0)
            snprintf(named->name, GLYPH_NAME_SIZE, ".notdef");
        else if (FT_Get_Glyph_Name(source, g, named->name, GLYPH_NAME_SIZE) != 0 ||
                 !is_legal_name(named->name))
            snprintf(named->name, GLYPH_NAME_SIZE,
                     !character               ? "glyph%u"
                     : character > UINT16_MAX ? "u%X"
                                              : "uni%04X",
                     character ? character : (unsigned)g);
        APPEND_ITEM(font_glyph *, &order, named);
    }
    sort_items(&order, sizeof(font_glyph *), by_name);
    font_glyph **sorted = (font_glyph **)order.data;
    for (int i = ITEM_COUNT(font_glyph *, &order) - 1; i > 0; i--)
        if (strcmp(sorted[i]->name, sorted[i - 1]->name) == 0)
            snprintf(sorted[i]->name, GLYPH_NAME_SIZE, "glyph%d.repeat",
                     (int)(sorted[i] - typeface_glyph(read, 0)));
    read->glyphs.failed |= order.failed;
    buffer_release(&order);
}

void read_points(const FT_Outline *shape, bool postscript, float scale, buffer *points) {
    static const point_kind KINDS[] = {QUADRATIC_CONTROL, ON_CURVE, CUBIC_CONTROL, CUBIC_CONTROL};
    for (int c = 0, first = 0; c < shape->n_contours; first = shape->contours[c++] + 1)
        for (int k = 0, count = shape->contours[c] + 1 - first; k < count; k++) {
            int i = first + (postscript ? (count - k) % count : k);
            point at = {(float)shape->points[i].x, (float)shape->points[i].y};
            APPEND_ITEM(path_point, points, times(at, scale), KINDS[FT_CURVE_TAG(shape->tags[i])],
                        k + 1 == count);
        }
}

/* Notes a composite's parts, if they are few enough. */
static void take_components(FT_Face source, int index, font_glyph *taken) {
    if (FT_Load_Glyph(source, index, FT_LOAD_NO_RECURSE) != 0 ||
        source->glyph->format != FT_GLYPH_FORMAT_COMPOSITE ||
        source->glyph->num_subglyphs > MAX_COMPONENTS)
        return;
    for (int i = 0; i < (int)source->glyph->num_subglyphs; i++) {
        FT_Int part, x, y;
        FT_UInt flags;
        FT_Matrix matrix;
        FT_Get_SubGlyph_Info(source->glyph, i, &part, &flags, &x, &y, &matrix);
        if (part < source->num_glyphs)
            taken->components[taken->component_count++] = (component){part, {(float)x, (float)y}};
    }
}

/* Whether simple parts, merely shifted, give exactly the points that FreeType found. */
static bool is_sum_of_parts(const typeface *read, const font_glyph *whole) {
    int next = 0;
    for (const component *c = whole->components; c < whole->components + whole->component_count;
         c++) {
        const font_glyph *part = typeface_glyph(read, c->glyph);
        if (part->component_count || next + glyph_point_count(part) > glyph_point_count(whole))
            return false;
        FOR_EACH (const path_point, p, &part->points)
            if (distance(plus(p->at, c->shift), glyph_points(whole)[next++].at) != 0)
                return false;
    }
    return next == glyph_point_count(whole);
}

bool read_glyphs(FT_Face source, bool postscript, typeface *read, fontogen_error *error) {
    /* Unscaled loading would drop the fractions that CFF allows; a pixel to a unit keeps them. */
    FT_Int32 flags = postscript ? FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP : FT_LOAD_NO_SCALE;
    FT_Set_Pixel_Sizes(source, 0, source->units_per_EM);
    long points = 0;
    bool failed = false;
    for (int g = 0; g < source->num_glyphs; g++) {
        font_glyph *taken = typeface_add_glyph(read, "", 0);
        if (!taken)
            return fail_memory(error);
        if (!postscript)
            take_components(source, g, taken);
        if (FT_Load_Glyph(source, g, flags) != 0)
            return fail(error, FONTOGEN_BAD_FILE, "glyph %d of the font is damaged", g);
        taken->advance = (int)(source->glyph->metrics.horiAdvance / (postscript ? SUBUNITS : 1));
        if ((points += source->glyph->outline.n_points) > MOST_FONT_POINTS)
            return fail(error, FONTOGEN_BAD_FILE, "the font has over %d points", MOST_FONT_POINTS);
        read_points(&source->glyph->outline, postscript, postscript ? 1.f / SUBUNITS : 1,
                    &taken->points);
        failed |= taken->points.failed;
    }
    FOR_EACH (font_glyph, whole, &read->glyphs)
        if (is_sum_of_parts(read, whole))
            buffer_release(&whole->points);
        else
            whole->component_count = 0;
    read->glyphs.failed |= failed;
    read_characters(source, read);
    read_glyph_names(source, read);
    return read->glyphs.size || fail(error, FONTOGEN_BAD_FILE, "the font has no glyphs");
}

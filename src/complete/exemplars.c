#include "complete/exemplars.h"

#include "assembly/repertoire.h"
#include "codec/rows.h"
#include "drawings/path.h"
#include "font/kinship.h"
#include "font/stature.h"
#include "outline/fit.h"
#include "outline/tidy.h"

static const float FIT_TOLERANCE = 1.5f; /* as in training */
static const float UPRIGHT_SLANT = 0.035f, UNSURE_SLANT = 0.12f;
enum { SIMPLIFICATIONS = 4, PROFILE_ROWS = 24 };

/* Keeps the largest contours, as many as a polygon holds with room to spare. */
static void drop_small_contours(buffer *path) {
    buffer areas = {0}, kept = {0};
    for (int pass = 0; pass < 2; pass++) {
        int count = ITEM_COUNT(weighted, &areas);
        float least = count <= MAX_CONTOURS
                          ? 0
                          : weighted_quantile((weighted *)areas.data, count,
                                              1 - 0.5f * MAX_CONTOURS / (float)count);
        for (contour ring = {0, 0}; ring.first + ring.count < path_length(path);) {
            ring = path_contour(path, ring.first + ring.count);
            buffer part = {(uint8_t *)(path_steps(path) + ring.first),
                           ring.count * sizeof(path_step)};
            if (pass == 0)
                APPEND_ITEM(weighted, &areas, fabsf(path_area(&part)), 1);
            else if (fabsf(path_area(&part)) > least)
                buffer_append(&kept, part.data, part.size);
        }
    }
    buffer_release(&areas);
    buffer_release(path);
    *path = kept;
}

static bool flatten(const typeface *font, char32_t character, transform by, accuracy limits,
                    polygon *flat) {
    int index = find_inked(font, character);
    buffer path = {0};
    if (index >= 0)
        typeface_trace(font, index, &path);
    drop_small_contours(&path);
    affine placing = {by.xx, 0, by.xy, by.yy, by.shift.x, by.shift.y};
    path_flatten(&path, placing, limits, flat);
    if (flat->overflowed)
        path_flatten(&path, placing, (accuracy){200, PI}, flat);
    buffer_release(&path);
    return !flat->overflowed && flat->point_count > 2;
}

/* A symmetrical letter leans as the line through the middles of its rows. */
static int add_axis_leans(const polygon *flat, weighted *leans, int count) {
    box bounds = polygon_bounds(flat);
    float rise = 0.4f * box_size(bounds).y;
    for (int k = 0; k < 5; k++) {
        float height = bounds.low.y + rise * (0.45f + 0.15f * (float)k);
        point step = minus(polygon_span(flat, height + rise), polygon_span(flat, height));
        if (isfinite(step.x + step.y))
            leans[count++] = (weighted){(step.x + step.y) / 2 / rise, 1};
    }
    return count;
}

static float measure_slant(const typeface *font, float scale) {
    static const struct {
        const char *characters;
        int (*add)(const polygon *, weighted *, int);
        float least;
    } WITNESSES[] = {{"HILTEFlhnid", polygon_add_leans, UPRIGHT_SLANT},
                     {"BDPRUJbmpqrujtf!", polygon_add_leans, UPRIGHT_SLANT},
                     {"AMOVWYovw08", add_axis_leans, 2 * UPRIGHT_SLANT},
                     {"GKNQCakgce145", polygon_add_leans, UNSURE_SLANT}};
    weighted leans[MAX_POINTS];
    for (int w = 0; w < COUNT_OF(WITNESSES); w++) {
        int count = 0;
        polygon flat;
        for (const char *c = WITNESSES[w].characters; *c; c++)
            if (flatten(font, *c, (transform){1 / scale, 0, 1 / scale}, FOR_MEASURING, &flat) &&
                polygon_remove_overlaps(&flat))
                count = WITNESSES[w].add(&flat, leans, count);
        float slant = weighted_quantile(leans, count, 0.5f);
        if (count)
            return fabsf(slant) > WITNESSES[w].least ? slant : 0;
    }
    return font->slant;
}

transform exemplars_placing(const exemplars *found) {
    float slant = found->face.slant, shrink = 1 / found->scale, lift = found->baseline * shrink;
    return (transform){shrink, -slant * shrink, shrink, {slant * (SLANT_PIVOT + lift), -lift}};
}

/* Closes narrow gaps and then shaves narrow spikes, which takes the texture off a rough letter. */
static bool smooth_over(polygon *flat, float radius) {
    return polygon_grow(flat, radius) && polygon_grow(flat, -1.5f * radius) &&
           polygon_grow(flat, 0.5f * radius) && flat->point_count > 2;
}

/* Fits ever more loosely until the codec can hold the glyph. Failing that, the closest fit stays.
 */
static void fit_glyph(glyph *made, polygon *flat) {
    glyph fitted = *made;
    glyph_rows rows;
    for (int attempt = 0; attempt < SIMPLIFICATIONS; attempt++) {
        float tolerance = FIT_TOLERANCE * (float)(attempt + 1);
        if (attempt && !smooth_over(flat, tolerance))
            return;
        if (!fit_outline(&fitted.shape, flat, tolerance))
            continue;
        outline_tidy(&fitted.shape, tolerance);
        bool held = rows_encode(&rows, &fitted) || fitted.shape.node_count < MAX_ROWS / 2;
        if (held || !is_drawn(made))
            *made = fitted;
        if (held)
            return;
    }
}

void exemplars_gather(exemplars *found, const typeface *font, int first_unspaced, float gap) {
    letter_frame frame = implied_frame(font);
    float scale = greater(frame.cap_height, 1) / CAP_HEIGHT;
    int space = typeface_find(font, ' ');
    float space_width = space < 0 ? 0 : (float)typeface_glyph(font, space)->advance / scale;
    memset(found, 0, sizeof *found);
    found->scale = scale;
    found->gap = gap / scale;
    found->baseline = frame.baseline;
    found->pixel = frame.pixel / scale;
    found->face.slant = measure_slant(font, scale);
    found->face.space = space_width > 0 ? space_width : NAN;
    for (int g = 0; g < GLYPH_COUNT; g++) {
        int index = find_inked(font, CHARSET[g]);
        polygon flat;
        if (index < 0)
            continue;
        box ink = typeface_ink_bounds(font, index);
        point origin = {0, frame.baseline};
        found->bounds[g] = (box){times(minus(ink.low, origin), 1 / scale),
                                 times(minus(ink.high, origin), 1 / scale)};
        found->given[g] = true;
        found->unspaced[g] = index >= first_unspaced;
        found->face.glyphs[g].advance = (float)typeface_glyph(font, index)->advance / scale;
        if (flatten(font, CHARSET[g], exemplars_placing(found), FOR_FITTING, &flat) &&
            polygon_remove_overlaps(&flat))
            fit_glyph(&found->face.glyphs[g], &flat);
    }
}

/* How much paper each side has within the glyph's box, on average: left (x) and right (y). */
static point paper_inside(const glyph *source, int glyph_index) {
    const float deepest = 0.2f * CAP_HEIGHT; /* paper further in is a counter's */
    polygon flat;
    polygon_from_outline(&flat, &source->shape, FOR_MEASURING);
    box bounds = polygon_bounds(&flat);
    float bottom = bounds.low.y, top = bounds.high.y;
    if (glyph_index < ALPHANUMERIC_COUNT) {
        bottom = greater(bottom, 0);
        top = lesser(top, CAP_HEIGHT * (is_small_letter(glyph_index) ? USUAL_X_HEIGHT : 1));
    }
    point sum = {0, 0};
    for (int k = 0; k < PROFILE_ROWS; k++) {
        point span =
            polygon_span(&flat, bottom + (top - bottom) * ((float)k + 0.5f) / PROFILE_ROWS);
        sum = plus(sum, (point){lesser(span.x - bounds.low.x, deepest),
                                lesser(bounds.high.x - span.y, deepest)});
    }
    return times(sum, 1.f / PROFILE_ROWS);
}

/* Every side is to show about as much paper as that of H, whose serifs hold some. */
float exemplars_space(exemplars *found, float spacing) {
    const float counted = 0.7f, small = 0.85f;
    point bearings[GLYPH_COUNT];
    float least = INFINITY, sum = 0, count = 0;
    for (int g = 0; g < GLYPH_COUNT; g++)
        if (found->unspaced[g] && is_drawn(&found->face.glyphs[g])) {
            bearings[g] = paper_inside(&found->face.glyphs[g], g);
            if (glyph_among(g, U"BDEFHIKLMNPRUbhiklmnpru"))
                least = lesser(least, bearings[g].x);
        }
    least = isfinite(least) ? least : 0;
    for (int g = 0; g < GLYPH_COUNT; g++)
        if (found->unspaced[g] && is_drawn(&found->face.glyphs[g])) {
            float side = spacing / 2 * (is_small_letter(g) ? small : 1);
            bearings[g] =
                (point){side - lesser(counted * (bearings[g].x - least), 0.9f * fabsf(side)),
                        side - lesser(counted * (bearings[g].y - least), 0.9f * fabsf(side))};
            sum += bearings[g].x + bearings[g].y;
            count++;
        }
    float tracking = count && !isnan(found->gap) ? found->gap - sum / count : 0;
    for (int g = 0; g < GLYPH_COUNT; g++) {
        glyph *spaced = &found->face.glyphs[g];
        if (!found->unspaced[g] || !is_drawn(spaced))
            continue;
        box bounds = outline_node_bounds(&spaced->shape);
        found->shifts[g] = bearings[g].x + tracking / 2 - bounds.low.x;
        outline_shift(&spaced->shape, (point){found->shifts[g], 0});
        spaced->advance = bearings[g].x + box_size(bounds).x + bearings[g].y + tracking;
    }
    return found->spacing = spacing + tracking;
}

int most_telling(const face *source, int glyphs[GLYPH_COUNT]) {
    static const char32_t ORDER[] = ANCHORS U"OeAgSt2EyhdbKGsr";
    int count = 0;
    for (const char32_t *c = ORDER; *c; c++)
        if (is_drawn(face_glyph(source, *c)))
            glyphs[count++] = glyph_of(*c);
    for (int g = 0; g < GLYPH_COUNT; g++)
        if (is_drawn(&source->glyphs[g]) && !glyph_among(g, ORDER))
            glyphs[count++] = g;
    return count;
}

#include "font/measure.h"

#include "outline/raster.h"
#include "outline/stroke.h"

static const float STROKE_STEP = 12;

typedef float (*glyph_property)(const glyph *);

static float top(const glyph *source) {
    return outline_node_bounds(&source->shape).high.y;
}

static float bottom(const glyph *source) {
    return outline_node_bounds(&source->shape).low.y;
}

static float width(const glyph *source) {
    return box_size(outline_node_bounds(&source->shape)).x;
}

static float bearings(const glyph *source) {
    return source->advance - width(source);
}

static float nodes(const glyph *source) {
    return (float)source->shape.node_count;
}

static float pieces(const glyph *source) {
    return (float)source->shape.contour_count;
}

static float roundness(const glyph *source) {
    const outline *shape = &source->shape;
    float curved = 0, total = 1e-6f;
    for (int c = 0; c < shape->contour_count; c++) {
        contour ring = shape->contours[c];
        for (int i = ring.first; i < ring.first + ring.count; i++) {
            float chord = distance(shape->nodes[i].at, shape->nodes[contour_next(ring, i)].at);
            total += chord;
            curved += shape->nodes[i].curved ? chord : 0;
        }
    }
    return curved / total;
}

/* The ink's width less its width at a third of the cap height, below the bar and above the feet. */
static float serif_reach(const glyph *source) {
    polygon flat;
    polygon_from_outline(&flat, &source->shape, FOR_MEASURING);
    const float height = CAP_HEIGHT * 0.3f;
    box cut = EMPTY_BOX;
    for (int c = 0; c < flat.contour_count; c++) {
        contour ring = flat.contours[c];
        for (int i = ring.first; i < ring.first + ring.count; i++) {
            point a = flat.points[i], b = flat.points[contour_next(ring, i)];
            if ((a.y < height) != (b.y < height))
                cut = box_with(cut, between(a, b, (height - a.y) / (b.y - a.y)));
        }
    }
    return cut.low.x < cut.high.x ? greater(width(source) - box_size(cut).x, 0) : 0;
}

static float mean_of(const face *source, const char32_t *characters, glyph_property property) {
    float sum = 0, count = 0;
    for (; *characters; characters++)
        if (is_drawn(face_glyph(source, *characters))) {
            sum += property(face_glyph(source, *characters));
            count++;
        }
    return count ? sum / count : NAN;
}

static float stroke_of(const face *source, const char32_t *characters, bool upright) {
    strokes found;
    found.count = 0;
    for (; *characters; characters++) {
        polygon flat;
        polygon_from_outline(&flat, &face_glyph(source, *characters)->shape, FOR_MEASURING);
        strokes_add(&found, &flat, STROKE_STEP);
    }
    return upright ? strokes_quantile(&found, 0.8f, 1, 0.55f)
                   : strokes_quantile(&found, 0, 0.1f, 0.4f);
}

static float monospaced(const face *source) {
    const glyph *narrow = face_glyph(source, 'I'), *wide = face_glyph(source, 'M');
    if (!is_drawn(narrow) || !is_drawn(wide))
        return NAN;
    return fabsf(wide->advance - narrow->advance) < 0.02f * wide->advance ? 1 : 0;
}

void face_measure(const face *source, float measures[MEASURE_COUNT]) {
    measures[MEASURE_STEM] = stroke_of(source, U"HDL", true);
    measures[MEASURE_HAIRLINE] = stroke_of(source, U"OCU", false);
    measures[MEASURE_SMALL_STEM] = stroke_of(source, U"nhu", true);
    measures[MEASURE_X_HEIGHT] = mean_of(source, U"uvxz", top);
    measures[MEASURE_H_WIDTH] = mean_of(source, U"H", width);
    measures[MEASURE_O_WIDTH] = mean_of(source, U"O", width);
    measures[MEASURE_N_WIDTH] = mean_of(source, U"n", width);
    measures[MEASURE_SERIF] = mean_of(source, U"H", serif_reach);
    measures[MEASURE_SPACING] = mean_of(source, U"H", bearings);
    measures[MEASURE_SPACE] = source->space;
    measures[MEASURE_SLANT] = source->slant;
    measures[MEASURE_ASCENDER] = mean_of(source, U"hl", top);
    measures[MEASURE_DESCENDER] = mean_of(source, U"pq", bottom);
    measures[MEASURE_FIGURE_HEIGHT] = mean_of(source, U"12", top);
    measures[MEASURE_MONOSPACED] = monospaced(source);
    measures[MEASURE_ROUNDNESS] = mean_of(source, U"OS", roundness);
    measures[MEASURE_NODES] = mean_of(source, U"EHL", nodes);
    measures[MEASURE_PIECES] = mean_of(source, U"EHLS", pieces);
}

void measures_open_counters(float measures[MEASURE_COUNT], float stems) {
    float body = measures[MEASURE_H_WIDTH] - measures[MEASURE_SERIF];
    float lacking = greater((2 + stems) * measures[MEASURE_STEM] - body, 0);
    for (measure m = MEASURE_H_WIDTH; m <= MEASURE_N_WIDTH; m++)
        measures[m] += lacking;
}

void glyph_thumbnail(const glyph *source, float thumbnail[THUMBNAIL_SIZE]) {
    polygon flat;
    polygon_from_outline(&flat, &source->shape, FOR_MEASURING);
    rasterise(&flat, polygon_bounds(&flat), THUMBNAIL_SIDE, thumbnail);
    standardise(thumbnail, THUMBNAIL_SIZE);
}

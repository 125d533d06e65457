#include "drawings/painting.h"

#include <stdlib.h>

/* Shapes are merged at this size, and refitted this closely: about half a unit of a font. */
static const float WORKING_SIZE = 400, TOLERANCE = 0.3f, KINK = 6 * DEGREE;
static const float SAME_TONE = 0.12f;
static const float BACKDROP = 0.9f; /* of the canvas's area */
enum { MOST_MASK_DEPTH = 8, MOST_MERGES = 4 * MOST_COATS };

typedef struct {
    painting *art;
    coat *coats;
    int first, count; /* coats before `first` are background */
    float paper;
    int merges;
} easel;

static bool box_holds(box outer, box inner) {
    return outer.low.x <= inner.low.x && outer.low.y <= inner.low.y &&
           outer.high.x >= inner.high.x && outer.high.y >= inner.high.y;
}

static float box_area(box bounds) {
    return box_size(bounds).x * box_size(bounds).y;
}

static buffer placed_path(const coat *layer) {
    buffer path = {0};
    buffer_append(&path, layer->path.data, layer->path.size);
    path_transform(&path, layer->placing);
    return path;
}

static box coat_bounds(const coat *layer) {
    buffer path = placed_path(layer);
    box bounds =
        box_grown(path_bounds(&path), layer->pen.width * affine_scale(&layer->placing) / 2);
    buffer_release(&path);
    return bounds;
}

static box bounds_from(const easel *work, int first) {
    box all = EMPTY_BOX;
    for (const coat *c = work->coats + first; c < work->coats + work->count; c++)
        if (c->part_of == NO_MASK)
            all = box_union(all, coat_bounds(c));
    return all;
}

/* With square corners, or `rounded` ones. */
static bool is_rectangle(const coat *layer, bool rounded) {
    buffer path = placed_path(layer);
    bool full = fabsf(path_area(&path)) > (rounded ? 0.93f : 0.999f) * box_area(path_bounds(&path));
    buffer_release(&path);
    return full && path_contour(&layer->path, 0).count == path_length(&layer->path);
}

/* A light rectangle behind all else is paper. A dark one may be a stem, unless it fills the canvas
 * and something light lies on it. */
static bool is_background(const easel *work, int index) {
    const coat *layer = &work->coats[index];
    if (!is_rectangle(layer, true))
        return false;
    box own = coat_bounds(layer), rest = bounds_from(work, index + 1);
    bool backdrop = box_area(own) > BACKDROP * work->art->canvas.x * work->art->canvas.y,
         contrasts = false;
    for (const coat *c = layer + 1; c < work->coats + work->count; c++)
        contrasts |= c->part_of == NO_MASK && fabsf(c->lightness - layer->lightness) > SAME_TONE;
    if (layer->pen.width) /* the border of the background before it */
        return work->first > 0 && backdrop && isfinite(rest.low.x);
    if (layer->lightness > 0.5f && backdrop && !isfinite(rest.low.x))
        return true;
    return contrasts && (backdrop || (layer->lightness > 0.5f && box_holds(own, rest)));
}

static bool erases(const easel *work, const coat *layer) {
    return layer->part_of == NO_MASK ? fabsf(layer->lightness - work->paper) < SAME_TONE
                                     : layer->lightness < 0.5f;
}

static void find_paper(easel *work) {
    const int most_backgrounds = 4;
    for (int i = 0, found = 0; i < work->count && found < most_backgrounds; i++) {
        if (work->coats[i].part_of != NO_MASK)
            continue;
        if (!is_background(work, i))
            break;
        work->paper = work->coats[i].pen.width ? work->paper : work->coats[i].lightness;
        work->first = i + 1;
        found++;
    }
    bool any_ink = work->first > 0;
    for (const coat *c = work->coats; c < work->coats + work->count; c++)
        any_ink |= c->part_of == NO_MASK && !erases(work, c);
    work->paper = any_ink ? work->paper : 0; /* white on nothing */
}

static bool add_polygon(polygon *shape, const polygon *other) {
    for (const contour *ring = other->contours; ring < other->contours + other->contour_count;
         ring++)
        for (int i = 0; i < ring->count; i++)
            (i ? polygon_line : polygon_move)(shape, other->points[ring->first + i]);
    return polygon_fill(shape, NON_ZERO);
}

/* The pen is round before the coat is placed, so the stroke is made there, at the working scale. */
static bool add_stroke(const coat *layer, contour ring, polygon *shape) {
    float scale = affine_scale(&layer->placing);
    buffer part = {(uint8_t *)(path_steps(&layer->path) + ring.first),
                   ring.count * sizeof(path_step)};
    affine there = affine_scaling(scale, times(path_steps(&part)->p[0], -scale));
    affine back = affine_after(layer->placing, affine_inverse(there));
    polygon line, stroke;
    path_flatten(&part, there, FOR_FITTING, &line);
    if (line.overflowed || line.point_count == MAX_POINTS)
        return false;
    point end = affine_apply(&there, step_end(path_steps(&part) + ring.count - 1));
    if (magnitude(end) < TOLERANCE / 10)
        line.points[line.point_count++] = line.points[0];
    stroke_pen pen = layer->pen;
    pen.width *= scale;
    if (line.point_count < 2 || !polygon_stroke(&stroke, line.points, line.point_count, &pen))
        return line.point_count < 2;
    for (int i = 0; i < stroke.point_count; i++)
        stroke.points[i] = affine_apply(&back, stroke.points[i]);
    return polygon_fill(&stroke, NON_ZERO) && add_polygon(shape, &stroke);
}

static bool coat_area(const coat *layer, polygon *shape) {
    if (!layer->pen.width) {
        path_flatten(&layer->path, layer->placing, FOR_FITTING, shape);
        return !shape->overflowed && polygon_fill(shape, layer->rule);
    }
    polygon_clear(shape);
    bool ok = true;
    for (contour ring = {0, 0}; ok && ring.first + ring.count < path_length(&layer->path);) {
        ring = path_contour(&layer->path, ring.first + ring.count);
        ok = ring.count < 2 || add_stroke(layer, ring, shape);
    }
    return ok;
}

static int outer_mask(const easel *work, int mask) {
    return ((const int *)work->art->masks.data)[mask];
}

/* Editors clip a whole drawing to its frame, which takes nothing away. */
static bool cuts(const easel *work, int mask, box bounds) {
    int parts = 0;
    bool frames = false;
    for (const coat *c = work->coats; c < work->coats + work->count; c++)
        if (c->part_of == mask && ++parts == 1)
            frames = !c->pen.width && !erases(work, c) && is_rectangle(c, false) &&
                     box_holds(box_grown(coat_bounds(c), 2 * TOLERANCE), bounds);
    return parts != 1 || !frames;
}

static bool is_masked(const easel *work, const coat *layer) {
    for (int mask = layer->mask; mask != NO_MASK; mask = outer_mask(work, mask))
        if (cuts(work, mask, coat_bounds(layer)))
            return true;
    return false;
}

static bool merge(easel *work, int part_of, int depth, polygon *shape);

static bool apply_masks(easel *work, const coat *layer, int depth, polygon *shape) {
    bool ok = true;
    for (int mask = layer->mask; ok && mask != NO_MASK; mask = outer_mask(work, mask)) {
        if (!shape->point_count || !cuts(work, mask, coat_bounds(layer)))
            continue;
        polygon *open = malloc(2 * sizeof *open);
        if (!open)
            return false;
        polygon *shut = open + 1;
        box all = box_grown(polygon_bounds(shape), WORKING_SIZE);
        polygon_clear(shut);
        polygon_move(shut, all.low);
        polygon_line(shut, (point){all.low.x, all.high.y});
        polygon_line(shut, all.high);
        polygon_line(shut, (point){all.high.x, all.low.y});
        ok = depth < MOST_MASK_DEPTH && merge(work, mask, depth + 1, open) &&
             polygon_subtract(shut, open) && polygon_subtract(shape, shut);
        free(open);
    }
    return ok;
}

static bool is_painted(const easel *work, int index, int part_of) {
    return work->coats[index].part_of == part_of && (part_of != NO_MASK || index >= work->first);
}

static bool merge(easel *work, int part_of, int depth, polygon *shape) {
    polygon *next = malloc(sizeof *next);
    bool ok = next != NULL;
    polygon_clear(shape);
    for (int i = 0; ok && i < work->count; i++) {
        const coat *layer = &work->coats[i];
        if (is_painted(work, i, part_of))
            ok = ++work->merges <= MOST_MERGES && coat_area(layer, next) &&
                 apply_masks(work, layer, depth, next) &&
                 (erases(work, layer) ? polygon_subtract(shape, next) : add_polygon(shape, next));
    }
    free(next);
    return ok;
}

/* Appends a fill's own curves, unless only merging can give its ink. */
static bool add_exactly(const easel *work, const coat *layer, bool alone, buffer *ink) {
    if (erases(work, layer))
        return !ink->size;
    if (layer->pen.width || is_masked(work, layer))
        return false;
    buffer path = placed_path(layer);
    polygon flat;
    path_close(&path);
    path_flatten(&path, NO_CHANGE, FOR_MEASURING, &flat);
    bool crosses = !flat.overflowed && polygon_crossings(&flat, 1);
    if (!crosses)
        path_orient(&path, layer->rule);
    else if (path_area(&path) < 0)
        path_reverse(&path);
    buffer_append(ink, path.data, path.size);
    ink->failed |= path.failed;
    buffer_release(&path);
    return !crosses || (alone && layer->rule == NON_ZERO);
}

static bool paint(easel *work, buffer *ink) {
    int painted = 0;
    for (int i = 0; i < work->count; i++)
        painted += is_painted(work, i, NO_MASK);
    bool exact = true;
    for (int i = 0; exact && i < work->count; i++)
        exact =
            !is_painted(work, i, NO_MASK) || add_exactly(work, &work->coats[i], painted == 1, ink);
    if (exact)
        return true;
    ink->size = 0;
    polygon merged;
    if (!merge(work, NO_MASK, 0, &merged))
        return false;
    path_add_fitted(ink, &merged, TOLERANCE, KINK);
    return true;
}

bool painting_ink(painting *art, const char *name, buffer *ink, fontogen_error *error) {
    const float smallest = 1e-6f;
    easel work = {art, (coat *)art->coats.data, 0, (int)(art->coats.size / sizeof(coat)), 1};
    if (!work.count)
        return true;
    find_paper(&work);
    box bounds = bounds_from(&work, work.first);
    float size = greater(box_size(bounds).x, box_size(bounds).y);
    if (!(size > smallest))
        return true;

    affine working = affine_scaling(WORKING_SIZE / size, times(bounds.low, -WORKING_SIZE / size));
    for (int i = 0; i < work.count; i++)
        work.coats[i].placing = affine_after(working, work.coats[i].placing);
    if (!paint(&work, ink))
        return fail(error, FONTOGEN_BAD_FILE,
                    "%s has strokes, masks or overlaps too intricate to merge (over %d contours or "
                    "%d points); unite them into one path in the editor",
                    name, MAX_CONTOURS, MAX_POINTS);
    path_transform(ink, affine_inverse(working));
    return !ink->failed || fail_memory(error);
}

void painting_release(painting *art) {
    for (size_t i = 0; i < art->coats.size / sizeof(coat); i++)
        buffer_release(&((coat *)art->coats.data)[i].path);
    buffer_release(&art->coats);
    buffer_release(&art->masks);
}

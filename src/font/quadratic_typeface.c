#include "font/quadratic_typeface.h"

#include "outline/quadratic.h"

static const float TOLERANCE = 0.0007f; /* of the em */

/* One contour of a glyph, in every master. */
typedef struct {
    const typeface *sources;
    typeface *converted;
    int master_count, glyph;
    contour ring;
} conversion;

static const path_point *source_points(const conversion *job, int master) {
    return glyph_points(typeface_glyph(&job->sources[master], job->glyph));
}

static buffer *new_points(const conversion *job, int master) {
    return &typeface_glyph(&job->converted[master], job->glyph)->points;
}

static point rounded(point p) {
    return (point){roundf(p.x), roundf(p.y)};
}

/* The curve whose first control is at `index`. */
static cubic cubic_from(const conversion *job, int master, int index) {
    cubic curve;
    index = contour_previous(job->ring, index);
    for (int k = 0; k < 4; k++, index = contour_next(job->ring, index))
        curve.p[k] = source_points(job, master)[index].at;
    return curve;
}

static void convert_curve(const conversion *job, int index) {
    point controls[MAX_SPLINE_CONTROLS];
    float tolerance = TOLERANCE * (float)job->sources->units_per_em;
    int count = 0;
    for (int m = 0; m < job->master_count; m++) {
        cubic curve = cubic_from(job, m, index);
        count = max_int(count, quadratic_spline(&curve, tolerance, controls));
    }
    for (int m = 0; m < job->master_count; m++) {
        cubic curve = cubic_from(job, m, index);
        quadratic_controls(&curve, count, controls);
        for (int k = 0; k < count; k++)
            APPEND_ITEM(path_point, new_points(job, m), rounded(controls[k]), QUADRATIC_CONTROL);
    }
}

/* Drops the controls that rounding has put on a neighbour, from point `first` on. */
static void drop_idle_controls(buffer *list, int first) {
    path_point *points = (path_point *)list->data;
    contour ring = {first, ITEM_COUNT(path_point, list) - first};
    int kept = first;
    for (int i = first; i < first + ring.count; i++) {
        point before = points[kept > first ? kept - 1 : contour_previous(ring, i)].at;
        const path_point *after = &points[contour_next(ring, i)];
        bool idle = points[i].kind != ON_CURVE &&
                    (distance(points[i].at, before) == 0 ||
                     (after->kind == ON_CURVE && distance(points[i].at, after->at) == 0));
        if (!idle)
            points[kept++] = points[i];
    }
    list->size = kept * sizeof *points;
}

static void convert_contour(const conversion *job) {
    const path_point *model = source_points(job, 0);
    int start = ITEM_COUNT(path_point, new_points(job, 0));
    bool had_cubics = false;
    for (int i = job->ring.first; i < job->ring.first + job->ring.count; i++) {
        for (int m = 0; model[i].kind != CUBIC_CONTROL && m < job->master_count; m++)
            APPEND_ITEM(path_point, new_points(job, m), rounded(source_points(job, m)[i].at),
                        model[i].kind);
        if (model[i].kind == CUBIC_CONTROL &&
            model[contour_previous(job->ring, i)].kind != CUBIC_CONTROL) {
            convert_curve(job, i);
            had_cubics = true;
        }
    }
    if (had_cubics && job->master_count == 1)
        drop_idle_controls(new_points(job, 0), start);
    for (int m = 0; m < job->master_count; m++) {
        buffer *points = new_points(job, m);
        if (points->size)
            ((path_point *)(points->data + points->size))[-1].ends_contour = true;
    }
}

static void convert_glyph(conversion job) {
    for (int m = 0; m < job.master_count; m++) {
        font_glyph *made = typeface_glyph(&job.converted[m], job.glyph);
        made->points.size = 0;
        for (int c = 0; c < made->component_count; c++)
            made->components[c].shift = rounded(made->components[c].shift);
    }
    for (int i = 0; i < glyph_point_count(typeface_glyph(job.sources, job.glyph)); i++)
        if (source_points(&job, 0)[i].ends_contour) {
            job.ring.count = i + 1 - job.ring.first;
            convert_contour(&job);
            job.ring.first = i + 1;
        }
}

void typefaces_to_quadratic(const typeface *sources, int count, typeface *converted) {
    bool failed = false;
    for (int m = 0; m < count; m++) {
        typeface_copy(&converted[m], &sources[m]);
        failed |= typeface_failed(&converted[m]);
    }
    for (int g = 0; !failed && g < typeface_glyph_count(sources); g++)
        convert_glyph((conversion){sources, converted, count, g});
}

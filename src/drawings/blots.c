#include "drawings/blots.h"

#include <stdlib.h>

static const float LEVEL = 0.5f;
static const float LEAST_AREA = 4;   /* in pixels */
static const float SPECK = 0.035f;   /* the side of one, in letter heights */
static const float STRAIGHT = 0.12f; /* the length over which an edge's direction is taken */
static const float MOST_TILT = 20 * DEGREE, MOST_LONE_TILT = 6 * DEGREE, TILT_STEP = 0.1f * DEGREE;
enum { MOST_VOTERS = 64, FEWEST_IN_A_LINE = 4, UNSEEN = 0, DROPPED = -1 };

typedef struct {
    int x, y;
} pixel;

typedef struct {
    const bitmap *ink;
    int16_t *sides; /* [pixel][left, right]: the blot of the ring along it, plus 1 */
    blots *found;
} tracer;

static float ink_at(const bitmap *ink, int x, int y) {
    return x >= 0 && y >= 0 && x < ink->width && y < ink->height ? bitmap_row(ink, y)[x] : 0;
}

static int16_t *side_of(const tracer *pen, pixel at, pixel out) {
    return pen->sides + 2 * ((size_t)at.y * pen->ink->width + at.x) + (out.x > 0);
}

/* Walks around the ink, from the side of a pixel that faces `out`. Marks the sides that it passes,
 * and lists its points in `made`, if given. */
static void walk_ring(const tracer *pen, pixel at, pixel out, int mark, ring *made) {
    const pixel start = at, first_out = out;
    do {
        float inside = ink_at(pen->ink, at.x, at.y);
        float reach = (inside - LEVEL) / (inside - ink_at(pen->ink, at.x + out.x, at.y + out.y));
        point p = {(float)at.x + reach * (float)out.x, (float)at.y + reach * (float)out.y};
        if (made) {
            buffer_append(&pen->found->points, &p, sizeof p);
            made->points.count++;
            made->bounds = box_with(made->bounds, p);
            made->area += (float)out.x * (p.x - (float)start.x);
        }
        if (out.x)
            *side_of(pen, at, out) = (int16_t)mark;
        pixel ahead = {out.y, -out.x};
        if (ink_at(pen->ink, at.x + ahead.x + out.x, at.y + ahead.y + out.y) > LEVEL) {
            at = (pixel){at.x + ahead.x + out.x, at.y + ahead.y + out.y};
            out = (pixel){-ahead.x, -ahead.y};
        } else if (ink_at(pen->ink, at.x + ahead.x, at.y + ahead.y) > LEVEL) {
            at = (pixel){at.x + ahead.x, at.y + ahead.y};
        } else {
            out = ahead;
        }
    } while (at.x != start.x || at.y != start.y || out.x != first_out.x || out.y != first_out.y);
}

/* `owner` is the mark of the blot whose hole this is, or UNSEEN for a new blot. */
static void add_ring(const tracer *pen, pixel at, pixel out, int owner) {
    blots *found = pen->found;
    int mark = owner == UNSEEN ? blots_count(found) + 1 : owner;
    ring made = {{(int)(found->points.size / sizeof(point)), 0}, mark - 1, 0, EMPTY_BOX};
    walk_ring(pen, at, out, mark, &made);
    if (mark != DROPPED && fabsf(made.area) >= LEAST_AREA) {
        buffer_append(&found->rings, &made, sizeof made);
        found->crowded = blots_count(found) > MOST_RINGS;
        return;
    }
    found->points.size = made.points.first * sizeof(point);
    if (owner == UNSEEN)
        walk_ring(pen, at, out, DROPPED, NULL);
}

/* A row meets a blot's outside first at the start of a run of ink, and a hole at the end of one. */
static void scan_row(const tracer *pen, int y) {
    const pixel left = {-1, 0}, right = {1, 0};
    int owner = DROPPED;
    for (pixel at = {0, y}; at.x < pen->ink->width && !pen->found->crowded; at.x++) {
        if (!(ink_at(pen->ink, at.x, y) > LEVEL))
            continue;
        if (!(ink_at(pen->ink, at.x - 1, y) > LEVEL)) {
            if (*side_of(pen, at, left) == UNSEEN)
                add_ring(pen, at, left, UNSEEN);
            owner = *side_of(pen, at, left);
        }
        if (!(ink_at(pen->ink, at.x + 1, y) > LEVEL) && *side_of(pen, at, right) == UNSEEN)
            add_ring(pen, at, right, owner);
    }
}

static bool at_the_edge(const ring *around, const bitmap *ink) {
    return around->bounds.low.x < 0 || around->bounds.low.y < 0 ||
           around->bounds.high.x > (float)ink->width - 1 ||
           around->bounds.high.y > (float)ink->height - 1;
}

/* What runs off the picture is a table or a shadow, unless the picture is cropped to its letters.
 */
static void keep_letters(blots *found, const bitmap *ink, bool cropped, weighted *heights,
                         int *renumbered) {
    int count = 0, kept = 0;
    for (const ring *r = blots_ring(found, 0); r < blots_ring(found, blots_count(found)); r++)
        if (r->area > 0 && (cropped || !at_the_edge(r, ink)))
            heights[count++] = (weighted){box_size(r->bounds).y, r->area};
    found->letter = weighted_quantile(heights, count, 0.5f);
    for (int i = 0; i < blots_count(found); i++) {
        ring copy = *blots_ring(found, i);
        bool keep =
            sqrtf(fabsf(copy.area)) > SPECK * found->letter &&
            (copy.blot == i ? cropped || !at_the_edge(&copy, ink) : renumbered[copy.blot] >= 0);
        renumbered[i] = keep ? kept : -1;
        copy.blot = renumbered[copy.blot];
        if (keep)
            *blots_ring(found, kept++) = copy;
    }
    found->rings.size = kept * sizeof(ring);
}

/* Whether nearly all ink reaches an edge, or letters fill the picture from top to bottom. */
static bool is_cropped(const blots *found, const bitmap *ink) {
    box reach = EMPTY_BOX;
    float inner = 0, all = 0, tallest_inner = 0;
    for (const ring *r = blots_ring(found, 0); r < blots_ring(found, blots_count(found)); r++) {
        reach = box_union(reach, r->bounds);
        all += r->area;

        if (r->area > 0 && !at_the_edge(r, ink)) {
            inner += r->area;
            tallest_inner = greater(tallest_inner, box_size(r->bounds).y);
        }
    }
    return inner < 0.08f * all || (tallest_inner > 0.4f * box_size(reach).y &&
                                   box_size(reach).y > 0.9f * (float)ink->height);
}

blots blots_find(const bitmap *ink) {
    blots found = {.letter = NAN};
    tracer pen = {ink, calloc(2 * (size_t)bitmap_size(ink) + 1, sizeof(int16_t)), &found};
    weighted *heights = malloc((MOST_RINGS + 2) * sizeof *heights);
    int *renumbered = malloc((MOST_RINGS + 2) * sizeof *renumbered);
    found.rings.failed = !ink->values || !pen.sides || !heights || !renumbered;
    for (int y = 0; !found.rings.failed && y < ink->height; y++)
        scan_row(&pen, y);
    found.rings.failed |= found.points.failed;
    if (!found.rings.failed && found.rings.size)
        keep_letters(&found, ink, is_cropped(&found, ink), heights, renumbered);
    free(pen.sides);
    free(heights);
    free(renumbered);
    return found;
}

void blots_release(blots *found) {
    buffer_release(&found->points);
    buffer_release(&found->rings);
}

box ring_bounds(const blots *found, const ring *around, affine by) {
    box bounds = EMPTY_BOX;
    for (int i = 0; i < around->points.count; i++)
        bounds = box_with(bounds, affine_apply(&by, ring_points(found, around)[i]));
    return bounds;
}

bool ring_is_letter(const blots *found, int index) {
    const ring *around = blots_ring(found, index);
    return around->blot == index && box_size(around->bounds).y > 0.45f * found->letter;
}

static float nearness(float gap, float reach) {
    return greater(1 - fabsf(gap) / reach, 0);
}

/* How many pairs of letters share a top or a bottom along lines at this angle. */
static float alignment(const blots *found, const int *voters, int count, float angle) {
    box bounds[MOST_VOTERS];
    float sum = 0, reach = 0.04f * found->letter;
    for (int i = 0; i < count; i++) {
        bounds[i] = ring_bounds(found, blots_ring(found, voters[i]), affine_rotation(-angle));
        for (int k = 0; k < i; k++)
            sum += 2 * nearness(bounds[i].low.y - bounds[k].low.y, reach) +
                   nearness(bounds[i].high.y - bounds[k].high.y, reach);
    }
    return sum;
}

/* The share of the edges that run at this angle, or at a multiple of `period` from it. */
static float share_along(const blots *found, const int *voters, int count, float angle,
                         float period) {
    const float reach = 1.5f * DEGREE;
    int span = (int)(STRAIGHT * found->letter) + 4;
    float sum = 0, total = 1e-6f;
    for (const int *v = voters; v < voters + count; v++) {
        const ring *around = blots_ring(found, *v);
        const point *p = ring_points(found, around);
        for (int i = 0; i < around->points.count; i += span / 4) {
            point chord = minus(p[(i + span) % around->points.count], p[i]);
            sum += nearness(remainderf(angle_of(chord) - angle, period), reach);
            total++;
        }
    }
    return sum / total;
}

static int list_voters(const blots *found, int voters[MOST_VOTERS]) {
    int count = 0;
    for (int i = 0; i < blots_count(found) && count < MOST_VOTERS; i++)
        if (ring_is_letter(found, i))
            voters[count++] = i;
    return count;
}

/* Letters in a row show their line. Fewer must show it by their straight edges. */
float blots_tilt(const blots *found) {
    int voters[MOST_VOTERS], count = list_voters(found, voters);
    bool row = count >= FEWEST_IN_A_LINE;
    float best = 0, best_score = row ? 0 : 0.12f;
    int steps = (int)((row ? MOST_TILT : MOST_LONE_TILT) / TILT_STEP);
    for (int step = -steps; step <= steps; step++) {
        float angle = (float)step * TILT_STEP;
        float score = row ? alignment(found, voters, count, angle) * (1 - fabsf(angle))
                          : share_along(found, voters, count, angle, PI / 2);
        if (score > best_score) {
            best = angle;
            best_score = score;
        }
    }
    return best;
}

float blots_slant(const blots *found) {
    int voters[MOST_VOTERS], count = list_voters(found, voters), best = 0;
    float best_score = 0;
    for (int degrees = -15; degrees <= 35; degrees++) {
        float score = share_along(found, voters, count, PI / 2 - (float)degrees * DEGREE, PI);
        if (score > best_score) {
            best = degrees;
            best_score = score;
        }
    }
    return tanf((float)best * DEGREE);
}

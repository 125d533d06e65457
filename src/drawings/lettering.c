#include "drawings/lettering.h"

#include "assembly/repertoire.h"
#include "font/stature.h"

#include <stdlib.h>

enum { MOST_PIECES = 5, MOST_TOUCHING = 4 };
/* In letter heights: the widest break within a letter, and the largest piece of dirt. */
static const float BREAK = 0.1f, DIRT = 0.3f;
/* As logarithms: how far from its usual size a broken or touching letter may be. */
static const float WIDTH_LEEWAY = 0.36f, HEIGHT_LEEWAY = 0.25f;
static const float IRREGULARITY = 0.3f; /* what each break, touch or piece of dirt costs */
static const char32_t IN_PIECES[] = U"\"“”„%…«»¨˝™";

static point centre(box bounds) {
    return between(bounds.low, bounds.high, 0.5f);
}

/* Between two boxes along each axis; negative where they overlap. */
static point gap_between(box a, box b) {
    return minus(box_size(box_union(a, b)), plus(box_size(a), box_size(b)));
}

static float extent(box bounds) {
    return box_size(bounds).x + box_size(bounds).y;
}

/* The larger blot that a small one stands over or under, or lies within; else itself. */
static int host_of(const lettering *page, const blots *found, int index) {
    box own = page->clusters[index].bounds;
    int host = index;
    float least = INFINITY;
    for (int i = 0; i < blots_count(found) && box_size(own).y < 0.5f * found->letter; i++) {
        box other = page->clusters[i].bounds;
        if (blots_ring(found, i)->blot != i || extent(other) < extent(own) ||
            (extent(other) == extent(own) && i >= index))
            continue;
        point gap = gap_between(own, other);
        float off = fabsf(centre(own).x - centre(other).x) + greater(gap.y, 0);
        if (gap.x < 0.03f * found->letter && gap.y > -0.3f * box_size(own).y &&
            gap.y < 0.55f * found->letter && off < least) {
            least = off;
            host = i;
        }
    }
    return host;
}

static int downwards(const void *a, const void *b) {
    float first = centre(((const cluster *)a)->bounds).y,
          second = centre(((const cluster *)b)->bounds).y;
    return (first < second) - (first > second);
}

static int in_reading_order(const void *a, const void *b) {
    const cluster *first = a, *second = b;
    float ahead = first->line != second->line ? (float)(first->line - second->line)
                                              : centre(first->bounds).x - centre(second->bounds).x;
    return (ahead > 0) - (ahead < 0);
}

/* A line ends where the letters' middles leap. A small sign goes with the nearest letter. */
static void number_lines(lettering *page, float letter) {
    cluster *all = page->clusters, *end = all + page->count, *last = NULL;
    qsort(all, page->count, sizeof *all, downwards);
    for (cluster *c = all; c < end; c++)
        if (box_size(c->bounds).y >= 0.5f * letter) {
            c->line =
                !last ? 0
                      : last->line + (centre(last->bounds).y - centre(c->bounds).y > 0.7f * letter);
            last = c;
        }
    for (cluster *c = all; c < end; c++) {
        float least = INFINITY;
        for (const cluster *big = all; big < end && box_size(c->bounds).y < 0.5f * letter; big++) {
            float off = fabsf(centre(big->bounds).y - centre(c->bounds).y);
            if (box_size(big->bounds).y >= 0.5f * letter && off < least) {
                least = off;
                c->line = big->line;
            }
        }
    }
    qsort(all, page->count, sizeof *all, in_reading_order);
}

void lettering_gather(lettering *page, const blots *found) {
    int count = blots_count(found), *hosts = page->cluster_of, places[MOST_RINGS + 1];
    page->slant = blots_slant(found);
    for (int i = 0; i < count; i++) /* until they are sorted, `letter` is each one's ring */
        page->clusters[i] = (cluster){
            ring_bounds(found, blots_ring(found, i), (affine){1, 0, -page->slant, 1, 0, 0}), 0, i};
    for (int i = 0; i < count; i++)
        hosts[i] =
            blots_ring(found, i)->blot == i ? host_of(page, found, i) : blots_ring(found, i)->blot;
    for (int i = 0; i < count; i++) {
        while (hosts[hosts[i]] != hosts[i])
            hosts[i] = hosts[hosts[i]];
        page->clusters[hosts[i]].bounds =
            box_union(page->clusters[hosts[i]].bounds, page->clusters[i].bounds);
    }
    page->count = 0;
    for (int i = 0; i < count; i++)
        if (hosts[i] == i)
            page->clusters[page->count++] = page->clusters[i];
    number_lines(page, found->letter);
    for (int c = 0; c < page->count; c++)
        places[page->clusters[c].letter] = c;
    for (int i = 0; i < count; i++)
        hosts[i] = places[hosts[i]];
}

typedef struct {
    const lettering *page;
    const char32_t *letters;
    float letter_height;
    point scale; /* of the picture, against the usual stature */
    stature usual[MOST_LETTERS];
} matcher;

typedef struct {
    float cost;
    int clusters, letters; /* of the last step */
} route;

static point usual_size(const matcher *task, int first, int count) {
    stature all = task->usual[first];
    for (int i = first + 1; i < first + count; i++)
        all = (stature){lesser(all.bottom, task->usual[i].bottom),
                        greater(all.top, task->usual[i].top), all.width + task->usual[i].width};
    return (point){all.width * task->scale.x, (all.top - all.bottom) * task->scale.y};
}

/* The cost of reading some clusters as some letters; infinite where that cannot be. */
static float step_cost(const matcher *task, const cluster *first, int pieces, int letter,
                       int count) {
    box bounds = first->bounds;
    if (!count)
        return extent(bounds) < 2 * DIRT * task->letter_height ? IRREGULARITY : INFINITY;
    point usual = usual_size(task, letter, count);
    bool parted = is_among(task->letters[letter], IN_PIECES), plain = true;
    for (const cluster *c = first + 1; c < first + pieces; c++) {
        plain &= c->line == first->line &&
                 (parted || gap_between(bounds, c->bounds).x < BREAK * task->letter_height);
        bounds = box_union(bounds, c->bounds);
    }
    point size = box_size(bounds);
    point off = {fabsf(logf(size.x / usual.x)), fabsf(logf(size.y / usual.y))};
    for (int i = letter; count > 1 && i < letter + count; i++)
        plain &= size.x > 1.2f * usual_size(task, i, 1).x;
    /* A lone blot has no other to show how wide a letter is, so it must be plainly a word. */
    plain &= count == 1 || task->page->count > 1 || size.x > 1.5f * size.y;
    plain &= parted || (off.x < WIDTH_LEEWAY && off.y < HEIGHT_LEEWAY);
    if (pieces + count > 2 && !plain)
        return INFINITY;
    if (pieces + count == 2 && off.y > logf(task->usual[letter].leeway) + HEIGHT_LEEWAY)
        return INFINITY;
    return off.x * off.x + 2 * off.y * off.y / task->usual[letter].leeway +
           (parted ? 0 : IRREGULARITY * (float)(pieces + count - 2));
}

static void measure_scale(matcher *task, int count) {
    float width = 0, usual_width = 0, height = 0, usual_height = 0;
    for (const cluster *c = task->page->clusters; c < task->page->clusters + task->page->count;
         c++) {
        width += box_size(c->bounds).x;
        height += box_size(c->bounds).x * box_size(c->bounds).y;
    }
    for (int i = 0; i < count; i++) {
        stature usual = task->usual[i] = usual_stature(task->letters[i]);
        usual_width += usual.width;
        usual_height += usual.width * (usual.top - usual.bottom);
    }
    float up = height / width / (usual_height / usual_width);
    task->scale = (point){clamp(width / usual_width, 0.72f * up, 1.3f * up), up};
}

/* routes: [clusters + 1][letters + 1], each the cheapest reading of so many of both. */
static void extend_routes(const matcher *task, route *routes, int count, int c, int l) {
    route *here = &routes[c * (count + 1) + l];
    *here = (route){c + l ? INFINITY : 0};
    for (int pieces = 1; pieces <= min_int(MOST_PIECES, c); pieces++)
        for (int n = pieces > 1; n <= min_int(pieces > 1 ? 1 : MOST_TOUCHING, l); n++) {
            float cost = routes[(c - pieces) * (count + 1) + l - n].cost;
            if (cost < INFINITY)
                cost += step_cost(task, task->page->clusters + c - pieces, pieces, l - n, n);
            if (cost < here->cost)
                *here = (route){cost, pieces, n};
        }
}

bool lettering_match(lettering *page, const char32_t *letters, int count, float letter_height) {
    matcher task = {page, letters, letter_height};
    route *routes = calloc((size_t)(page->count + 1) * (count + 1), sizeof *routes);
    if (!routes)
        return false;
    measure_scale(&task, count);
    for (int c = 0; c <= page->count; c++)
        for (int l = 0; l <= count; l++)
            extend_routes(&task, routes, count, c, l);
    bool found = routes[page->count * (count + 1) + count].cost < INFINITY;
    for (int c = page->count, l = count; c > 0 && (found || page->count == count);) {
        route step = found ? routes[c * (count + 1) + l] : (route){0, 1, 1};
        l -= step.letters;
        for (int k = 0; k < step.clusters; k++, c--) {
            page->clusters[c - 1].letter = step.letters ? l : NO_LETTER;
            page->clusters[c - 1].letter_count = step.letters;
        }
    }
    free(routes);
    return found || page->count == count;
}

/* Sums the ink along a leaning line through a cluster, and wipes it if asked. */
static float cross_cluster(const lettering *page, box bounds, float x, bitmap *ink, bool wipe) {
    float sum = 0;
    for (int y = max_int((int)bounds.low.y, 0); y < min_int((int)bounds.high.y + 2, ink->height);
         y++)
        for (int k = 0; k < 2; k++) {
            float *value = bitmap_row(ink, y) +
                           clamp_int((int)(x + page->slant * (float)y) + k, 0, ink->width - 1);
            sum += *value > 0.5f ? 0.5f : 0;
            *value = wipe ? 0 : *value;
        }
    return sum;
}

bool lettering_part(const lettering *page, const char32_t *letters, bitmap *ink) {
    bool any = false;
    for (const cluster *c = page->clusters; c < page->clusters + page->count; c++) {
        float remaining = 0, left = c->bounds.low.x;
        for (int i = 0; i < c->letter_count; i++)
            remaining += usual_stature(letters[c->letter + i]).width;
        for (int i = 0; i < c->letter_count - 1; i++) {
            float own = usual_stature(letters[c->letter + i]).width;
            float unit_width = (c->bounds.high.x - left) / remaining, due = left + own * unit_width;
            float least = INFINITY;
            for (int k = -(int)(0.2f * unit_width); (float)k < 0.2f * unit_width; k++) {
                float cost = cross_cluster(page, c->bounds, due + (float)k, ink, false) +
                             0.15f * (float)abs(k);
                left = cost < least ? due + (float)k : left;
                least = lesser(cost, least);
            }
            cross_cluster(page, c->bounds, left, ink, true);
            remaining -= own;
            any = true;
        }
    }
    return any;
}

#include "complete/frame.h"

#include "font/kinship.h"
#include "font/stature.h"

/* In cap heights. */
static const float EXACT = 0.003f, ON_THE_LINE = 0.012f, NEAR_THE_LINE = 0.045f;
static const float OFF_THE_GRID = 0.12f;    /* in cells */
enum { FEWEST_CELLS = 4, MOST_CELLS = 32 }; /* to a cap height */

int find_inked(const typeface *font, char32_t character) {
    int index = typeface_find(font, character);
    return index > 0 && box_size(typeface_bounds(font, index)).x > 0 ? index : -1;
}

/* The median of what the glyphs say. Capitals that disagree, as a hand's do, count equally. */
static float voted_cap_height(const box *inks, float baseline) {
    weighted votes[GLYPH_COUNT];
    int count = 0, capitals = 0;
    for (int g = 0; g < GLYPH_COUNT; g++) {
        stature usual = usual_stature(CHARSET[g]);
        if (inks[g].high.y > baseline && usual.top > 0.1f) {
            votes[count++] =
                (weighted){(inks[g].high.y - baseline) / usual.top, stature_trust(&usual)};
            capitals += is_capital(g);
        }
    }
    float mean = 0;
    for (int i = 0; i < capitals; i++)
        mean += votes[i].value / (float)capitals;
    float median = weighted_quantile(votes, capitals ? capitals : count, 0.5f);
    int astray = 0;
    for (int i = 0; i < capitals; i++)
        astray += fabsf(votes[i].value - median) > NEAR_THE_LINE * median;
    return !count ? 0 : 2 * astray >= capitals && astray ? mean : median;
}

static float median_of(weighted *votes, int count) {
    return (weighted_quantile(votes, count, 0.49f) + weighted_quantile(votes, count, 0.51f)) / 2;
}

/* Flat feet that agree show the line exactly. Other letters only hint at it, and one alone may
 * simply hang. */
static float voted_baseline(const box *inks, float cap_height) {
    weighted all[ALPHANUMERIC_COUNT], flat[ALPHANUMERIC_COUNT];
    int count = 0, flats = 0, agreeing = 0;
    for (int g = 0; is_capital(g) || is_small_letter(g); g++) {
        stature usual = usual_stature(CHARSET[g]);
        if (inks[g].low.y > inks[g].high.y || usual.hangs)
            continue;
        all[count++] = (weighted){inks[g].low.y - usual.bottom * cap_height, 1};
        if (usual.bottom == 0)
            flat[flats++] = all[count - 1];
    }
    float line = median_of(flat, flats);
    for (int i = 0; i < flats; i++)
        agreeing += fabsf(flat[i].value - line) < EXACT * cap_height;
    if (2 * agreeing <= flats)
        line = median_of(all, count);
    return flats && count > 1 && fabsf(line) > ON_THE_LINE * cap_height ? roundf(line) : 0;
}

/* A stated height is exact, so it is taken unless the letters rule it out. */
static float settled_cap_height(const box *inks, float implied, float stated) {
    float leeway = 1.35f;
    for (int g = 0; is_capital(g); g++)
        if (inks[g].low.y < inks[g].high.y)
            leeway = lesser(leeway, glyph_among(g, U"CGOQS") ? 1.03f : 1);
    return stated > 0 && (!implied || (stated > implied / leeway && stated < implied * leeway))
               ? stated
               : implied;
}

static bool is_on_grid(const typeface *font, int index, point origin, float cell) {
    buffer path = {0};
    typeface_trace(font, index, &path);
    bool fits = !path.failed;
    FOR_EACH (const path_step, s, &path) {
        point at = times(minus(s->p[s->verb], origin), 1 / cell),
              step = minus(s->p[s->verb], s->p[0]);
        fits &= s->verb <= LINE_TO && lesser(fabsf(step.x), fabsf(step.y)) < OFF_THE_GRID * cell &&
                greater(fabsf(remainderf(at.x, 1)), fabsf(remainderf(at.y, 1))) < OFF_THE_GRID;
    }
    buffer_release(&path);
    return fits;
}

/* The coarsest grid that every letter and figure keeps to. Letters such as H would keep to one by
 * chance, so there must be one with a curve or a diagonal. */
static float find_grid(const typeface *font, const box *inks, letter_frame frame) {
    for (int cells = FEWEST_CELLS; frame.cap_height > 0 && cells <= MOST_CELLS; cells++) {
        float cell = frame.cap_height / (float)cells;
        bool fits = true, telling = false;
        for (int g = 0; fits && g < ALPHANUMERIC_COUNT; g++)
            if (inks[g].low.y < inks[g].high.y) {
                fits = is_on_grid(font, find_inked(font, CHARSET[g]),
                                  (point){inks[g].low.x, frame.baseline}, cell);
                telling |= !glyph_among(g, U"EFHILTil");
            }
        if (fits && telling)
            return cell;
    }
    return 0;
}

letter_frame implied_frame(const typeface *font) {
    box inks[GLYPH_COUNT];
    for (int g = 0; g < GLYPH_COUNT; g++) {
        int index = find_inked(font, CHARSET[g]);
        inks[g] = index < 0 ? EMPTY_BOX : typeface_ink_bounds(font, index);
    }
    letter_frame frame = {voted_baseline(inks, voted_cap_height(inks, 0))};
    frame.cap_height =
        settled_cap_height(inks, voted_cap_height(inks, frame.baseline),
                           font->cap_height ? (float)font->cap_height - frame.baseline : 0);
    frame.pixel = find_grid(font, inks, frame);
    return frame;
}

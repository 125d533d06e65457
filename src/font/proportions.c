#include "font/proportions.h"

#include "base/threads.h"
#include "outline/polygon.h"

#include <stdlib.h>

static const float REGULAR_STEM = 30, REGULAR_WIDTH = 200;
/* What letters gain in width for a unit of stem in real families, and in reshape_glyph. */
static const float WIDENING = 0.7f, OWN_WIDENING = 1;
static const float LEAST_WIDTH = 2.7f; /* in stems */
static const float THINNEST = 3, THICKEST_USUAL = 0.28f,
                   THICKEST = 0.34f;       /* the last two in x-heights */
static const float STURDY_HAIRLINE = 8;    /* which a lighter weight keeps if it can */
static const float MOST_CORRECTION = 1.3f; /* a greater miss is a fault of measuring */
enum { TRIALS = 3 };

proportions proportions_of(const float measures[MEASURE_COUNT]) {
    float body = measures[MEASURE_H_WIDTH] - measures[MEASURE_SERIF];
    return (proportions){measures[MEASURE_STEM],
                         1 - measures[MEASURE_HAIRLINE] / measures[MEASURE_STEM],
                         (body + measures[MEASURE_O_WIDTH]) / 2, measures[MEASURE_X_HEIGHT]};
}

static float hairline_of(proportions of) {
    return of.stem * (1 - of.contrast);
}

reshaping factors_between(proportions from, proportions to) {
    return (reshaping){to.stem / from.stem, hairline_of(to) / hairline_of(from),
                       to.width / from.width, to.x_height / from.x_height};
}

void measures_set_proportions(float measures[MEASURE_COUNT], proportions wanted) {
    reshaping by = factors_between(proportions_of(measures), wanted);
    finish_plan plan = finish_plan_for(measures, false);
    measures[MEASURE_ASCENDER] += reshape_plan(&plan, by).ascender - plan.ascender;
    measures[MEASURE_STEM] = wanted.stem;
    measures[MEASURE_SMALL_STEM] *= by.stem;
    measures[MEASURE_HAIRLINE] *= by.hairline;
    measures[MEASURE_X_HEIGHT] = wanted.x_height;
    for (measure m = MEASURE_H_WIDTH; m <= MEASURE_SPACE; m++)
        measures[m] *= by.width;
}

float normal_width(float stem) {
    return REGULAR_WIDTH + WIDENING * (stem - REGULAR_STEM);
}

/* A monoline's thin strokes keep up with its stems, and a didone's hardly change. */
static float following_hairline(proportions own, proportions goal) {
    float factor = goal.stem / own.stem, evenness = clamp(1 - own.contrast, 0, 1);
    float hairline = hairline_of(own) * powf(factor, 0.3f + (factor > 1 ? 0.55f : 0.7f) * evenness);
    hairline = greater(hairline, lesser(hairline_of(own), STURDY_HAIRLINE));
    float most = greater(THICKEST_USUAL * goal.x_height, lesser(hairline_of(own), hairline));
    return lesser(lesser(hairline, most), goal.stem * greater(0.8f, 1 - own.contrast));
}

proportions proportions_settle(proportions own, proportions asked) {
    proportions goal = asked;
    goal.stem = isnan(asked.stem) ? own.stem : asked.stem;
    goal.x_height = isnan(asked.x_height) ? own.x_height : asked.x_height;
    if (isnan(asked.width))
        goal.width = greater(own.width + WIDENING * (goal.stem - own.stem),
                             lesser(LEAST_WIDTH, own.width / own.stem) * goal.stem);
    else
        goal.stem = lesser(goal.stem, goal.width / LEAST_WIDTH);
    float hairline = isnan(asked.contrast) ? following_hairline(own, goal)
                                           : lesser(hairline_of(goal), THICKEST * goal.x_height);
    goal.contrast = 1 - greater(hairline, lesser(THINNEST, hairline_of(own))) / goal.stem;
    return goal;
}

static float corrected(float value, float expected) {
    return isnan(value) ? expected
                        : clamp(value, expected / MOST_CORRECTION, expected * MOST_CORRECTION);
}

/* Across H's two stems, clear of its bar and its serifs, which can pass for strokes. */
static float stem_across(const glyph *aitch) {
    static const float HEIGHTS[] = {0.3f, 0.7f}, FAR = 4 * CAP_HEIGHT;
    polygon flat;
    polygon_from_outline(&flat, &aitch->shape, FOR_MEASURING);
    weighted found[2 * COUNT_OF(HEIGHTS)];
    int count = 0;
    for (int i = 0; i < COUNT_OF(found); i++) {
        point way = {i % 2 ? 1 : -1, 0}, start = {-FAR * way.x, HEIGHTS[i / 2] * CAP_HEIGHT};
        float across =
            polygon_exit(&flat, start, way).distance - polygon_entry(&flat, start, way).distance;
        if (across > 0)
            found[count++] = (weighted){across, 1};
    }
    return weighted_quantile(found, count, 0.4f);
}

/* Measures H, O and C as they would be after reshaping. `sample` is scratch with no other glyphs.
 */
static bool try_reshaping(const face *source, const finish_plan *plan, reshaping by, face *sample,
                          proportions *found) {
    for (const char *c = "HOC"; *c; c++) {
        int g = glyph_of(*c);
        sample->glyphs[g] = source->glyphs[g];
        if (!reshape_glyph(plan, by, &sample->glyphs[g], g))
            return false;
    }
    float measures[MEASURE_COUNT];
    face_measure(sample, measures);
    if (!plan->handwritten && plan->pen == NO_PEN)
        measures[MEASURE_STEM] = stem_across(face_glyph(sample, 'H'));
    measures[MEASURE_STEM] = corrected(measures[MEASURE_STEM], plan->stem * by.stem);
    measures[MEASURE_HAIRLINE] =
        corrected(measures[MEASURE_HAIRLINE], plan->hairline * by.hairline);
    measures[MEASURE_X_HEIGHT] = plan->x_height * by.x_height;
    *found = proportions_of(measures);
    return true;
}

bool face_reshape(face *changed, finish_plan *plan, reshaping by, int threads) {
    bool ok = true;
#pragma omp parallel for schedule(dynamic) reduction(& : ok) num_threads(threads_for(threads, GLYPH_COUNT))
    for (int g = 0; g < GLYPH_COUNT; g++)
        ok &= reshape_glyph(plan, by, &changed->glyphs[g], g);
    changed->space = changed->space * powf(by.width, 0.8f) + 0.3f * plan->stem * (by.stem - 1);
    *plan = reshape_plan(plan, by);
    return ok;
}

/* A monospaced face keeps its cell in every weight. */
static reshaping first_guess(proportions own, proportions goal, bool keeps_cell) {
    reshaping by = factors_between(own, goal);
    float gain = OWN_WIDENING * (goal.stem - own.stem);
    by.width = keeps_cell ? 1 : (goal.width - gain - own.stem) / greater(own.width - own.stem, 1);
    by.width = clamp(by.width, 0.4f, 2.5f);
    return by;
}

bool face_set_proportions(face *changed, finish_plan *plan, proportions asked, int threads) {
    face *sample = calloc(1, sizeof *sample);
    proportions own, found;
    if (!sample || !try_reshaping(changed, plan, SAME_SHAPE, sample, &own)) {
        free(sample);
        return false;
    }
    proportions goal = proportions_settle(own, asked);
    goal.x_height = roundf(goal.x_height);
    reshaping guess = first_guess(own, goal, plan->pitch && isnan(asked.width)), by = guess;
    bool ok = true;
    for (int trial = 0; trial < TRIALS && (ok = try_reshaping(changed, plan, by, sample, &found));
         trial++) {
        reshaping miss = factors_between(found, goal);
        by.stem = corrected(by.stem * miss.stem, guess.stem);
        by.hairline = corrected(by.hairline * miss.hairline, guess.hairline);
        by.width = isnan(asked.width) ? by.width : corrected(by.width * miss.width, guess.width);
    }
    free(sample);
    return ok && face_reshape(changed, plan, by, threads);
}

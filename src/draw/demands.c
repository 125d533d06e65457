#include "draw/demands.h"

#include "model/measured_words.h"
#include "model/traits.h"
#include "model/words.h"

/* A latent's mean square, which over all faces is 1. Past this one, glyphs begin to break. */
static const float STRANGE = 1.7f;
static const float LEAST_SPACING = 18, LEAST_COUNTER = 0.5f;
static const float PRESENT = 0.9f, ABSENT = 0.1f; /* a sampled trait is only near 1 or 0 */

/* Past these limits counters close, strokes vanish or letters collide. */
static const measure_range USABLE[] = {{MEASURE_STEM, 7, 92},         {MEASURE_HAIRLINE, 5, 56},
                                       {MEASURE_X_HEIGHT, 120, 205},  {MEASURE_O_WIDTH, 85, 345},
                                       {MEASURE_H_WIDTH, 70, 345},    {MEASURE_SPACE, 68, 170},
                                       {MEASURE_SLANT, -0.1f, 0.45f}, {MEASURE_NODES, 0, 34}};

/* Traits that the model draws badly, or that surprise. Effects supply most of them. */
static const char UNINVITED[] = " outline rough segmented stencil pixel swash unicase ";
/* In a family's keywords these confer a trait, but in a prompt they often mean something else, as
 * in "for print". */
static const char VAGUE[] =
    "print|hand|gothic|roman|computer|wood|square|formal|irregular|modular|painted|felt|display|comic|cartoon|medieval|bubble|balloon|egyptian|scotch|dotted|small|unicase|joined|connected";

static void demand_range(demands *wanted, measure_range range) {
    float *least = &wanted->least.measures[range.which],
          *most = &wanted->most.measures[range.which];
    if (range.low < *most &&
        range.high > *least) { /* of two that cannot both hold, the first does */
        *least = greater(*least, range.low);
        *most = lesser(*most, range.high);
    }
}

static bool is_demanded(const demands *wanted, const char *name) {
    return wanted->least.traits[trait_named(name)] > 0;
}

static void forbid(demands *wanted, int trait_index) {
    if (trait_index >= 0 && wanted->least.traits[trait_index] < 0)
        wanted->most.traits[trait_index] = ABSENT;
}

/* Many faces are a text type with a hint of a pen. Someone who names the pen wants more than a
 * hint. */
static void demand_traits(demands *wanted, const char *words) {
    char word[WORD_SIZE];
    for (const char *rest = words, *at = rest; words_next(&rest, word); at = rest)
        for (int t = 0; t < TRAIT_COUNT && !word_among(word, VAGUE); t++)
            if (words_begin_with(at, TRAITS[t].phrases))
                wanted->least.traits[t] = PRESENT;
    for (const char *rest = words; words_next(&rest, word);)
        if (word_denied(word))
            forbid(wanted, trait_of_word(word_denied(word)));
    for (const char *rest = UNINVITED; words_next(&rest, word);)
        forbid(wanted, trait_of_word(word));
    bool text_type = is_demanded(wanted, "sans") || is_demanded(wanted, "serif");
    if (text_type || is_handwritten(&wanted->least) || is_demanded(wanted, "blackletter")) {
        forbid(wanted, trait_named("sans"));
        forbid(wanted, trait_named("serif"));
    }
}

demands demands_read(const char *words) {
    demands wanted;
    for (int m = 0; m < MEASURE_COUNT; m++)
        wanted.least.measures[m] = -(wanted.most.measures[m] = INFINITY);
    for (int k = 0; k < LATENT_SIZE; k++)
        wanted.least.latent[k] = -(wanted.most.latent[k] = INFINITY);
    for (int t = 0; t < TRAIT_COUNT; t++)
        wanted.least.traits[t] = -(wanted.most.traits[t] = INFINITY);
    for (int i = 0; i < COUNT_OF(USABLE); i++)
        demand_range(&wanted, USABLE[i]);
    demand_traits(&wanted, words);
    measure_range range;
    for (char word[WORD_SIZE]; words_next(&words, word);)
        if (measured_range(word, &range))
            demand_range(&wanted, range_inside(range));
    return wanted;
}

static float strangeness(const style *sampled) {
    return dot_product(sampled->latent, sampled->latent, LATENT_SIZE) / LATENT_SIZE;
}

/* How far H may reach past its stems. In a face without serifs, a long reach is an ornament. */
static float longest_reach(const style *sampled) {
    if (is_handwritten(sampled))
        return 26;
    if (has_trait(sampled, "serif"))
        return INFINITY;
    return has_trait(sampled, "sans") || has_trait(sampled, "techno") ? 14 : 45;
}

float style_risk(const style *sampled) {
    const float whole_pieces = 1.4f, reach_unit = 100;
    return greater(strangeness(sampled) - STRANGE, 0) +
           greater(sampled->measures[MEASURE_SERIF] - longest_reach(sampled), 0) / reach_unit +
           (is_in_pieces(sampled) ? 0
                                  : greater(sampled->measures[MEASURE_PIECES] - whole_pieces, 0));
}

void trim_flourishes(style *chosen) {
    float *measures = chosen->measures, longest = longest_reach(chosen);
    if (isinf(longest))
        return;
    float excess = greater(measures[MEASURE_SERIF] - longest, 0);
    measures[MEASURE_SERIF] -= excess;
    measures[MEASURE_H_WIDTH] =
        lesser(measures[MEASURE_H_WIDTH] - excess, 1.25f * measures[MEASURE_O_WIDTH]);
    measures[MEASURE_NODES] = lesser(measures[MEASURE_NODES], is_handwritten(chosen) ? 16 : 22);
}

void settle_figures(style *chosen) {
    float *height = &chosen->measures[MEASURE_FIGURE_HEIGHT];
    if (!has_trait(chosen, "serif") || *height > 0.8f * CAP_HEIGHT)
        *height = greater(*height, 0.94f * CAP_HEIGHT);
}

static void make_usable(style *chosen) {
    float *measures = chosen->measures;
    measures[MEASURE_MONOSPACED] = measures[MEASURE_MONOSPACED] > 0.5f ? 1 : 0;
    measures[MEASURE_SLANT] = measures[MEASURE_SLANT] > TRUE_SLANT ? measures[MEASURE_SLANT] : 0;
    float stem = measures[MEASURE_STEM];
    measures[MEASURE_SMALL_STEM] = clamp(measures[MEASURE_SMALL_STEM], 0.7f * stem, 1.1f * stem);
    trim_flourishes(chosen);
    if (!is_handwritten(chosen))
        measures[MEASURE_SPACING] = greater(measures[MEASURE_SPACING], LEAST_SPACING);
    measures_open_counters(measures, LEAST_COUNTER);
    settle_figures(chosen);
    float shrink = sqrtf(lesser(STRANGE / (strangeness(chosen) + 1e-6f), 1));
    for (int k = 0; k < LATENT_SIZE; k++)
        chosen->latent[k] *= shrink;
}

/* A heavier hand clogs M and W, and a formal script wants a pointed pen's thicks and thins. A
 * weight that was demanded is imposed after this. */
static void suit_to_the_pen(style *chosen) {
    const measure_range hand = {MEASURE_STEM, 0, 52}, pointed = {MEASURE_STEM, 16, 20};
    const float pointed_hairline = 0.27f; /* of the stem */
    float *measures = chosen->measures;
    if (!is_handwritten(chosen) || has_trait(chosen, "sans") || has_trait(chosen, "serif"))
        return;
    bool formal = has_trait(chosen, "formal") && !has_trait(chosen, "brush") &&
                  measures[MEASURE_STEM] < 2 * pointed.high;
    range_impose(formal ? pointed : hand, measures);
    if (formal)
        measures[MEASURE_HAIRLINE] = pointed_hairline * measures[MEASURE_STEM];
}

void demands_enforce(const demands *wanted, style *chosen) {
    for (int t = 0; t < TRAIT_COUNT; t++)
        chosen->traits[t] =
            clamp(chosen->traits[t], wanted->least.traits[t], wanted->most.traits[t]) > 0.5f ? 1
                                                                                             : 0;
    suit_to_the_pen(chosen);
    for (measure m = 0; m < MEASURE_COUNT; m++)
        range_impose((measure_range){m, wanted->least.measures[m], wanted->most.measures[m]},
                     chosen->measures);
    /* A face that must be narrow gives up weight to keep its counters. */
    range_impose((measure_range){MEASURE_STEM, 0,
                                 wanted->most.measures[MEASURE_O_WIDTH] / (2 + LEAST_COUNTER)},
                 chosen->measures);
    make_usable(chosen);
}

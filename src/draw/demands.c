#include "draw/demands.h"

#include "model/measured_words.h"
#include "model/traits.h"
#include "model/words.h"

static const float INSIDE = 0.12f; /* how far into a word's range a measurement is held */
/* A latent's mean square, which over all faces is 1. Past this one, glyphs begin to break. */
static const float STRANGE = 1.3f;
static const float TRUE_SLANT = 0.07f, LEAST_SPACING = 18, LEAST_COUNTER = 0.5f;

/* Past these limits counters close, strokes vanish or letters collide. */
static const struct {
    measure which;
    float low, high;
} USABLE[] = {{MEASURE_STEM, 7, 92},         {MEASURE_HAIRLINE, 5, 56},
              {MEASURE_X_HEIGHT, 120, 205},  {MEASURE_O_WIDTH, 85, 330},
              {MEASURE_H_WIDTH, 70, 330},    {MEASURE_SPACE, 68, 170},
              {MEASURE_SLANT, -0.1f, 0.45f}, {MEASURE_NODES, 0, 34}};

/* Traits that the model draws badly, or that surprise, unless the prompt leaves no choice. */
static const char *const UNINVITED[] = {"outline", "rough", "segmented", "stencil", "pixel"};

/* One word can span several ranges, as "heavy" does; several words must all hold, if they can. */
static void demand_word(demands *wanted, const char *word) {
    float low = INFINITY, high = -INFINITY;
    measure which = 0;
    for (const measured_words *m = MEASURED_WORDS; m < MEASURED_WORDS + MEASURED_WORD_COUNT; m++)
        if (words_contain(m->words, word)) {
            which = m->which;
            low = lesser(low, m->low);
            high = greater(high, m->high);
        }
    if (low < wanted->high[which] && high > wanted->low[which]) {
        wanted->low[which] = greater(wanted->low[which], low);
        wanted->high[which] = lesser(wanted->high[which], high);
    }
}

demands demands_read(const char *words) {
    demands wanted = {.anything = !words[strspn(words, " ")]};
    for (int m = 0; m < MEASURE_COUNT; m++) {
        wanted.low[m] = -INFINITY;
        wanted.high[m] = INFINITY;
    }
    for (int t = 0; t < TRAIT_COUNT; t++)
        wanted.traits[t] = words_contain(words, TRAITS[t].phrases);
    for (char word[WORD_SIZE]; words_next(&words, word);)
        demand_word(&wanted, word);
    return wanted;
}

static float strangeness(const style *sampled) {
    return dot_product(sampled->latent, sampled->latent, LATENT_SIZE) / LATENT_SIZE;
}

static bool demands_any(const demands *wanted, const char *const *names, int count) {
    for (int i = 0; i < count; i++)
        if (wanted->traits[trait_named(names[i])])
            return true;
    return false;
}

/* Many faces are a text type with a hint of one of these kinds. Someone who names the kind wants
 * more than a hint, so a style is wanted as strange as can be drawn, and not a text type. */
static float timidity(const style *sampled, const demands *wanted) {
    static const char *const PENNED[] = {"script", "handwriting", "brush", "marker", "blackletter"};
    static const char *const DECORATIVE[] = {"western", "deco"};
    static const char *const TEXT_TYPES[] = {"sans", "serif"};
    bool penned = demands_any(wanted, PENNED, COUNT_OF(PENNED)) &&
                  !demands_any(wanted, TEXT_TYPES, COUNT_OF(TEXT_TYPES));
    if (!penned && !demands_any(wanted, DECORATIVE, COUNT_OF(DECORATIVE)))
        return 0;

    bool text_type = has_trait(sampled, "sans") || has_trait(sampled, "serif");
    return 0.4f * greater(STRANGE - strangeness(sampled), 0) + (penned && text_type ? 0.5f : 0);
}

static float distance_outside(const style_basis *basis, const style *sampled, measure which,
                              float low, float high) {
    float value = sampled->measures[which];
    return fabsf(measure_eased(which, value) - measure_eased(which, clamp(value, low, high))) /
           basis->measure_spread[which];
}

/* How far H may reach past its stems. In a face without serifs, a long reach is an ornament. */
static float longest_reach(const style *sampled) {
    if (is_handwritten(sampled))
        return 45;
    if (has_trait(sampled, "serif"))
        return INFINITY;
    return has_trait(sampled, "sans") || has_trait(sampled, "techno") ? 14 : 45;
}

float demands_shortfall(const demands *wanted, const style_basis *basis, const style *sampled) {
    float sum = timidity(sampled, wanted) + 0.4f * greater(strangeness(sampled) - STRANGE, 0);
    for (int m = 0; m < MEASURE_COUNT; m++)
        sum += distance_outside(basis, sampled, m, wanted->low[m], wanted->high[m]);
    for (int t = 0; t < TRAIT_COUNT; t++)
        sum += wanted->traits[t] && sampled->traits[t] < 0.5f ? 1.f : 0;
    for (int i = 0; i < COUNT_OF(UNINVITED); i++)
        sum += has_trait(sampled, UNINVITED[i]) && !wanted->traits[trait_named(UNINVITED[i])] ? 0.5f
                                                                                              : 0;
    bool may_lean = wanted->anything || wanted->low[MEASURE_SLANT] > 0 || is_handwritten(sampled);
    sum += !may_lean && sampled->measures[MEASURE_SLANT] > TRUE_SLANT ? 0.5f : 0;
    for (int i = 0; i < COUNT_OF(USABLE); i++)
        sum +=
            0.3f * distance_outside(basis, sampled, USABLE[i].which, USABLE[i].low, USABLE[i].high);
    sum +=
        0.3f * distance_outside(basis, sampled, MEASURE_SERIF, -INFINITY, longest_reach(sampled));
    return sum + (is_in_pieces(sampled) ? 0 : greater(sampled->measures[MEASURE_PIECES] - 1.4f, 0));
}

static void meet_measured_demands(const demands *wanted, float *measures) {
    float sampled_stem = greater(measures[MEASURE_STEM], 1);
    for (int m = 0; m < MEASURE_COUNT; m++) {
        float low = wanted->low[m], high = wanted->high[m];
        float margin = isfinite(low) ? INSIDE * lesser(high - low, fabsf(low)) : 0;
        measures[m] = clamp(measures[m], low + margin, high - margin);
    }
    measures[MEASURE_HAIRLINE] *= measures[MEASURE_STEM] / sampled_stem;
    measures[MEASURE_SMALL_STEM] *= measures[MEASURE_STEM] / sampled_stem;
    measures[MEASURE_MONOSPACED] = measures[MEASURE_MONOSPACED] > 0.5f ? 1 : 0;
    measures[MEASURE_SLANT] = measures[MEASURE_SLANT] > TRUE_SLANT ? measures[MEASURE_SLANT] : 0;
}

/* Flourished capitals are what the model breaks most. */
static void trim_flourishes(float *measures, float longest) {
    const float most_nodes = 22;
    float excess = greater(measures[MEASURE_SERIF] - longest, 0);
    measures[MEASURE_SERIF] -= excess;
    measures[MEASURE_H_WIDTH] =
        lesser(measures[MEASURE_H_WIDTH] - excess, 1.25f * measures[MEASURE_O_WIDTH]);
    measures[MEASURE_NODES] = lesser(measures[MEASURE_NODES], most_nodes);
}

static void make_usable(style *chosen) {
    float *measures = chosen->measures;
    for (int i = 0; i < COUNT_OF(USABLE); i++)
        measures[USABLE[i].which] = clamp(measures[USABLE[i].which], USABLE[i].low, USABLE[i].high);
    float stem = measures[MEASURE_STEM], figures = measures[MEASURE_FIGURE_HEIGHT];
    measures[MEASURE_SMALL_STEM] = clamp(measures[MEASURE_SMALL_STEM], 0.7f * stem, 1.1f * stem);
    if (isfinite(longest_reach(chosen)))
        trim_flourishes(measures, longest_reach(chosen));
    if (!is_handwritten(chosen))
        measures[MEASURE_SPACING] = greater(measures[MEASURE_SPACING], LEAST_SPACING);
    measures_open_counters(measures, LEAST_COUNTER);
    /* Figures are lining, or in a serif face plainly old-style; a height between mixes the two. */
    if (!has_trait(chosen, "serif") || figures > 0.8f * CAP_HEIGHT)
        measures[MEASURE_FIGURE_HEIGHT] = greater(figures, 0.94f * CAP_HEIGHT);
    float shrink = sqrtf(lesser(STRANGE / (strangeness(chosen) + 1e-6f), 1));
    for (int k = 0; k < LATENT_SIZE; k++)
        chosen->latent[k] *= shrink;
}

void demands_enforce(const demands *wanted, style *chosen) {
    for (int t = 0; t < TRAIT_COUNT; t++) {
        bool unwanted = t == trait_named("swash") && !wanted->traits[t];
        chosen->traits[t] = chosen->traits[t] > 0.5f && !unwanted ? 1 : 0;
    }
    meet_measured_demands(wanted, chosen->measures);
    make_usable(chosen);
}

#include "model/measured_words.h"

#include "model/words.h"

const measured_words MEASURED_WORDS[MEASURED_WORD_COUNT] = {
    {{MEASURE_STEM, 0, 10}, 0.9f, " hairline ultralight ultrathin extrathin "},
    {{MEASURE_STEM, 9, 16}, 0.8f, " extralight thin thin "},
    {{MEASURE_STEM, 14, 23}, 0.8f, " light "},
    {{MEASURE_STEM, 21, 26}, 0.1f, " semilight "},
    {{MEASURE_STEM, 25, 36}, 0.15f, " regular normal "},
    {{MEASURE_STEM, 36, 43}, 0.4f, " medium "},
    {{MEASURE_STEM, 42, 49}, 0.7f, " semibold "},
    {{MEASURE_STEM, 47, 63}, 0.9f, " bold bold bold bold thick "},
    {{MEASURE_STEM, 62, 76}, 0.9f, " extrabold extrabold heavy thick ultrabold "},
    {{MEASURE_STEM, 72, INFINITY}, 0.9f, " black black heavy fat ultrablack extrablack "},
    {{MEASURE_O_WIDTH, 115, 155}, 0.9f, " condensed narrow "},
    {{MEASURE_O_WIDTH, 0, 118}, 0.9f, " compressed compressed extracondensed ultracondensed "},
    {{MEASURE_O_WIDTH, 155, 182}, 0.15f, " semicondensed seminarrow "},
    {{MEASURE_O_WIDTH, 250, 278}, 0.1f, " semiwide semiexpanded semiextended "},
    {{MEASURE_O_WIDTH, 278, 315}, 0.9f, " wide wide extended expanded "},
    {{MEASURE_O_WIDTH, 312, INFINITY}, 0.9f, " extrawide extrawide ultrawide ultraexpanded "},
    {{MEASURE_SLANT, 0.075f, 0.125f}, 0.7f, " semiitalic "},
    {{MEASURE_SLANT, 0.125f, INFINITY},
     0.92f,
     " italic italic italic italic slanted oblique leaning "},
    {{MEASURE_SLANT, 0.33f, INFINITY}, 0.3f, " extraitalic "},
    {{MEASURE_SLANT, -0.01f, 0.01f}, 0.03f, " upright "},
    {{MEASURE_MONOSPACED, 0.5f, 2}, 0.9f, " monospaced "},
    {{MEASURE_SPACING, 80, INFINITY}, 0.1f, " letterspaced "},
    {{MEASURE_SPACING, 0, 28}, 0.05f, " tightset "},
    {{MEASURE_X_HEIGHT, 188, INFINITY}, 0.04f, " largexheight "},
    {{MEASURE_X_HEIGHT, 0, 152}, 0.04f, " smallxheight "},
};

/* What nobody would remark on. To deny a word is to ask for this, or for its other side. */
static const measure_range ORDINARY[] = {
    {MEASURE_STEM, 24, 38},        {MEASURE_O_WIDTH, 190, 250}, {MEASURE_SLANT, -0.01f, 0.01f},
    {MEASURE_MONOSPACED, 0, 0.5f}, {MEASURE_SPACING, 36, 70},   {MEASURE_X_HEIGHT, 160, 182}};

static measure_range denial_of(measure_range denied) {
    const measure_range *usual = ORDINARY;
    while (usual->which != denied.which)
        usual++;
    if (denied.low > usual->low && denied.high > usual->high)
        return (measure_range){denied.which, -INFINITY, usual->high};
    if (denied.low < usual->low)
        return (measure_range){denied.which, usual->low, INFINITY};
    return (measure_range){denied.which, denied.which == MEASURE_SLANT ? 0.125f : -INFINITY,
                           INFINITY};
}

bool measured_range(const char *word, measure_range *range) {
    const char *denied = word_denied(word);
    *range = (measure_range){0, INFINITY, -INFINITY};
    for (const measured_words *m = MEASURED_WORDS; m < MEASURED_WORDS + MEASURED_WORD_COUNT; m++)
        if (words_contain(m->words, denied ? denied : word))
            *range = (measure_range){m->range.which, lesser(range->low, m->range.low),
                                     greater(range->high, m->range.high)};
    bool found = range->low < range->high;
    if (found && denied)
        *range = denial_of(*range);
    return found;
}

measure_range range_inside(measure_range range) {
    const float share = 0.15f,
                most = 0.4f; /* of its length, which for an open range is this much of its end */
    float end = range.low > 0 ? range.low : isfinite(range.high) ? range.high : 0;
    float margin = share * lesser(range.high - range.low, most * end);
    return (measure_range){range.which, range.low + margin, range.high - margin};
}

void range_impose(measure_range range, float measures[MEASURE_COUNT]) {
    float before = measures[range.which], after = clamp(before, range.low, range.high);
    float factor = after / greater(before, 1);
    if (isnan(before) || after == before)
        return;
    measures[range.which] = after;
    if (range.which == MEASURE_STEM) {
        measures[MEASURE_HAIRLINE] *= factor;
        measures[MEASURE_SMALL_STEM] *= factor;
    } else if (range.which == MEASURE_O_WIDTH) {
        measures[MEASURE_H_WIDTH] *= factor;
        measures[MEASURE_N_WIDTH] *= factor;
    }
}

#include "draw/imagine.h"

#include "draw/demands.h"
#include "model/measured_words.h"
#include "model/reading.h"
#include "model/traits.h"

/* How far past the prompt's own way a sample goes, away from the way without it. Much more asks for
 * styles past the data. */
static const float GUIDANCE = 0.4f;
static const float EMPHASIS = 0.5f; /* more for "very", less for "slightly" */
static const float DENIAL = 0.5f;   /* and away from the way with what the prompt denies */
static const float NOISE = 0.9f;    /* under 1, so that samples keep to the well-trodden */

/* The kinds that set a face's whole look. */
static const char *const KINDS[] = {"sans",      "serif",       "slab",   "script", "handwriting",
                                    "connected", "blackletter", "techno", "display"};
/* And the measurements that one would remark on. */
static const measure_range EXTREMES[] = {
    {MEASURE_STEM, -INFINITY, 19},         {MEASURE_STEM, 42, INFINITY},
    {MEASURE_O_WIDTH, -INFINITY, 150},     {MEASURE_O_WIDTH, 285, INFINITY},
    {MEASURE_SLANT, TRUE_SLANT, INFINITY}, {MEASURE_MONOSPACED, 0.5f, INFINITY}};
enum { FEATURE_COUNT = COUNT_OF(KINDS) + COUNT_OF(EXTREMES), MOST_VOICES = STAND_INS + 2 };
static const float MINORITY = 0.4f, EASY_STRAIN = 1;

static bool sample_styles(const fontogen_model *model, const reading *read, const demands *bounds,
                          uint64_t seed, flow_sample samples[IMAGINED_STYLES],
                          fontogen_error *error) {
    word_bag bags[MOST_VOICES][IMAGINED_STYLES];
    float shares[MOST_VOICES], low[STYLE_SIZE], high[STYLE_SIZE];
    bool denies = read->denied.rows[0] >= 0;
    float guidance = GUIDANCE + EMPHASIS * read->emphasis, denial = denies ? DENIAL : 0;
    int voices = read->versions + 1 + denies;
    for (int v = 0; v < voices; v++) {
        bool prompted = v < read->versions, bare = v == read->versions;
        shares[v] = prompted ? (1 + guidance) / (float)read->versions
                    : bare   ? denial - guidance
                             : -denial;
        for (int s = 0; s < IMAGINED_STYLES; s++)
            bags[v][s] = prompted ? read->bags[v] : bare ? bag_empty() : read->denied;
    }
    style_to_vector(&model->basis, &bounds->least, low);
    style_to_vector(&model->basis, &bounds->most, high);
    flow asked = {IMAGINED_STYLES, voices, (word_bag *)bags, shares, NOISE, seed, low, high};
    return prior_sample(model, &asked, samples) || fail_memory(error);
}

static bool has_feature(const style *look, int feature) {
    return feature < COUNT_OF(KINDS)
               ? has_trait(look, KINDS[feature])
               : range_holds(EXTREMES[feature - COUNT_OF(KINDS)], look->measures);
}

/* A prompt gets what it usually means. This is by how much a sample sides with minorities. */
static float dissent(const style styles[IMAGINED_STYLES], int index) {
    float sum = 0;
    for (int f = 0; f < FEATURE_COUNT; f++) {
        int agreeing = 0;
        for (int s = 0; s < IMAGINED_STYLES; s++)
            agreeing += has_feature(&styles[s], f) == has_feature(&styles[index], f);
        sum += greater(1 - (float)agreeing / (MINORITY * IMAGINED_STYLES), 0);
    }
    return sum;
}

bool imagine_style(const fontogen_model *model, const char *words, uint64_t seed, style *imagined,
                   buffer *ignored, fontogen_error *error) {
    reading read = read_words(model, words, ignored);
    demands wanted = demands_read(words);
    flow_sample samples[IMAGINED_STYLES];
    style styles[IMAGINED_STYLES];
    if (!sample_styles(model, &read, &wanted, seed, samples, error))
        return false;
    for (int s = 0; s < IMAGINED_STYLES; s++)
        style_from_vector(&model->basis, samples[s].vector, &styles[s]);
    /* Most samples have no fault, and the first of those is as random as any. */
    float least = INFINITY;
    for (int s = 0; s < IMAGINED_STYLES; s++) {
        float faults = greater(samples[s].strain - EASY_STRAIN, 0) + style_risk(&styles[s]) +
                       (read.understood ? dissent(styles, s) : 0);
        if (faults < least && isfinite(samples[s].strain)) {
            least = faults;
            *imagined = styles[s];
        }
    }
    if (least == INFINITY)
        return fail(error, FONTOGEN_FAILED,
                    "the model's prior gives no style; its weights are unusable");
    demands_enforce(&wanted, imagined);
    return !ignored->failed || fail_memory(error);
}

bool imagine_around(const fontogen_model *model, const char *words, const style *known,
                    uint64_t seed, style samples[IMAGINED_STYLES], buffer *ignored,
                    fontogen_error *error) {
    reading read = read_words(model, words, ignored);
    flow_sample sampled[IMAGINED_STYLES];
    if (!sample_styles(model, &read, &(demands){*known, *known}, seed, sampled, error))
        return false;
    for (int s = 0; s < IMAGINED_STYLES; s++)
        style_from_vector(&model->basis, sampled[s].vector, &samples[s]);
    return true;
}

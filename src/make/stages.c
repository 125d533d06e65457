#include "make/stages.h"

#include "base/threads.h"
#include "effects/repair.h"
#include "font/derive.h"
#include "make/naming.h"
#include "model/traits.h"

#include <strings.h>
#include <time.h>

enum { MOST_CANDIDATES = 64 };

fontogen_options fontogen_default_options(void) {
    return (fontogen_options){.temperature = 0.5, .top_p = 1, .candidates = 8};
}

uint64_t fontogen_fresh_seed(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return random_key(now.tv_sec, now.tv_nsec) % 1000000000;
}

bool fontogen_set_quality(fontogen_options *options, const char *level, fontogen_error *error) {
    static const struct {
        const char *name;
        float candidates; /* as a factor on the default */
    } LEVELS[] = {{"draft", 0.375f}, {"standard", 1}, {"best", 4}};
    for (int i = 0; i < COUNT_OF(LEVELS); i++)
        if (strcasecmp(LEVELS[i].name, level) == 0) {
            float usual = (float)fontogen_default_options().candidates;
            options->candidates =
                min_int(nearest_int(LEVELS[i].candidates * usual), MOST_CANDIDATES);
            return true;
        }
    return fail(error, FONTOGEN_BAD_ARGUMENT,
                "the quality must be draft, standard or best, not \"%s\"", level);
}

bool check_options(const fontogen_options *options, fontogen_error *error) {
    return check_range("temperature", options->temperature, 0, 2, error) &&
           check_range("top-k", options->top_k, 0, MAX_CLASSES, error) &&
           check_range("top-p", options->top_p, 0.01, 1, error) &&
           check_range("candidates", options->candidates, 1, MOST_CANDIDATES, error) &&
           threads_check(options->threads, error) &&
           (!options->name || check_name(options->name, error));
}

bool choose_glyphs(const char *characters, const bool effects[EFFECT_COUNT],
                   bool to_draw[GLYPH_COUNT], fontogen_error *error) {
    if (!assemble_sources(characters, to_draw, error))
        return false;
    for (int g = 0; effects[CAPITALS] && g < GLYPH_COUNT; g++) {
        if (is_small_letter(g))
            to_draw[g - glyph_of('a')] |= to_draw[g];
        to_draw[g] &=
            !is_lowercase(g) || glyph_among(g, U"aio"); /* marks and ordinals need these */
    }
    return true;
}

void derive_face(const finish_plan *plan, face *made) {
    derive_glyphs(made, plan);
    for (int g = 0; g < GLYPH_COUNT; g++)
        glyph_repair(&made->glyphs[g]);
    finish_spacing(plan, made);
}

bool changes_outlines(const bool effects[EFFECT_COUNT]) {
    for (effect e = 0; e < EFFECT_COUNT; e++)
        if (effects[e] && e != CAPITALS)
            return true;
    return false;
}

assembly_options assembly_for(const char *characters, const style *look,
                              const bool effects[EFFECT_COUNT], const finish_plan *plan) {
    assembly_options options = {characters, effects[PIXELS] ? plan->hairline : 0,
                                effects[CAPITALS]};
    for (effect e = 0; e < EFFECT_COUNT; e++)
        options.decorated |= effects[e] && e != PIXELS && e != CAPITALS;
    options.joined = has_trait(look, "connected") && !options.capitals && !options.pixel;
    return options;
}

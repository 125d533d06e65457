#include "draw/brief.h"

#include "model/measured_words.h"
#include "model/traits.h"
#include "model/words.h"

static const struct {
    const char *phrases, *trait;
    bool wants_weight; /* a bold face shows the effect best */
} EFFECTS[EFFECT_COUNT] = {
    [PIXELS] = {"pixel|pixelated|pixellated|bitmap|8bit|16 bit", "pixel", true},
    [STENCIL] = {"stencil|stenciled|stencilled", "stencil", true},
    [HOLLOW] = {"outline|outlined|hollow", "outline", true},
    [INLINE] = {"inline|inlined|engraved|tooled", "outline", true},
    [SHADOW] = {"shadow|shadowed|3d|extruded", "outline", true},
    [ROUGH] = {"rough|distressed|grunge|grungy|worn|eroded|ragged|weathered", "rough", false},
    [CAPITALS] =
        {"all cap|allcap|cap only|all capital|capital only|only capital|uppercase|upper case",
         "all cap", false},
};

/* A pixel face takes only these from its prompt, and the measured words: the others would lead the
 * prior to real pixel fonts, whose steps the model would then draw. */
static const char PIXEL_WORDS[] = "serif|slab|rounded|script|blackletter|handwriting";

/* Type for long reading is of regular weight unless the prompt says otherwise. */
static const char READING_WORDS[] =
    "code|coding|programming|body text|body copy|paragraph|novel|reading";

static bool serves_the_prior(const brief *asked, const char *word) {
    if (asked->effects[PIXELS])
        return is_measured_word(word) || word_among(word, PIXEL_WORDS);
    for (effect e = 0; e < EFFECT_COUNT; e++)
        if (word_among(word, EFFECTS[e].phrases))
            return false;
    return true;
}

static bool names_a_weight(const char *words) {
    for (char word[WORD_SIZE]; words_next(&words, word);)
        for (const measured_words *m = MEASURED_WORDS; m < MEASURED_WORDS + MEASURED_WORD_COUNT;
             m++)
            if (m->which == MEASURE_STEM && words_contain(m->words, word))
                return true;
    return false;
}

brief brief_read(const char *prompt) {
    buffer all = {0};
    words_normalise(prompt, &all);
    const char *words = buffer_text(&all);
    brief asked = {random_key_of_bytes(0, words, all.size), .words.failed = all.failed};
    bool wants_weight = words_contain(words, TRAITS[trait_named("blackletter")].phrases);
    for (effect e = 0; e < EFFECT_COUNT; e++) {
        asked.effects[e] = words_contain(words, EFFECTS[e].phrases);
        wants_weight |= asked.effects[e] && EFFECTS[e].wants_weight;
    }
    const char *weight = names_a_weight(words)                 ? " "
                         : wants_weight                        ? " bold "
                         : words_contain(words, READING_WORDS) ? " regular "
                                                               : " ";
    buffer_print(&asked.words, "%s", weight);
    if (words_contain(words, "typewriter")) /* which captions also say of proportional faces */
        buffer_print(&asked.words, "monospaced ");
    if (asked.effects[PIXELS] && !words_contain(words, PIXEL_WORDS))
        buffer_print(&asked.words, "squarish sans ");
    for (char word[WORD_SIZE]; words_next(&words, word);)
        if (serves_the_prior(&asked, word))
            buffer_print(&asked.words, "%s ", word);
    buffer_release(&all);
    return asked;
}

void brief_simplify(const brief *asked, style *look) {
    for (effect e = 0; e < EFFECT_COUNT; e++)
        if (asked->effects[e])
            look->traits[trait_named(EFFECTS[e].trait)] = 0;
    effects_prepare(asked->effects, look->measures);
}

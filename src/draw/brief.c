#include "draw/brief.h"

#include "base/text.h"
#include "model/measured_words.h"
#include "model/reading.h"
#include "model/spelling.h"
#include "model/traits.h"

/* A prompt gets one implied effect of each sort at most, and none of a sort that it names. */
typedef enum { ORNAMENT, PERIOD, MANNER, LETTER_CASE, SORT_COUNT } effect_sort;

static const struct {
    effect_sort sort;
    const char *trait;
    const char *phrases; /* that name it */
    const char *uses;    /* that imply it */
    /* The plain face that shows it best, as far as the prompt leaves that open. */
    const char *plain;
    /* If set, the plain face takes only these from the prompt, and the measured words. The others
     * would lead the prior to real faces with the effect, which the model would then try to draw.
     */
    const char *only;
} EFFECTS[EFFECT_COUNT] = {
    [PIXELS] = {ORNAMENT, "pixel", "pixel|pixelated|pixellated|bitmap|8bit|16bit",
                "arcade|chiptune|minecraft|gameboy|retro game|retro video game",
                "bold squarish sans", "serif|slab|rounded|script|handwriting"},
    [STENCIL] = {ORNAMENT, "stencil", "stencil|stenciled|stencilled", "army|military|crate",
                 "bold"},
    [HOLLOW] = {ORNAMENT, "outline", "outline|outlined|hollow", "coloring book|colouring book",
                "bold"},
    [INLINE] = {ORNAMENT, "outline", "inline|inlined|engraved|tooled", "", "bold"},
    [SHADOW] = {ORNAMENT, "outline", "drop shadow|shadow|shadowed|shaded|3d|extruded", "", "bold"},
    [ROUGH] =
        {ORNAMENT, "rough",
         "rough|distressed|grunge|grungy|worn|eroded|ragged|weathered|gritty|textured",
         "horror|zombie|creepy|scary|haunted|slasher|apocalypse|apocalyptic|punk|rubber stamp", ""},
    [TEXTURA] =
        {PERIOD, "blackletter",
         "blackletter|fraktur|textura|schwabacher|rotunda|old english|olde english",
         "gothic|goth|medieval|mediaeval|middle age|monastery|oktoberfest|heavy metal|metal band|blackmetal|death metal|tattoo|masthead",
         "medium sans no-squarish no-techno", ""},
    [WESTERN] = {PERIOD, "western",
                 "western|wild west|old west|tuscan|reverse contrast|reversed contrast",
                 "cowboy|saloon|rodeo|sheriff|wanted poster|circus", "semibold semicondensed slab"},
    [DECO] = {PERIOD, "deco", "art deco|artdeco|deco",
              "1920|twentie|gatsby|speakeasy|jazz age|flapper", "light deco geometric sans"},
    [HAND] = {MANNER, "bouncy", "wobbly|wonky|shaky|unsteady", "", ""},
    [CAPITALS] =
        {LETTER_CASE, "all cap",
         "all cap|allcap|cap only|only cap|all capital|capital only|only capital|capital letter only|only capital letter|uppercase|upper case|no-lowercase|no-lower case|block capital",
         "", ""},
};

/* With one of these, a prompt has chosen its kind of face. */
static const char KINDS[] =
    "sans|serif|slab|script|cursive|handwriting|handwritten|brush|marker|didone|grotesque|humanist|rounded|techno|typewriter";

/* Type for long reading is of regular weight unless the prompt says otherwise. */
static const char READING_WORDS[] =
    "code|coding|programming|body text|body copy|paragraph|novel|reading";

/* A model that was fine-tuned on faces of a period draws them itself. */
static bool is_available(const fontogen_model *model, effect e) {
    return EFFECTS[e].sort != PERIOD || !house_has_trait(model->vocabulary, EFFECTS[e].trait);
}

/* Takes the phrases that name effects out of the words, and marks the effects named and denied. */
static void take_effects(const fontogen_model *model, const char *words, bool named[EFFECT_COUNT],
                         bool denied[EFFECT_COUNT], buffer *others) {
    buffer_print(others, " ");
    char word[WORD_SIZE];
    for (const char *rest = words; words_next(&rest, word); words = rest) {
        size_t taken = 0;
        for (effect e = 0; e < EFFECT_COUNT && !taken; e++) {
            taken = is_available(model, e) ? words_begin_with(words, EFFECTS[e].phrases) : 0;
            named[e] |= taken > 0;
            denied[e] |= word_denied(word) && word_among(word_denied(word), EFFECTS[e].phrases);
        }
        if (taken)
            rest = words + taken;
        else
            buffer_print(others, "%s ", word);
    }
}

static void choose_effects(const fontogen_model *model, const char *words,
                           bool chosen[EFFECT_COUNT], buffer *others) {
    bool denied[EFFECT_COUNT] = {false},
         settled[SORT_COUNT] = {[PERIOD] = words_contain(words, KINDS)};
    take_effects(model, words, chosen, denied, others);
    chosen[CAPITALS] &=
        !words_contain(words, "lowercase|lower case"); /* as in "uppercase and lowercase" */
    for (effect e = 0; e < EFFECT_COUNT; e++)
        settled[EFFECTS[e].sort] |= chosen[e];
    for (effect e = 0; e < EFFECT_COUNT; e++)
        if (!settled[EFFECTS[e].sort] && !denied[e] && is_available(model, e) &&
            words_contain(words, EFFECTS[e].uses))
            settled[EFFECTS[e].sort] = chosen[e] = true;
}

static bool names_measure(const char *words, measure which) {
    measure_range range;
    for (char word[WORD_SIZE]; words_next(&words, word);)
        if (measured_range(word, &range) && range.which == which)
            return true;
    return false;
}

static bool only_measures(const char *words) {
    for (char word[WORD_SIZE]; words_next(&words, word);)
        if (!is_measured_word(word))
            return false;
    return true;
}

/* Adds those of the suggested words whose measure or kind is still open. */
static void suggest(const char *suggested, buffer *words) {
    bool has_kind = words_contain(buffer_text(words), KINDS);
    measure_range range;
    for (char word[WORD_SIZE]; words_next(&suggested, word);)
        if (!(measured_range(word, &range) ? names_measure(buffer_text(words), range.which)
                                           : has_kind))
            buffer_print(words, "%s ", word);
}

/* A word that the model cannot use stays, so that it is reported. */
static bool serves_the_prior(const fontogen_model *model, const bool chosen[EFFECT_COUNT],
                             const char *word) {
    for (effect e = 0; e < EFFECT_COUNT; e++)
        if (chosen[e] && EFFECTS[e].only && !is_measured_word(word) &&
            !word_among(word, EFFECTS[e].only))
            return !word_among(word, EFFECTS[e].uses) && !read_words(model, word, NULL).understood;
    return true;
}

static void describe_plain_face(const fontogen_model *model, const char *words, brief *asked) {
    buffer_print(&asked->words, " ");
    char word[WORD_SIZE];
    for (const char *rest = words; words_next(&rest, word);)
        if (serves_the_prior(model, asked->effects, word))
            buffer_print(&asked->words, "%s ", word);

    for (effect e = 0; e < EFFECT_COUNT; e++)
        if (asked->effects[e])
            suggest(EFFECTS[e].plain, &asked->words);
    /* A weight, a slant or an ornament alone is asked of ordinary type. */
    bool said_something = asked->words.size > strlen(" ") || asked->effects[ROUGH];
    if (said_something && only_measures(buffer_text(&asked->words)) &&
        !json_object_get(model->vocabulary, HOUSE_WORD))
        suggest("no-handwriting no-script no-display", &asked->words);
    if (words_contain(words, READING_WORDS))
        suggest("regular", &asked->words);
    if (words_contain(words, "typewriter")) /* which captions also say of proportional faces */
        suggest("monospaced", &asked->words);
}

brief brief_read(const fontogen_model *model, const char *prompt) {
    buffer corrected = {0}, all = {0}, others = {0};
    spelling_correct(model, prompt, &corrected);
    words_normalise(buffer_text(&corrected), &all);
    brief asked = {random_key_of_bytes(0, buffer_text(&all), all.size)};
    choose_effects(model, buffer_text(&all), asked.effects, &others);
    describe_plain_face(model, buffer_text(&others), &asked);
    asked.words.failed |= corrected.failed || all.failed || others.failed;
    buffer_release(&corrected);
    buffer_release(&all);
    buffer_release(&others);
    return asked;
}

void brief_simplify(brief *asked, style *look) {
    bool printed =
        has_trait(look, "handwriting") || has_trait(look, "marker") || has_trait(look, "bouncy");
    asked->effects[HAND] |= printed && !has_trait(look, "connected") && !has_trait(look, "formal");
    for (effect e = 0; e < EFFECT_COUNT; e++)
        if (asked->effects[e] && EFFECTS[e].sort == ORNAMENT)
            look->traits[trait_named(EFFECTS[e].trait)] = 0;
    effects_prepare(asked->effects, look->measures);
}

bool fontogen_prompt_understood(const fontogen_model *model, const char *prompt) {
    if (model && model->recipe == CLASSIC)
        return true; /* BERT reads any text */
    if (!model || !prompt || !text_check("the prompt", prompt, FONTOGEN_MAX_PROMPT, NULL))
        return true; /* and generating says what is wrong */
    brief asked = brief_read(model, prompt);
    bool understood = !prompt[strspn(prompt, " \t\r\n")] ||
                      read_words(model, buffer_text(&asked.words), NULL).understood;
    for (effect e = 0; e < EFFECT_COUNT; e++)
        understood |= asked.effects[e];
    buffer_release(&asked.words);
    return understood;
}

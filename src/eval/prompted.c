/* Fonts made from the descriptions of held-out faces, measured beside those faces themselves. */
#include "eval/contact_sheet.h"
#include "eval/figures.h"
#include "eval/neighbours.h"
#include "formats/font_object.h"
#include "model/measured_words.h"
#include "model/traits.h"
#include "model/words.h"
#include "outline/stroke.h"

#include <stdlib.h>

enum { OURS, THEIRS, SIDES };
static const float UNEVEN = 0.3f;     /* the logarithm by which a glyph's weight may stray */
static const float NEAR_COPY = 0.97f; /* the likeness of two faces of one design */
static const float TELLING = 0.6f;    /* the chance of the measured words that prompts include */

typedef struct {
    int face_index;
    float measures[SIDES][MEASURE_COUNT];
    bool even[SIDES][ALPHANUMERIC_COUNT];
} trial;

typedef struct {
    const fontogen_model *model;
    const training_set *set;
    const fontogen_evaluate_options *options;
    canvas page;
    face scratch;
    trial trials[FONTOGEN_MAX_EVALUATED];
    reading readings[]; /* [fonts][SIDES] */
} examination;

/* The first entry that tells something of a measure, or NULL. */
static const measured_words *words_for(measure which, const float measures[MEASURE_COUNT]) {
    for (const measured_words *m = MEASURED_WORDS; m < MEASURED_WORDS + MEASURED_WORD_COUNT; m++)
        if (m->range.which == which && m->chance > TELLING && range_holds(m->range, measures))
            return m;
    return NULL;
}

static void describe(const training_set *set, int face_index, buffer *prompt) {
    for (measure m = 0; m < MEASURE_COUNT; m++) {
        const measured_words *said = words_for(m, set->styles[face_index].measures);
        const char *words = said ? said->words : "";
        char word[WORD_SIZE];
        if (words_next(&words, word))
            buffer_print(prompt, "%s ", word);
    }
    const json_t *family = dataset_family_of(&set->data, face_index);
    const char *kind = json_string_value(json_array_get(json_object_get(family, "kinds"), 0));
    buffer_print(prompt, "%.200s", kind ? kind : family_text(family, "category"));
}

/* A glyph is even if its heavy strokes are about as thick as those of the others. */
static void find_even(const face *source, bool even[ALPHANUMERIC_COUNT]) {
    float weights[ALPHANUMERIC_COUNT];
    weighted known[ALPHANUMERIC_COUNT];
    int count = 0;
    for (int g = 0; g < ALPHANUMERIC_COUNT; g++) {
        polygon flat;
        strokes found = {0};
        polygon_from_outline(&flat, &source->glyphs[g].shape, FOR_MEASURING);
        strokes_add(&found, &flat, 8);
        weights[g] = strokes_quantile(&found, 0, 1, 0.7f);
        if (!isnan(weights[g]))
            known[count++] = (weighted){weights[g], 1};
    }
    float usual = weighted_quantile(known, count, 0.5f);
    for (int g = 0; g < ALPHANUMERIC_COUNT; g++)
        even[g] = fabsf(logf(weights[g] / usual)) < UNEVEN;
}

static void look_at(examination *exam, int index, int side) {
    reading_start(&exam->readings[index * SIDES + side], &exam->scratch);
    find_even(&exam->scratch, exam->trials[index].even[side]);
}

static bool run_trial(examination *exam, int index, fontogen_error *error) {
    trial *taken = &exam->trials[index];
    for (int g = 0; g < ALPHANUMERIC_COUNT; g++)
        dataset_glyph(&exam->set->data, taken->face_index, g, &exam->scratch.glyphs[g]);
    memcpy(taken->measures[THEIRS], exam->set->styles[taken->face_index].measures,
           sizeof taken->measures[THEIRS]);
    look_at(exam, index, THEIRS);

    fontogen_options options = fontogen_default_options();
    options.seed = exam->options->seed + index;
    options.threads = exam->options->threads;
    buffer prompt = {0};
    font_reader reader = {0};
    describe(exam->set, taken->face_index, &prompt);
    fontogen_font *font = fontogen_generate(exam->model, buffer_text(&prompt), &options, error);
    bool ok = font && font_open_reader(font, &reader, error) &&
              font_reader_face(&reader, &exam->scratch, error) &&
              (!exam->options->sheet ||
               contact_sheet_add(&exam->page, font, buffer_text(&prompt), error));
    if (ok) {
        face_measure(&exam->scratch, taken->measures[OURS]);
        look_at(exam, index, OURS);
    }
    font_reader_close(&reader);
    fontogen_font_destroy(font);
    buffer_release(&prompt);
    return ok;
}

typedef struct {
    double misread, uneven, defective, whole, checks, met, nearness, copies;
} tally;

/* A kind is met if two of the nearest families have it. */
static void check_prompt(const examination *exam, int index, int side, tally *sums) {
    static const char *const KINDS[] = {"sans",        "serif",  "slab",       "script",
                                        "handwriting", "techno", "blackletter"};
    const trial *taken = &exam->trials[index];
    const neighbour *neighbours = exam->readings[index * SIDES + side].neighbours;
    for (measure m = 0; m < MEASURE_COUNT; m++) {
        const measured_words *said = words_for(m, taken->measures[THEIRS]);
        sums->checks += said != NULL;
        sums->met += said && range_holds(said->range, taken->measures[side]);
    }
    for (int k = 0; k < COUNT_OF(KINDS); k++) {
        if (!has_trait(&exam->set->styles[taken->face_index], KINDS[k]))
            continue;
        int votes = 0;
        for (int n = 0; n < NEIGHBOURS; n++)
            votes += has_trait(&exam->set->styles[neighbours[n].face_index], KINDS[k]);
        sums->checks++;
        sums->met += votes >= 2;
    }
}

/* In percent of the glyphs or the fonts. */
static tally add_up(const examination *exam, int side) {
    tally sums = {0};
    double a_font = 100.0 / exam->options->fonts, a_glyph = a_font / ALPHANUMERIC_COUNT;
    for (int i = 0; i < exam->options->fonts; i++) {
        const reading *read = &exam->readings[i * SIDES + side];
        const bool *even = exam->trials[i].even[side];
        bool whole = true;
        for (int g = 0; g < ALPHANUMERIC_COUNT; g++) {
            sums.misread += a_glyph * !read->legible[g];
            sums.uneven += a_glyph * !even[g];
            sums.defective += a_glyph * !(read->legible[g] && even[g]);
            whole &= read->legible[g];
        }
        sums.whole += a_font * whole;
        sums.nearness += a_font * read->neighbours[0].likeness;
        sums.copies += a_font * (read->neighbours[0].likeness > NEAR_COPY);
        check_prompt(exam, i, side, &sums);
    }
    return sums;
}

static void report(const examination *exam, fontogen_evaluation *result) {
    tally ours = add_up(exam, OURS), theirs = add_up(exam, THEIRS);
    add_figure(result, "defects", ours.defective, theirs.defective,
               "% of letters and figures that are misread or uneven");
    add_figure(result, "misread", ours.misread, theirs.misread,
               "% nearest to a training glyph of another character");
    add_figure(result, "uneven", ours.uneven, theirs.uneven,
               "% a third heavier or lighter than their font");
    add_figure(result, "whole", ours.whole, theirs.whole, "% of fonts with none misread");
    add_figure(result, "adherence", 100 * ours.met / ours.checks, 100 * theirs.met / theirs.checks,
               "% of the prompts' weights, widths, slants and kinds that are met");
    add_figure(result, "nearness", ours.nearness, theirs.nearness,
               "correlation with the nearest training face, in %");
    add_figure(result, "copies", ours.copies, theirs.copies, "% of fonts with a nearness over 97");
}

bool evaluate_prompts(const fontogen_model *model, const training_set *set,
                      const fontogen_evaluate_options *options, fontogen_evaluation *result,
                      fontogen_error *error) {
    examination *exam = calloc(1, sizeof *exam + sizeof(reading) * SIDES * options->fonts);
    if (!exam)
        return fail_memory(error);
    exam->model = model;
    exam->set = set;
    exam->options = options;
    bool ok = true;
    for (int i = 0; ok && i < options->fonts; i++) {
        exam->trials[i].face_index =
            training_set_face_at(set, SPLIT_VALIDATION, (i + 0.5) / options->fonts);
        ok = run_trial(exam, i, error) &&
             (!options->progress ||
              options->progress((i + 1.0) / (options->fonts + 1), options->user) ||
              fail(error, FONTOGEN_CANCELLED, "cancelled"));
    }
    ok = ok &&
         readings_compare(exam->readings, SIDES * options->fonts, set, options->threads, error) &&
         (!options->sheet || contact_sheet_save(&exam->page, options->sheet, error));
    if (ok)
        report(exam, result);
    buffer_release(&exam->page.ink);
    free(exam);
    return ok;
}

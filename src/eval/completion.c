/* Completion and suggestions, on the faces that have all 52 letters. */
#include "eval/figures.h"

#include "complete/adviser.h"
#include "complete/fill.h"
#include "drawings/path.h"
#include "outline/raster.h"

enum { COMPLETION_TRIALS = 3, FONTS_A_FACE = 3 };
static const char LETTERS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
static const char32_t *const GIVEN[COMPLETION_TRIALS] = {U"A", U"ABab", U"ABabHOng"};
enum { LETTER_COUNT = 52, SIDE = 64, GUESSES = 5, QUESTIONS = 48, MOST_PICKS = 1000 };
/* The picture is a square of 1.5 cap heights, which holds ascenders and descenders. */
static const float FRAME = 1.5f * CAP_HEIGHT, FRAME_BOTTOM = -0.36f * CAP_HEIGHT;
static const float HIT = 0.03f * CAP_HEIGHT;

typedef struct {
    double pixel_errors[COMPLETION_TRIALS], hits, tangent_hits;
} completion_figures;

typedef struct {
    const fontogen_model *model;
    fontogen_options options;
    random_stream random;
    face truth;
    exemplars given;
    filled_face filled;
    design chosen;
    int questions;
} examiner;

static bool pick_face(examiner *exam, const training_set *set) {
    for (int pick = 0; pick < MOST_PICKS; pick++) {
        int index = training_set_pick(set, SPLIT_VALIDATION, &exam->random);
        if (index < 0 || memchr(dataset_face_at(&set->data, index)->lengths, 0, LETTER_COUNT))
            continue;
        for (int g = 0; g < LETTER_COUNT; g++)
            dataset_glyph(&set->data, index, g, &exam->truth.glyphs[g]);
        exam->truth.slant = dataset_face_at(&set->data, index)->slant;
        return true;
    }
    return false;
}

static void picture_of(const face *source, int glyph_index, float picture[SIDE * SIDE]) {
    outline shape = source->glyphs[glyph_index].shape;
    transform lean = slanting(source->slant);
    polygon flat;
    outline_transform(&shape, &lean);
    polygon_from_outline(&flat, &shape, FOR_FITTING);
    box bounds = polygon_bounds(&flat);
    point corner = {(bounds.low.x + bounds.high.x - FRAME) / 2, FRAME_BOTTOM};
    rasterise(&flat, (box){corner, plus(corner, (point){FRAME, FRAME})}, SIDE, picture);
}

/* The glyphs go through a typeface, as a user's would, so that their size and slant are measured.
 */
static bool give_glyphs(examiner *exam, const char32_t *characters) {
    typeface font = {0};
    typeface_add_glyph(&font, ".notdef", 0);
    for (; *characters; characters++) {
        const glyph *source = face_glyph(&exam->truth, *characters);
        font_glyph *added = typeface_add_glyph(&font, "", *characters);
        float slant = FONT_SCALE * exam->truth.slant;
        buffer path = {0};
        path_add_outline(&path, &source->shape);
        path_transform(&path, (affine){FONT_SCALE, 0, slant, FONT_SCALE, -slant * SLANT_PIVOT, 0});
        if (added) {
            added->advance = nearest_int(FONT_SCALE * source->advance);
            path_to_glyph(&path, added);
        }
        buffer_release(&path);
    }
    bool ok = !typeface_failed(&font);
    if (ok)
        exemplars_gather(&exam->given, &font, typeface_glyph_count(&font), NAN);
    typeface_release(&font);
    return ok;
}

static bool add_pixel_error(examiner *exam, const char32_t *characters, double *sum,
                            fontogen_error *error) {
    if (!give_glyphs(exam, characters))
        return fail_memory(error);
    exam->chosen = (design){.seed = random_bits(&exam->random)};
    if (!fill_face(exam->model, &exam->given, "", &exam->chosen, LETTERS, &exam->options,
                   &exam->filled, error))
        return false;
    double total = 0, count = 0;
    float size = exam->given.scale / FONT_SCALE;
    for (int g = 0; g < LETTER_COUNT; g++) {
        float real[SIDE * SIDE], drawn[SIDE * SIDE];
        if (exam->given.given[g])
            continue;
        outline_transform(&exam->filled.face.glyphs[g].shape, &(transform){size, 0, size});
        picture_of(&exam->truth, g, real);
        picture_of(&exam->filled.face, g, drawn);
        for (int i = 0; i < SIDE * SIDE; i++)
            total += fabsf(real[i] - drawn[i]);
        count += SIDE * SIDE;
    }
    *sum += total / count;
    return true;
}

/* A letter from any node and in either direction, where `suggest` would put it on the grid. */
static bool encode_as_drawn(examiner *exam, int glyph_index, glyph_rows *rows) {
    const glyph *source = &exam->truth.glyphs[glyph_index];
    if (!rows_encode_freely(rows, source, &exam->random))
        return false;
    int left = GRID, right = 0;
    for (const row *r = rows->rows; r < rows->rows + rows->count - 1; r++) {
        left = min_int(left, r->field[FIELD_X]);
        right = max_int(right, r->field[FIELD_X]);
    }
    float origin = free_form_origin(&exam->chosen.look).x;
    int shift = clamp_int(nearest_int(origin + outline_node_bounds(&source->shape).low.x) - left,
                          -left, GRID - 1 - right);
    for (row *r = rows->rows; r < rows->rows + rows->count - 1; r++)
        r->field[FIELD_X] += shift;
    return true;
}

static bool tangent_finds(const glyph_rows *begun, point target) {
    pen state;
    pen_start(&state);
    for (int i = 0; i < begun->count; i++)
        pen_advance(&state, &begun->rows[i]);
    const float lengths[GUESSES] = {distance(state.here, state.before), 14, 28, 56, 112};
    bool hit = false;
    for (int i = 0; i < GUESSES; i++)
        hit |= distance(plus(state.here, times(state.heading, lengths[i])), target) <= HIT;
    return hit;
}

/* Each question cuts a letter short after at least one segment of a contour. */
static void ask_question(examiner *exam, adviser *guide, completion_figures *sums) {
    drawing task = {random_below(&exam->random, LETTER_COUNT), random_bits(&exam->random)};
    glyph_rows rows;
    if (exam->given.given[task.glyph] || !encode_as_drawn(exam, task.glyph, &rows))
        return;
    rows.count = 1 + random_below(&exam->random, rows.count - 2);
    command last = rows.rows[rows.count - 1].field[FIELD_COMMAND];
    if (last != LINE && last != CURVE)
        return;
    point target = row_point(&rows.rows[rows.count]);
    advice ranked[MOST_ADVICE];
    task.begun = &rows;
    bool hit = false;
    for (int i = min_int(adviser_next(guide, &task, ranked), GUESSES) - 1; i >= 0; i--)
        hit |= distance(row_point(&ranked[i].next), target) <= HIT;
    sums->hits += hit;
    sums->tangent_hits += tangent_finds(&rows, target);
    exam->questions++;
}

/* Suggestions are made from the last trial's glyphs and style. */
static bool examine_face(examiner *exam, completion_figures *sums, fontogen_error *error) {
    for (int trial = 0; trial < COMPLETION_TRIALS; trial++)
        if (!add_pixel_error(exam, GIVEN[trial], &sums->pixel_errors[trial], error))
            return false;
    adviser *guide =
        adviser_create(exam->model, &exam->given.face, &exam->chosen.look, (sampling){1, 0, 1});
    for (int i = 0; guide && i < QUESTIONS; i++)
        ask_question(exam, guide, sums);
    bool ok = guide || fail_memory(error);
    adviser_destroy(guide);
    return ok;
}

/* The pixel error is DeepVecFont-v2's measure: the mean absolute difference of 64 by 64 pictures.
 */
static void add_figures(const completion_figures *sums, int faces, int questions,
                        fontogen_evaluation *result) {
    add_figure(result, "complete_1", sums->pixel_errors[0] / faces, NAN,
               "pixel error of the letters completed from A");
    add_figure(result, "complete_4", sums->pixel_errors[1] / faces, NAN,
               "the same from A, B, a and b");
    add_figure(result, "complete_8", sums->pixel_errors[2] / faces, NAN,
               "the same from those and H, O, n and g");
    add_figure(result, "suggest_top_5", 100 * sums->hits / max_int(questions, 1),
               100 * sums->tangent_hits / max_int(questions, 1),
               "% of next nodes among five suggestions; baseline: five along the tangent");
}

bool evaluate_completion(const fontogen_model *model, const training_set *set,
                         const fontogen_evaluate_options *options, fontogen_evaluation *result,
                         fontogen_error *error) {
    examiner *exam = calloc(1, sizeof *exam);
    if (!exam)
        return fail_memory(error);
    exam->model = model;
    exam->options = fontogen_default_options();
    exam->options.threads = options->threads;
    completion_figures sums = {0};
    int examined = 0;
    bool ok = true;
    for (; ok && examined * FONTS_A_FACE < options->fonts; examined++) {
        exam->random = random_start(0, examined);
        if (!pick_face(exam, set))
            break;
        ok = examine_face(exam, &sums, error);
    }
    if (ok && examined)
        add_figures(&sums, examined, exam->questions, result);
    free(exam);
    return ok;
}

/* fontogen_suggest: requests and answers in JSON. */
#include "assembly/repertoire.h"
#include "base/text.h"
#include "complete/adviser.h"
#include "complete/draft.h"
#include "complete/gauge.h"
#include "complete/infer.h"
#include "complete/sources.h"
#include "complete/subset.h"
#include "draw/brief.h"
#include "drawings/artwork.h"
#include "make/stages.h"

enum { USUAL_COUNT = 5, USUAL_CAP_HEIGHT = 700, SIGNIFICANT_DIGITS = 8 };

struct fontogen_suggester {
    const fontogen_model *model;
    sampling sampling;
    uint64_t seed;
    bool prompted;
    buffer words; /* of the prompt */
    sources read;
    exemplars found;
    transform placing; /* onto the grid */
    adviser *guide;    /* NULL until the font has been looked at, and again once it changes */
    char *answer;
};

fontogen_suggester *fontogen_suggester_create(const fontogen_model *model,
                                              const fontogen_completion *given,
                                              const fontogen_options *options,
                                              fontogen_error *error) {
    fontogen_options chosen = options ? *options : fontogen_default_options();
    const char *prompt = given && given->prompt ? given->prompt : "";
    fontogen_suggester *made = calloc(1, sizeof *made);
    bool ok = (made || fail_memory(error)) &&
              (model || fail(error, FONTOGEN_BAD_ARGUMENT, "the model is NULL")) &&
              model_check_segment(model, "suggest points", error) &&
              check_options(&chosen, error) &&
              text_check("the prompt", prompt, FONTOGEN_MAX_PROMPT, error);
    if (ok) {
        *made = (fontogen_suggester){
            model, {(float)chosen.temperature, chosen.top_k, (float)chosen.top_p}, chosen.seed};
        made->prompted = *prompt != 0;
        made->words = brief_read(model, prompt).words;
        ok = given && (given->input_count || given->file_count)
                 ? sources_read(&made->read, given, error)
                 : typeface_add_glyph(&made->read.font, ".notdef", 0) || fail_memory(error);
    }
    if (ok)
        return made;
    fontogen_suggester_destroy(made);
    return NULL;
}

void fontogen_suggester_destroy(fontogen_suggester *suggester) {
    if (!suggester)
        return;
    adviser_destroy(suggester->guide);
    sources_release(&suggester->read);
    buffer_release(&suggester->words);
    free(suggester->answer);
    free(suggester);
}

static void forget_style(fontogen_suggester *suggester) {
    adviser_destroy(suggester->guide);
    suggester->guide = NULL;
}

static bool read_glyph_name(const char *name, int *index, fontogen_error *error) {
    if (!name)
        return fail(error, FONTOGEN_BAD_ARGUMENT,
                    "the request needs a \"glyph\": a character or a glyph name");
    *index = glyph_of(character_of_name(name));
    return *index >= 0 ||
           fail(error, FONTOGEN_BAD_ARGUMENT, "the model does not draw \"%.60s\"", name);
}

/* An empty path takes the glyph away. */
static bool replace_glyph(typeface *font, const char *name, const json_t *entry,
                          fontogen_error *error) {
    buffer path = {0};
    bool open;
    int index = -1;
    bool ok = read_glyph_name(name, &index, error) &&
              path_from_json(json_object_get(entry, "path"), &path, &open, error);
    int place = ok ? typeface_find(font, CHARSET[index]) : -1;
    font_glyph *own = !ok         ? NULL
                      : place > 0 ? typeface_glyph(font, place)
                                  : typeface_add_glyph(font, name, CHARSET[index]);
    if (own) {
        double advance = json_number_value(json_object_get(entry, "advance"));
        path_close(&path);
        own->points.size = 0;
        own->component_count = 0;
        own->advance =
            (int)(advance > 0 && advance < INT16_MAX ? advance
                                                     : greater(path_bounds(&path).high.x, 0));
        path_to_glyph(&path, own);
    }
    buffer_release(&path);
    return ok && (own || fail_memory(error));
}

/* Leaves `read` as it is where the field is missing or null. */
static bool read_number(const json_t *request, const char *name, double low, double high,
                        double *read, fontogen_error *error) {
    const json_t *value = json_object_get(request, name);
    if (!value || json_is_null(value))
        return true;
    if (!json_is_number(value))
        return fail(error, FONTOGEN_BAD_ARGUMENT, "\"%s\" must be a number", name);
    return check_range(name, *read = json_number_value(value), low, high, error);
}

static bool update_font(fontogen_suggester *suggester, const json_t *request,
                        fontogen_error *error) {
    double height = 0;
    json_t *glyphs = json_object_get(request, "glyphs"), *entry;
    typeface *font = &suggester->read.font;
    const char *name;
    if (!read_number(request, "cap_height", 10, INT16_MAX, &height, error))
        return false;
    if (height && font->cap_height != (int)height) {
        font->cap_height = (int)height;
        forget_style(suggester);
    }
    if (glyphs && !json_is_object(glyphs))
        return fail(error, FONTOGEN_BAD_ARGUMENT,
                    "\"glyphs\" must be an object with an entry for each character");
    json_object_foreach(glyphs, name, entry) {
        forget_style(suggester);
        if (!replace_glyph(font, name, entry, error))
            return false;
    }
    return true;
}

static bool warm_up(fontogen_suggester *suggester, fontogen_error *error) {
    if (suggester->guide)
        return true;
    typeface *font = &suggester->read.font;
    exemplars *found = &suggester->found;
    exemplars_gather(found, font, typeface_glyph_count(font), NAN);
    if (!implied_frame(font).cap_height)
        found->scale = (float)(font->cap_height ? font->cap_height : USUAL_CAP_HEIGHT) / CAP_HEIGHT;
    int glyphs[GLYPH_COUNT];
    style look = gauge_style(&suggester->model->basis, found);

    bool blank = !most_telling(&found->face, glyphs) && !suggester->prompted;
    bool ok = (blank || infer_style(suggester->model, found, buffer_text(&suggester->words),
                                    suggester->seed, &look, error));

    suggester->placing = exemplars_placing(found);
    suggester->placing.shift = plus(suggester->placing.shift, free_form_origin(&look));
    if (ok)
        suggester->guide =
            adviser_create(suggester->model, &found->face, &look, suggester->sampling);
    return ok && (suggester->guide || fail_memory(error));
}

/* The completion takes the best segment first, so that the two agree. */
static bool advise(adviser *guide, const draft *begun, drawing task, int count, bool completing,
                   json_t *answer) {
    advice ranked[MOST_ADVICE];
    int found = adviser_next(guide, &task, ranked), first = begun->rows.count;
    json_t *segments = json_array(), *rest = json_array();
    glyph_rows longer = begun->rows, whole;
    longer.count++;
    for (int i = min_int(found, count) - 1; i >= 0; i--) {
        json_t *path = json_array();
        longer.rows[first] = ranked[i].next;
        draft_to_json(begun, &longer, first, path);
        json_array_insert_new(
            segments, 0,
            json_pack("{sosf}", "path", path, "probability", round(1e3 * ranked[i].share) / 1e3));
    }
    json_object_set_new(answer, "segments", segments);
    whole = longer;
    task.begun = &longer;
    bool ok = found && (!completing || longer.rows[first].field[FIELD_COMMAND] == END ||
                        adviser_finish(guide, &task, &whole));
    if (ok && completing) {
        float advance = draft_to_json(begun, &whole, first, rest);
        json_object_set_new(
            answer, "completion",
            json_pack("{sOsi}", "path", rest, "advance", max_int(nearest_int(advance), 0)));
    }
    json_decref(rest);
    return ok;
}

static bool answer_request(fontogen_suggester *suggester, const json_t *request, json_t *answer,
                           fontogen_error *error) {
    double wanted = USUAL_COUNT;
    drawing task = {0};
    buffer path = {0};
    bool open = false;
    draft begun;
    bool ok =
        read_glyph_name(json_string_value(json_object_get(request, "glyph")), &task.glyph, error) &&
        read_number(request, "count", 1, MOST_ADVICE, &wanted, error) &&
        path_from_json(json_object_get(request, "path"), &path, &open, error) &&
        update_font(suggester, request, error) && warm_up(suggester, error) &&
        draft_from_path(&begun, &path, open, suggester->placing, error);
    buffer_release(&path);
    if (!ok)
        return false;
    task.key = random_key(suggester->seed, task.glyph);
    task.begun = &begun.rows;
    return advise(suggester->guide, &begun, task, (int)wanted,
                  !json_is_false(json_object_get(request, "complete")), answer) ||
           fail(error, FONTOGEN_FAILED, "the model drew nothing; it needs more training");
}

const char *fontogen_suggest(fontogen_suggester *suggester, const char *request,
                             fontogen_error *error) {
    if (!suggester || !request ||
        strnlen(request, FONTOGEN_MAX_REQUEST + 1) > FONTOGEN_MAX_REQUEST) {
        fail(error, FONTOGEN_BAD_ARGUMENT,
             "the suggester or the request is NULL, or the request is over %d bytes",
             FONTOGEN_MAX_REQUEST);
        return NULL;
    }
    json_error_t cause;
    json_t *parsed = json_loads(request, JSON_REJECT_DUPLICATES, &cause), *answer = json_object();
    json_object_set(answer, "id", json_object_get(parsed, "id"));
    bool ok = json_is_object(parsed)
                  ? answer_request(suggester, parsed, answer, error)
                  : fail(error, FONTOGEN_BAD_ARGUMENT, "the request is not a JSON object%s%s",
                         parsed ? "" : ": ", parsed ? "" : cause.text);
    free(suggester->answer);
    suggester->answer =
        ok ? json_dumps(answer, JSON_COMPACT | JSON_REAL_PRECISION(SIGNIFICANT_DIGITS)) : NULL;
    if (ok && !suggester->answer)
        fail_memory(error);
    json_decref(parsed);
    json_decref(answer);
    return suggester->answer;
}

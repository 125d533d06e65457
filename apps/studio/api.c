#include "api.h"

#include "base64.h"
#include "download.h"
#include "failure.h"

#include <string.h>

static const json_int_t LARGEST_EXACT = 1LL << 53; /* in JavaScript */

static json_t *inspect(const fontogen_font *font, fontogen_error *error) {
    char *text = fontogen_font_inspect(font, error);
    json_t *report = text ? json_loads(text, 0, NULL) : NULL;
    if (text && !report)
        lack_memory(error);
    free(text);
    return report;
}

static bool describe_font(call *made, const request *asked, const fontogen_font *font,
                          fontogen_error *error) {
    json_t *info = inspect(font, error);
    if (!info)
        return false;
    size_t size;
    const void *data = fontogen_font_data(font, &size);
    uint64_t seed = asked->options.seed;
    json_t *number = seed < (uint64_t)LARGEST_EXACT
                         ? json_integer((json_int_t)seed)
                         : json_sprintf("%llu", (unsigned long long)seed);
    return answer_json(&made->given,
                       json_pack("{sssosssOsoso}", "name", fontogen_font_name(font), "seed", number,
                                 "ignored_words", fontogen_font_ignored_words(font), "notes",
                                 asked->notes, "info", info, "font", base64_encode(data, size)),
                       error);
}

/* Takes the font over; NULL stands for the failure in `error`. */
static bool deliver(call *made, const request *asked, fontogen_font *font, fontogen_error *error) {
    bool ok = font && (asked->format
                           ? download_font(font, asked->format, &asked->saving, &made->given, error)
                           : describe_font(made, asked, font, error));
    fontogen_font_destroy(font);
    return ok;
}

static void add_note(const char *message, void *notes) {
    json_array_append_new(notes, json_string(message));
}

static const fontogen_weights *weights_of(const request *asked) {
    return asked->weights.count ? &asked->weights : NULL;
}

static bool run_generate(call *made, request *asked, fontogen_error *error) {
    const fontogen_model *model = made->shop->model;
    if (weights_of(asked) && !asked->variable)
        return refuse(error, "\"weights\" goes with \"variable\", or with /api/family");
    fontogen_font *font = asked->variable
                              ? fontogen_generate_variable(model, asked->prompt, &asked->options,
                                                           weights_of(asked), error)
                              : fontogen_generate(model, asked->prompt, &asked->options, error);
    if (font && !fontogen_prompt_understood(model, asked->prompt))
        add_note("no word of the prompt was understood, so it has no say in the style; try "
                 "English words such as \"bold, rounded\"",
                 asked->notes);
    return deliver(made, asked, font, error);
}

static bool run_family(call *made, request *asked, fontogen_error *error) {
    fontogen_family *family = fontogen_generate_family(made->shop->model, asked->prompt,
                                                       &asked->options, weights_of(asked), error);
    bool ok =
        family && download_family(family, asked->formats, &asked->saving, &made->given, error);
    fontogen_family_destroy(family);
    return ok;
}

static bool run_redraw(call *made, request *asked, fontogen_error *error) {
    fontogen_font *font = fontogen_redraw(made->shop->model, asked->font, &asked->options, error);
    return deliver(made, asked, font, error);
}

static fontogen_completion completion_of(const request *asked) {
    return (fontogen_completion){.files = asked->files.items,
                                 .file_count = asked->files.count,
                                 .keep = asked->keep,
                                 .redraw = asked->redraw,
                                 .text = asked->text,
                                 .prompt = asked->prompt,
                                 .note = add_note,
                                 .user = asked->notes};
}

static bool run_complete(call *made, request *asked, fontogen_error *error) {
    fontogen_completion given = completion_of(asked);
    fontogen_font *font = fontogen_complete(made->shop->model, &given, &asked->options, error);
    return deliver(made, asked, font, error);
}

static void forget_suggester(workshop *shop) {
    fontogen_suggester_destroy(shop->suggester);
    json_decref(shop->suggesting_for);
    shop->suggester = NULL;
    shop->suggesting_for = NULL;
}

/* Working out a font's style takes far longer than a suggestion, so the suggester is kept for as
 * long as requests describe the same font. */
static bool prepare_suggester(workshop *shop, request *asked, fontogen_error *error) {
    static const char *const OF_THE_FONT[] = {"prompt", "seed",       "files", "text",
                                              "glyphs", "cap_height", NULL};
    json_t *fields = json_object();
    for (const char *const *name = OF_THE_FONT; *name; name++)
        json_object_set(fields, *name, json_object_get(asked->root, *name));
    json_object_del(asked->root, "files");
    if (json_equal(fields, shop->suggesting_for)) {
        json_object_del(asked->root, "glyphs");
        json_decref(fields);
        return true;
    }
    forget_suggester(shop);
    fontogen_completion given = completion_of(asked);
    shop->suggesting_for = fields;
    shop->suggester = fontogen_suggester_create(shop->model, &given, &asked->options, error);
    return shop->suggester != NULL;
}

static bool run_suggest(call *made, request *asked, fontogen_error *error) {
    workshop *shop = made->shop;
    char *question = NULL;
    bool ok = prepare_suggester(shop, asked, error) &&
              ((question = json_dumps(asked->root, JSON_COMPACT)) || lack_memory(error));
    const char *advice = ok ? fontogen_suggest(shop->suggester, question, error) : NULL;
    free(question);
    if (!advice)
        forget_suggester(shop);
    return advice && answer_json(&made->given, json_loads(advice, 0, NULL), error);
}

static bool run_export(call *made, request *asked, fontogen_error *error) {
    return download_font(asked->font, asked->format, &asked->saving, &made->given, error);
}

static bool run_inspect(call *made, request *asked, fontogen_error *error) {
    json_t *report = inspect(asked->font, error);
    return report && answer_json(&made->given, report, error);
}

static const endpoint ENDPOINTS[] = {{"/api/generate", GENERATE, false, run_generate},
                                     {"/api/family", FAMILY, false, run_family},
                                     {"/api/redraw", REDRAW, false, run_redraw},
                                     {"/api/complete", COMPLETE, false, run_complete},
                                     {"/api/suggest", SUGGEST, true, run_suggest},
                                     {"/api/export", EXPORT, true, run_export},
                                     {"/api/inspect", INSPECT, true, run_inspect},
                                     {0}};

const endpoint *api_find(const char *path) {
    const endpoint *found = ENDPOINTS;
    while (found->path && strcmp(found->path, path) != 0)
        found++;
    return found->path ? found : NULL;
}

static bool note_progress(double done, void *user) {
    call *made = user;
    made->percent = (int)(100 * done);
    return !made->abandoned;
}

void api_run(void *user) {
    call *made = user;
    request asked;
    fontogen_error error;
    made->given.status = HTTP_OK;
    bool ok = request_read(&asked, made->target->kind, made->body, made->size, &error);
    if (!json_is_number(json_object_get(asked.root, "temperature")))
        asked.options.temperature = fontogen_default_options_for(made->shop->model).temperature;
    asked.options.threads = made->shop->threads;
    asked.options.cache = made->shop->drawings;
    asked.options.progress = made->target->quick ? NULL : note_progress;
    asked.options.user = made;
    ok = ok && made->target->run(made, &asked, &error) &&
         (!made->streamed || !*made->given.name || answer_wrap_file(&made->given, &error));
    if (!ok)
        answer_error(&made->given, &error);
    request_release(&asked);
}

void workshop_release(workshop *shop) {
    forget_suggester(shop);
    fontogen_cache_destroy(shop->drawings);
}

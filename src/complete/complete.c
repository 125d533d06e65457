/* fontogen_complete: read, look, draw, assemble, merge, write. */
#include "assembly/repertoire.h"
#include "base/text.h"
#include "complete/extend.h"
#include "complete/fill.h"
#include "complete/notices.h"
#include "formats/opentype/graft.h"

typedef struct {
    const fontogen_model *model;
    const fontogen_completion *given;
    const fontogen_options *options;
    design chosen;
    sources read;
    exemplars found;
    filled_face filled;
    typeface made;
    additions added;
    buffer missing, involved, ignored;
} completion;

/* `involved` also has the user's characters, which the new ones are kerned against. */
static bool list_characters(completion *work, fontogen_error *error) {
    repertoire all, asked;
    if (!repertoire_read(&all, NULL, error) ||
        !repertoire_read(&asked, work->options->glyphs, error))
        return false;
    for (const char32_t *c = all.characters; *c; c++) {
        bool has = has_character(&work->read.font, *c),
             wanted = is_among(*c, asked.characters) || is_among(*c, work->read.redrawn.characters);
        text_append(&work->missing, wanted && !has ? *c : 0);
        text_append(&work->involved, wanted || has ? *c : 0);
    }
    return !(work->missing.failed || work->involved.failed) || fail_memory(error);
}

static bool look_at_glyphs(completion *work, fontogen_error *error) {
    exemplars_gather(&work->found, &work->read.font, work->read.first_unspaced, work->read.gap);
    for (int g = 0; g < GLYPH_COUNT; g++)
        if (work->found.given[g])
            return true;
    return fail(error, FONTOGEN_BAD_FILE,
                "the input has no plain Latin letter, figure or sign to take a style from");
}

static bool has_own_features(const sources *read) {
    const buffer *features = ufo_file(&read->ufo, "features.fea");
    return read->file ? has_feature(sfnt_find(&read->file->tables, "GSUB"), NULL)
                      : features && strstr(buffer_text(features), "feature");
}

static bool add_glyphs(completion *work, const char *prompt, fontogen_error *error) {
    sources *read = &work->read;
    buffer_print(&work->missing, "H"); /* assembly measures by it, and spaces alone are no list */
    if (!fill_face(work->model, &work->found, prompt, &work->chosen, buffer_text(&work->missing),
                   work->options, &work->filled, error))
        return false;
    work->filled.assembly.characters = buffer_text(&work->involved);
    if (!assemble(&work->filled.face, &work->filled.plan, 1, &work->filled.assembly, &work->made,
                  error))
        return false;
    merge_typefaces(&read->font, read->first_unspaced, &work->found, &work->made,
                    (extras){!has_own_features(read), !read->file}, &work->added);
    return !typeface_failed(&read->font) || fail_memory(error);
}

static fontogen_font *write_font(completion *work, fontogen_error *error) {
    sources *read = &work->read;
    font_identity measured = font_identify(
        work->chosen.family, json_string_value(work->model->licence), work->chosen.look.measures);
    measured.italic &= work->chosen.look.measures[MEASURE_SLANT] > 0; /* a hand may lean back */
    bool renamed = settle_identity(read, &measured, work->options->name != NULL, work->given);
    if (read->file || read->donor.count) {
        sfnt tables;
        if (read->file)
            extend_tables(read, &work->added, renamed, &tables);
        else
            write_with_hints(read, &work->added, &tables);
        return font_create_from(&read->font, &tables, error);
    }
    if (read->ufo.files.size && !extend_ufo(read, &work->added, renamed, error))
        return NULL;
    fontogen_font *font = font_create(&read->font, error);
    if (font) {
        font->ufo = read->ufo.files;
        read->ufo.files = (buffer){0};
    }
    return font;
}

static fontogen_font *complete(completion *work, fontogen_error *error) {
    const char *prompt = work->given->prompt ? work->given->prompt : "";
    sources *read = &work->read;
    if (!design_imagine(work->model, prompt, work->options, &work->chosen, &work->ignored, error) ||
        !sources_read(read, work->given, error) || !list_characters(work, error) ||
        !look_at_glyphs(work, error))
        return NULL;
    if (!work->missing.size && read->first_unspaced == typeface_glyph_count(&read->font)) {
        tell(
            work->given,
            "the input lacks none of the characters; name those to keep to have the others redrawn");
        if (read->file && !work->options->name) {
            fontogen_font *same = read->file;
            read->file = NULL;
            return same;
        }
    }
    return add_glyphs(work, prompt, error) ? write_font(work, error) : NULL;
}

fontogen_font *fontogen_complete(const fontogen_model *model, const fontogen_completion *given,
                                 const fontogen_options *options, fontogen_error *error) {
    fontogen_options defaults = fontogen_default_options();
    completion *work = given ? calloc(1, sizeof *work) : NULL;
    if (!work) {
        if (given)
            fail_memory(error);
        else
            fail(error, FONTOGEN_BAD_ARGUMENT, "the completion is NULL");
        return NULL;
    }
    work->model = model;
    work->given = given;
    work->options = options ? options : &defaults;
    fontogen_font *font = complete(work, error);
    if (font) {
        buffer_release(&font->source);
        font->source = work->read.paths;
        font->ignored_words = work->ignored;
        work->read.paths = work->ignored = (buffer){0};
    }
    sources_release(&work->read);
    typeface_release(&work->made);
    additions_release(&work->added);
    buffer_release(&work->missing);
    buffer_release(&work->involved);
    buffer_release(&work->ignored);
    free(work);
    return font;
}

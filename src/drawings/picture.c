/* From a picture of letters to their artworks. */
#include "base/text.h"
#include "drawings/artwork.h"
#include "drawings/ink.h"
#include "drawings/lettering.h"
#include "drawings/picture_file.h"
#include "drawings/trace.h"

#include <stdlib.h>
#include <utf8proc.h>

/* Letters are traced at this height, unless the page would then have too many pixels. */
static const float TRACING_HEIGHT = 200, MOST_ENLARGEMENT = 5, TRACING_PIXELS = 2e6f;
static const float SMALLEST_LETTER = 10, STEP_BLUR = 0.7f; /* pixels */

typedef struct {
    const char *name;
    fontogen_error *error;
    int count;
    char32_t letters[MOST_LETTERS];
    bool ends_word[MOST_LETTERS];
    bitmap ink;
    float blur;
    blots found;
    lettering page;
} picture_reader;

static bool read_text(picture_reader *reader, const char *text) {
    for (char32_t character; (character = text_next(&text));)
        if (character <= ' ' || utf8proc_category((int32_t)character) == UTF8PROC_CATEGORY_ZS)
            reader->ends_word[max_int(reader->count - 1, 0)] |= reader->count > 0;
        else if (reader->count < MOST_LETTERS)
            reader->letters[reader->count++] = character;
        else
            return fail(reader->error, FONTOGEN_BAD_ARGUMENT,
                        "the text is over the limit of %d letters", MOST_LETTERS);
    return reader->count || fail(reader->error, FONTOGEN_BAD_ARGUMENT, "the text has no letter");
}

static bool find_blots(picture_reader *reader) {
    blots_release(&reader->found);
    reader->found = blots_find(&reader->ink);
    if (reader->found.rings.failed)
        return fail_memory(reader->error);
    if (reader->found.crowded)
        return fail(reader->error, FONTOGEN_BAD_FILE,
                    "%s has over %d marks; crop it to the letters, on plain paper", reader->name,
                    MOST_RINGS);
    if (!blots_count(&reader->found))
        return fail(reader->error, FONTOGEN_BAD_FILE, "%s is an empty drawing: it shows no ink",
                    reader->name);
    return reader->found.letter >= SMALLEST_LETTER ||
           box_size(blots_ring(&reader->found, 0)->bounds).x >= SMALLEST_LETTER ||
           fail(reader->error, FONTOGEN_BAD_FILE,
                "%s has letters too small to trace, under %.0f pixels tall", reader->name,
                SMALLEST_LETTER);
}

/* Crops the ink to its letters, levels it, and brings it to the size for tracing. */
static void level_page(picture_reader *reader) {
    const blots *found = &reader->found;
    affine level = affine_rotation(-blots_tilt(found));
    box all = EMPTY_BOX;
    for (int i = 0; i < blots_count(found); i++)
        all = box_union(all, ring_bounds(found, blots_ring(found, i), level));
    all = box_grown(all, 0.2f * found->letter + 2);
    point size = box_size(all);
    float scale = lesser(lesser(TRACING_HEIGHT / found->letter, MOST_ENLARGEMENT),
                         sqrtf(TRACING_PIXELS / (size.x * size.y)));
    /* A scan in pure black and white has steps to smooth away, and no blur to undo. */
    bool stepped = isnan(bitmap_quantile(&reader->ink, 0.1f, 0.9f, 0.5f));
    if (scale < 0.8f || stepped)
        bitmap_blur(&reader->ink, greater(0.4f / scale, stepped ? STEP_BLUR : 0));
    affine back = affine_after(affine_inverse(level), affine_scaling(1 / scale, all.low));
    bitmap page = bitmap_create((int)(size.x * scale) + 1, (int)(size.y * scale) + 1);
    for (int i = 0; reader->ink.values && i < bitmap_size(&page); i++) {
        int row = i / page.width;
        point at = affine_apply(&back, (point){(float)(i % page.width), (float)row});
        point past = {greater(-at.x, at.x + 1 - (float)reader->ink.width),
                      greater(-at.y, at.y + 1 - (float)reader->ink.height)};
        page.values[i] = bitmap_sample(&reader->ink, at) * clamp(1 - greater(past.x, past.y), 0, 1);
    }
    bitmap_release(&reader->ink);
    reader->ink = page;
    reader->blur =
        stepped ? 3 * STEP_BLUR * scale : ink_sharpen(&reader->ink, found->letter * scale);
}

static bool match(picture_reader *reader) {
    lettering *page = &reader->page;
    lettering_gather(page, &reader->found);
    int seen = page->count;
    bool ok = lettering_match(page, reader->letters, reader->count, reader->found.letter);
    if (ok && lettering_part(page, reader->letters, &reader->ink)) {
        if (!find_blots(reader))
            return false;
        lettering_gather(page, &reader->found);
        ok = lettering_match(page, reader->letters, reader->count, reader->found.letter);
        for (int c = 0; ok && c < page->count; c++)
            ok = page->clusters[c].letter_count <= 1;
    }
    return ok || fail(reader->error, FONTOGEN_BAD_FILE,
                      "%s shows %d letter%s, but the text has %d; give every letter in the text, "
                      "and leave space between them in the picture",
                      reader->name, seen, seen == 1 ? "" : "s", reader->count);
}

static bool find_letters(picture_reader *reader, const bitmap *lightness, bool light) {
    bitmap_release(&reader->ink);
    /* A lone letter fills its picture, so its hairline could pass for a ruled line. */
    reader->ink = ink_separate(lightness, light, reader->count > 1);
    if (!find_blots(reader))
        return false;
    level_page(reader);
    return find_blots(reader) && match(reader);
}

static bool trace_letters(const picture_reader *reader, buffer *artworks) {
    const lettering *page = &reader->page;
    size_t first = artworks->size / sizeof(artwork);
    artwork *made = buffer_extend(artworks, reader->count * sizeof *made);
    for (const cluster *c = page->clusters; made && c < page->clusters + page->count; c++) {
        if (c->letter == NO_LETTER)
            continue;
        bool followed = c + 1 < page->clusters + page->count && c[1].line == c->line &&
                        c[1].letter == c->letter + 1 && !reader->ends_word[c->letter];
        made[c->letter] = (artwork){reader->letters[c->letter],
                                    {0},
                                    -(double)(first * MOST_RINGS + c->line + 1),
                                    followed ? c[1].bounds.low.x - c->bounds.high.x : NAN};
    }
    for (int i = 0; made && i < blots_count(&reader->found); i++) {
        const ring *around = blots_ring(&reader->found, i);
        int letter = page->clusters[page->cluster_of[i]].letter;
        if (letter != NO_LETTER)
            trace_ring(&made[letter].path, ring_points(&reader->found, around),
                       around->points.count, reader->found.letter, reader->blur);
    }
    for (int i = 0; made && i < reader->count; i++)
        if (!made[i].path.size || made[i].path.failed)
            return made[i].path.failed
                       ? fail_memory(reader->error)
                       : fail(reader->error, FONTOGEN_BAD_FILE,
                              "letter %d of %s is too faint to trace", i + 1, reader->name);
    return made || fail_memory(reader->error);
}

bool picture_read(const buffer *contents, const char *name, const char *text, buffer *artworks,
                  fontogen_error *error) {
    enum { TELLING_COUNT = 3 }; /* so many letters would not be matched by chance */
    picture_reader *reader = calloc(1, sizeof *reader);
    if (!reader)
        return fail_memory(error);
    reader->name = name;
    reader->error = error;
    bitmap lightness = {0};
    bool ok = read_text(reader, text) && picture_decode(contents, name, &lightness, error);
    bool light = ok && ink_is_light(&lightness);
    if (ok && !find_letters(reader, &lightness, light)) {
        reader->error = NULL; /* a sheet on a dark table looks like light ink */
        ok = light && reader->count >= TELLING_COUNT && find_letters(reader, &lightness, false);
        reader->error = error;
    }
    ok = ok && trace_letters(reader, artworks);
    bitmap_release(&lightness);
    bitmap_release(&reader->ink);
    blots_release(&reader->found);
    free(reader);
    return ok;
}

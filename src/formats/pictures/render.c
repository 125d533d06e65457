/* fontogen_render: shaped text as outlines or pixels. */
#include "base/file.h"
#include "base/text.h"
#include "formats/markup.h"
#include "formats/pictures/svg.h"
#include "formats/pictures/typesetter.h"

enum { LARGEST_SIZE = 4000, MOST_PIXELS = 32000000 };
static const float MARGIN = 0.1f; /* of the em, all round the ink */

typedef struct {
    typesetter setter;
    typeface design;
    buffer glyphs; /* of placed_glyph */
    box view;      /* in font units, with y down */
    float scale;
    colour ink;
} rendering;

fontogen_render_options fontogen_default_render_options(void) {
    return (fontogen_render_options){.size = 128};
}

static bool read_colour(const char *text, colour *ink, fontogen_error *error) {
    const char *digits = text + (*text == '#');
    if (strlen(digits) != 6 || strspn(digits, "0123456789abcdefABCDEF") != 6)
        return fail(error, FONTOGEN_BAD_ARGUMENT,
                    "the colour must be six hexadecimal digits, such as #cc3300");
    unsigned long value = strtoul(digits, NULL, 16);
    *ink = (colour){(uint8_t)(value >> 16), (uint8_t)(value >> 8), (uint8_t)value, UINT8_MAX};
    return true;
}

static bool read_features(const char *list, typesetter *setter, fontogen_error *error) {
    for (size_t length; *(list += strspn(list, ", ")); list += length) {
        length = strcspn(list, ", ");
        if (setter->feature_count == MOST_FEATURES)
            return fail(error, FONTOGEN_BAD_ARGUMENT, "there are over %d features", MOST_FEATURES);
        if (!hb_feature_from_string(list, (int)length, &setter->features[setter->feature_count++]))
            return fail(error, FONTOGEN_BAD_ARGUMENT,
                        "\"%.*s\" is not a feature, such as tnum or -liga", (int)length, list);
    }
    return true;
}

static bool take_options(rendering *job, const fontogen_render_options *options,
                         fontogen_error *error) {
    job->ink = BLACK;
    job->scale = (float)options->size / (float)job->design.units_per_em;
    if (options->language && *options->language)
        job->setter.language = hb_language_from_string(options->language, -1);
    return check_range("size", options->size, 1, LARGEST_SIZE, error) &&
           (!options->colour || read_colour(options->colour, &job->ink, error)) &&
           (!options->features || read_features(options->features, &job->setter, error));
}

static bool set_line(rendering *job, const char *text, size_t size, float baseline,
                     fontogen_error *error) {
    buffer line = {0}, glyphs = {0};
    for (size_t i = 0; i < size; i++)
        buffer_append(&line, text[i] == '\t' ? " " : &text[i], 1);
    typeset(&job->setter, buffer_text(&line), line.size, (point){0, baseline}, &glyphs);
    bool ok = !line.failed || fail_memory(error);
    FOR_EACH (const placed_glyph, g, &glyphs)
        if (ok && (g->glyph == 0 || g->glyph >= typeface_glyph_count(&job->design))) {
            const char *start = text + g->cluster, *end = start;
            unsigned character = text_next(&end);
            ok = fail(error, FONTOGEN_BAD_ARGUMENT, "the font has no \"%.*s\" (U+%04X)",
                      character < ' ' ? 0 : (int)(end - start), start, character);
        }
    put_part(&job->glyphs, &glyphs);
    buffer_release(&line);
    return ok;
}

static bool set_text(rendering *job, const char *text, fontogen_error *error) {
    float baseline = 0;
    while (*text) {
        size_t size = strcspn(text, "\r\n");
        if (!set_line(job, text, size, baseline, error))
            return false;
        text += size;
        text += *text == '\r';
        text += *text == '\n';
        baseline -= (float)job->setter.reader.font->height;
    }
    return !job->glyphs.failed || fail_memory(error);
}

static bool find_view(rendering *job, fontogen_error *error) {
    box view = EMPTY_BOX;
    float margin = MARGIN * (float)job->design.units_per_em;
    FOR_EACH (const placed_glyph, g, &job->glyphs) {
        box ink = typeface_ink_bounds(&job->design, g->glyph);
        if (ink.low.x > ink.high.x)
            continue;
        point low = plus(g->at, ink.low), high = plus(g->at, ink.high);
        view = box_with(view, (point){low.x - margin, -high.y - margin});
        view = box_with(view, (point){high.x + margin, -low.y + margin});
    }
    job->view = view;
    return view.low.x <= view.high.x ||
           fail(error, FONTOGEN_BAD_ARGUMENT, "the text has nothing to draw");
}

static void render_svg(const rendering *job, const char *text, buffer *svg) {
    svg_start(svg, job->view, job->scale, text);
    buffer_print(svg, "<g fill=\"#%02x%02x%02x\">\n", job->ink.red, job->ink.green, job->ink.blue);
    FOR_EACH (const placed_glyph, g, &job->glyphs) {
        const font_glyph *source = typeface_glyph(&job->design, g->glyph);
        if (!source->points.size && !source->component_count)
            continue;
        buffer_print(svg, "<path d=\"");
        print_glyph_path(svg, &job->design, g->glyph, (point){g->at.x, -g->at.y});
        buffer_print(svg, "\"/>\n");
    }
    buffer_print(svg, "</g>\n</svg>\n");
}

/* The origin falls on a corner of a pixel, so that a pixel font stays sharp. */
static bool render_png(const rendering *job, bool transparent, buffer *png, fontogen_error *error) {
    point low = times(job->view.low, job->scale), high = times(job->view.high, job->scale);
    point origin = {-floorf(low.x), -floorf(low.y)};
    float width = ceilf(high.x + origin.x), height = ceilf(high.y + origin.y);
    if (greater(width, height) > LONGEST_SIDE || (double)width * height > MOST_PIXELS)
        return fail(error, FONTOGEN_BAD_ARGUMENT,
                    "the picture would be %.0f by %.0f pixels, over the limit of %d a side or %d "
                    "megapixels",
                    width, height, LONGEST_SIDE, MOST_PIXELS / 1000000);
    canvas picture = {(int)width};
    if (canvas_grow(&picture, (int)height))
        draw_glyphs(&job->setter, &job->glyphs, job->scale, origin, &picture);
    colour clear = {job->ink.red, job->ink.green, job->ink.blue, 0};
    canvas_png(&picture, job->ink, transparent ? clear : WHITE, png);
    buffer_release(&picture.ink);
    return true;
}

bool fontogen_render(const fontogen_font *font, const char *text, const char *path,
                     const fontogen_render_options *options, fontogen_error *error) {
    fontogen_render_options defaults = fontogen_default_render_options();
    options = options ? options : &defaults;
    if (!font || !text || !path)
        return fail(error, FONTOGEN_BAD_ARGUMENT, "the font, the text or the path is NULL");
    bool vector = has_suffix(path, ".svg");
    if (!vector && !has_suffix(path, ".png"))
        return fail(error, FONTOGEN_BAD_ARGUMENT, "the output %s must end in .svg or .png", path);
    rendering job = {0};
    buffer file = {0};
    bool ok = text_check("the text", text, FONTOGEN_MAX_TEXT, error) &&
              font_check_sources(font, path, error) && font_typeface(font, &job.design, error) &&
              typesetter_open(&job.setter, font, error) && take_options(&job, options, error) &&
              set_text(&job, text, error) && find_view(&job, error);
    if (ok && vector)
        render_svg(&job, text, &file);
    ok = ok && (vector || render_png(&job, options->transparent, &file, error)) &&
         file_write(path, &file, error);
    typesetter_close(&job.setter);
    typeface_release(&job.design);
    buffer_release(&job.glyphs);
    buffer_release(&file);
    return ok;
}

#include "formats/specimen.h"

#include "base/text.h"

#include FT_OUTLINE_H
#include <hb-ft.h>
#include <png.h>

enum { PAGE_WIDTH = 1400, MARGIN = 48, SUBPIXELS = 64, LONGEST_LINE = 200 };
static const float LEADING = 1.35f, ASCENT = 1.02f; /* in ems */

/* A line shrinks from its size, in pixels an em, until it fits. NULL stands for the title. */
static const struct {
    const char *text;
    float size;
} LINES[] = {
    {NULL, 104},
    {"ABCDEFGHIJKLMNOPQRSTUVWXYZ", 72},
    {"abcdefghijklmnopqrstuvwxyz", 72},
    {"0123456789 $¢£¥€ &@#%*©®™°", 72},
    {".,:;!?'\"‘’“”…·• ()[]{} -–—_/\\| +−×÷=<>^~`", 56},
    {"The quick brown fox jumps over the lazy dog.", 52},
    {"Sphinx of black quartz, judge my vow! Pack my box with five dozen jugs.", 32},
    {"How vexingly quick daft zebras jump, while 12 wizards box (at £3.50 a round) and “jolly” crowds gaze on.",
     20},
};

typedef struct {
    FT_Face font;
    hb_font_t *shaper; /* works in font units */
    hb_buffer_t *run;
    buffer pixels; /* rows of ink, top first */
} typesetter;

/* Returns the line's width in ems, or 0 if it has nothing but spaces. */
static float shape_line(typesetter *setter, const char *text) {
    hb_buffer_clear_contents(setter->run);
    hb_buffer_set_content_type(setter->run, HB_BUFFER_CONTENT_TYPE_UNICODE);
    bool visible = false, after_space = true;
    char32_t character;
    for (int i = 0; i < LONGEST_LINE && (character = text_next(&text)); i++)
        if (FT_Get_Char_Index(setter->font, character) && !(character == ' ' && after_space)) {
            hb_buffer_add(setter->run, character, i);
            after_space = character == ' ';
            visible |= !after_space;
        }
    hb_buffer_guess_segment_properties(setter->run);
    hb_shape(setter->shaper, setter->run, NULL, 0);
    unsigned count;
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(setter->run, &count);
    float width = 0;
    for (unsigned i = 0; visible && i < count; i++)
        width += (float)places[i].x_advance / (float)setter->font->units_per_EM;
    return width;
}

static void on_spans(int y, int count, const FT_Span *spans, void *user) {
    typesetter *setter = user;
    uint8_t *line = setter->pixels.data + (size_t)-y * PAGE_WIDTH;
    for (const FT_Span *span = spans; span < spans + count; span++)
        for (int x = span->x; x < span->x + span->len; x++)
            line[x] = (uint8_t)min_int(line[x] + span->coverage, UINT8_MAX);
}

/* The page's rows run down from y = 0. */
static void draw_line(typesetter *setter, float size, int baseline) {
    FT_Face font = setter->font;
    float scale = size * SUBPIXELS / (float)font->units_per_EM, x = MARGIN * SUBPIXELS;
    FT_Matrix scaling = {lrintf(scale * 0x1p16f), 0, 0, lrintf(scale * 0x1p16f)};
    FT_Raster_Params raster = {
        .flags = FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT | FT_RASTER_FLAG_CLIP,
        .gray_spans = on_spans,
        .user = setter,
        .clip_box = {0, 1 - (FT_Pos)(setter->pixels.size / PAGE_WIDTH), PAGE_WIDTH, 1}};
    unsigned count;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(setter->run, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(setter->run, &count);
    for (unsigned i = 0; i < count; i++) {
        if (FT_Load_Glyph(font, glyphs[i].codepoint, FT_LOAD_NO_SCALE) == 0) {
            FT_Outline *shape = &font->glyph->outline;
            FT_Outline_Translate(shape, places[i].x_offset, places[i].y_offset);
            FT_Outline_Transform(shape, &scaling);
            FT_Outline_Translate(shape, lrintf(x), -(FT_Pos)baseline * SUBPIXELS);
            FT_Outline_Render(font->glyph->library, shape, &raster);
        }
        x += scale * (float)places[i].x_advance;
    }
}

static void encode_png(buffer *pixels, buffer *png) {
    for (size_t i = 0; i < pixels->size; i++)
        pixels->data[i] = UINT8_MAX - pixels->data[i];
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = PAGE_WIDTH,
                       .height = pixels->size / PAGE_WIDTH,
                       .format = PNG_FORMAT_GRAY};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *room = buffer_extend(png, size);
    png->failed |=
        !room || !png_image_write_to_memory(&image, room, &size, 0, pixels->data, 0, NULL);
    png->size = size;
}

bool specimen_draw(font_reader *reader, const char *title, buffer *png, fontogen_error *error) {
    hb_face_t *tables = hb_ft_face_create_referenced(reader->font);
    typesetter setter = {reader->font, hb_font_create(tables), hb_buffer_create()};
    float top = MARGIN / 2.f;
    for (int i = 0; i < COUNT_OF(LINES); i++) {
        float width = shape_line(&setter, LINES[i].text ? LINES[i].text : title);
        if (width <= 0)
            continue;
        float size = lesser(LINES[i].size, (PAGE_WIDTH - 2 * MARGIN) / width);
        size_t rows = (size_t)(top + LEADING * size) + MARGIN;
        if (buffer_extend(&setter.pixels, rows * PAGE_WIDTH - setter.pixels.size))
            draw_line(&setter, size, (int)(top + ASCENT * size));
        top += LEADING * size;
    }
    bool ok = setter.pixels.failed
                  ? fail_memory(error)
                  : setter.pixels.size ||
                        fail(error, FONTOGEN_BAD_FILE, "the font has no Latin characters to show");
    if (ok)
        encode_png(&setter.pixels, png);
    buffer_release(&setter.pixels);
    hb_buffer_destroy(setter.run);
    hb_font_destroy(setter.shaper);
    hb_face_destroy(tables);
    return ok;
}

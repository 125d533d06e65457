/* A picture of a font: its name, its characters, and text at several sizes. */
#include "base/text.h"
#include "formats/pictures/pictures.h"
#include "formats/pictures/typesetter.h"

enum { PAGE_WIDTH = 1400, MARGIN = 48, LONGEST_LINE = 200 };
static const float LEADING = 1.35f, ASCENT = 1.02f; /* in ems */

/* A line shrinks from its size, in pixels an em, until it fits. NULL stands for the title. */
static const struct {
    const char *text;
    float size;
} LINES[] = {
    {NULL, 104},
    {"ABCDEFGHIJKLMNOPQRSTUVWXYZ", 72},
    {"abcdefghijklmnopqrstuvwxyz", 72},
    {"0123456789 $¢£¥€ &@#%*©®™°§¶", 72},
    {".,:;!?¡¿'\"‘’“”„«»…·• ()[]{} -–—_/\\| +−×÷=<>^~`", 56},
    {"ÀÅÆÇÐĘĞİŁÑŐØŒŘȘẞÞÜ àåæçďðęğıłñőøœřșßþü", 56},
    {"The quick brown fox jumps over the lazy dog.", 52},
    {"Sphinx of black quartz, judge my vow! Pack my box with five dozen jugs.", 32},
    {"How vexingly quick daft zebras jump, while 12 wizards box (at £3.50 a round) and “jolly” crowds gaze on.",
     20},
};

/* Keeps the characters that the font has. Returns whether any of them is more than a space. */
static bool keep_known(FT_Face font, const char *text, buffer *kept) {
    bool visible = false, after_space = true;
    char32_t character;
    for (int i = 0; i < LONGEST_LINE && (character = text_next(&text)); i++)
        if (FT_Get_Char_Index(font, character) && !(character == ' ' && after_space)) {
            text_append(kept, character);
            after_space = character == ' ';
            visible |= !after_space;
        }
    return visible;
}

/* Returns the height that the line takes. */
static float draw_line(const typesetter *setter, const char *text, float size, float top,
                       canvas *page) {
    buffer kept = {0}, glyphs = {0};
    float em = setter->reader.font->units_per_EM, width = 0;
    if (keep_known(setter->reader.font, text, &kept))
        width = typeset(setter, buffer_text(&kept), kept.size, (point){0, 0}, &glyphs) / em;
    size = width > 0 ? lesser(size, (PAGE_WIDTH - 2 * MARGIN) / width) : 0;
    if (size > 0 && canvas_grow(page, (int)(top + LEADING * size) + MARGIN))
        draw_glyphs(setter, &glyphs, size / em, (point){MARGIN, ceilf(top + ASCENT * size)}, page);
    page->ink.failed |= kept.failed;
    buffer_release(&kept);
    buffer_release(&glyphs);
    return LEADING * size;
}

bool write_specimen(const fontogen_font *font, buffer *png, fontogen_error *error) {
    typesetter setter;
    canvas page = {PAGE_WIDTH};
    bool ok = typesetter_open(&setter, font, error);
    float top = MARGIN / 2.f;
    for (int i = 0; ok && i < COUNT_OF(LINES); i++)
        top += draw_line(&setter, LINES[i].text ? LINES[i].text : fontogen_font_name(font),
                         LINES[i].size, top, &page);
    ok = ok && (page.height || page.ink.failed ||
                fail(error, FONTOGEN_BAD_FILE, "the font has no Latin characters to show"));
    if (ok)
        canvas_png(&page, BLACK, WHITE, png);
    buffer_release(&page.ink);
    typesetter_close(&setter);
    return ok;
}

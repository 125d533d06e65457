#include "eval/contact_sheet.h"

#include "base/file.h"
#include "formats/pictures/typesetter.h"

enum { PAGE_WIDTH = 1400, MARGIN = 16 };
static const float LEADING = 1.2f;

bool contact_sheet_add(canvas *page, const fontogen_font *font, const char *prompt,
                       fontogen_error *error) {
    const struct {
        const char *text;
        float size;
    } lines[] = {{prompt, 20},
                 {"ABCDEFGHIJKLMNOPQRSTUVWXYZ &@?!", 46},
                 {"abcdefghijklmnopqrstuvwxyz 0123456789", 46}};
    typesetter setter;
    bool ok = typesetter_open(&setter, font, error);
    page->width = PAGE_WIDTH;
    for (int i = 0; ok && i < COUNT_OF(lines); i++) {
        buffer glyphs = {0};
        float width =
            typeset(&setter, lines[i].text, strlen(lines[i].text), (point){0, 0}, &glyphs);
        float scale = lesser(lines[i].size / (float)setter.reader.font->units_per_EM,
                             (PAGE_WIDTH - 2 * MARGIN) / width);
        int top = page->height;
        ok = (!glyphs.failed && canvas_grow(page, top + (int)(LEADING * lines[i].size) +
                                                      (i == COUNT_OF(lines) - 1 ? MARGIN : 0))) ||
             fail_memory(error);
        if (ok)
            draw_glyphs(&setter, &glyphs, scale, (point){MARGIN, (float)top + 0.9f * lines[i].size},
                        page);
        buffer_release(&glyphs);
    }
    typesetter_close(&setter);
    return ok;
}

bool contact_sheet_save(const canvas *page, const char *path, fontogen_error *error) {
    buffer png = {0};
    canvas_png(page, BLACK, WHITE, &png);
    bool ok = file_write(path, &png, error);
    buffer_release(&png);
    return ok;
}

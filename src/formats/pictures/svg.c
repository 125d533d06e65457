#include "formats/pictures/svg.h"

#include "formats/markup.h"
#include "formats/opentype/tables.h"
#include "formats/pictures/pictures.h"

enum { COLUMNS = 16, CELL_PIXELS = 96 };

void svg_start(buffer *svg, box view, float scale, const char *title) {
    int_box whole = whole_box(view);
    int width = whole.right - whole.left, height = whole.top - whole.bottom;
    buffer_print(svg, XML_DECLARATION "<svg xmlns=\"http://www.w3.org/2000/svg\"");
    print_attribute(svg, "width", (float)width * scale);
    print_attribute(svg, "height", (float)height * scale);
    buffer_print(svg, " viewBox=\"%d %d %d %d\">\n<title>", whole.left, whole.bottom, width,
                 height);
    print_xml_text(svg, title);
    buffer_print(svg, "</title>\n");
}

void print_glyph_path(buffer *svg, const typeface *font, int index, point origin) {
    buffer steps = {0};
    typeface_trace(font, index, &steps);
    FOR_EACH (const path_step, step, &steps) {
        if (step->verb == MOVE_TO && step != (const path_step *)steps.data)
            buffer_append(svg, "Z", 1);
        buffer_append(svg, &"MLQC"[step->verb], 1);
        for (int i = step->verb != MOVE_TO; i <= (int)step->verb; i++) {
            buffer_append(svg, " ", i > 1);
            print_decimal(svg, (double)origin.x + step->p[i].x, 2);
            buffer_append(svg, " ", 1);
            print_decimal(svg, (double)origin.y - step->p[i].y, 2);
        }
    }
    buffer_append(svg, "Z", steps.size > 0);
    svg->failed |= steps.failed;
    buffer_release(&steps);
}

/* In font units. A cell holds a line's height, and a label below. */
typedef struct {
    int width, height, baseline, label_size;
} sheet_cell;

static sheet_cell cell_for(const typeface *font) {
    line_metrics line = typeface_line(font);
    int em = font->units_per_em, widest = em, label_size = em / 7;
    FOR_EACH (const font_glyph, source, &font->glyphs)
        widest = max_int(widest, min_int(source->advance, 2 * em));
    return (sheet_cell){widest + em / 5, line.ascent + line.descent + 2 * label_size, line.ascent,
                        label_size};
}

static void print_cell(buffer *svg, const typeface *font, int index, sheet_cell cell) {
    const font_glyph *source = typeface_glyph(font, index);
    int_box ink = whole_box(typeface_bounds(font, index));
    int left = (cell.width - (source->advance ? source->advance : ink.left + ink.right)) / 2;
    buffer_print(svg, "<g transform=\"translate(%d %d)\">", index % COLUMNS * cell.width + left,
                 (index / COLUMNS + 1) * cell.height + cell.baseline);
    buffer_print(svg, "<rect class=\"advance\" y=\"%d\" width=\"%d\" height=\"%d\"/>",
                 -font->cap_height, source->advance, font->cap_height);
    buffer_print(svg, "<path id=\"");
    print_xml_text(svg, source->name);
    if (source->character)
        buffer_print(svg, "\" data-unicode=\"%04X", (unsigned)source->character);
    buffer_print(svg, "\" d=\"");
    print_glyph_path(svg, font, index, (point){0, 0});
    buffer_print(svg, "\"/><text x=\"%d\" y=\"%d\">", cell.width / 2 - left,
                 cell.height - cell.baseline - cell.label_size);
    print_xml_text(svg, source->name);
    buffer_print(svg, "</text></g>\n");
}

static void print_notices(buffer *svg, const fontogen_font *font, const typeface *design) {
    buffer_print(svg, "<desc>");
    print_xml_name(svg, font, NAME_COPYRIGHT);
    buffer_print(svg, "</desc>\n<metadata>");
    print_xml_text(svg, buffer_text(&design->record));
    buffer_print(svg, "</metadata>\n");
}

static void print_sheet(buffer *svg, const fontogen_font *font, const typeface *design) {
    sheet_cell cell = cell_for(design);
    int count = typeface_glyph_count(design), rows = 1 + (count + COLUMNS - 1) / COLUMNS;
    int width = COLUMNS * cell.width, height = rows * cell.height;
    svg_start(svg, (box){{0, 0}, {(float)width, (float)height}}, CELL_PIXELS / (float)cell.width,
              fontogen_font_name(font));
    print_notices(svg, font, design);
    buffer_print(svg,
                 "<style>.advance{fill:#f0f0f0} text{font-family:sans-serif;font-size:%dpx;"
                 "fill:#777;text-anchor:middle} .name{font-size:%dpx;fill:#000}</style>\n"
                 "<rect width=\"%d\" height=\"%d\" fill=\"#fff\"/>\n"
                 "<text class=\"name\" x=\"%d\" y=\"%d\">",
                 cell.label_size, 3 * cell.label_size, width, height, width / 2, cell.baseline);
    print_xml_text(svg, fontogen_font_name(font));
    buffer_print(svg, "</text>\n");
    for (int g = 0; g < count; g++)
        print_cell(svg, design, g, cell);
    buffer_print(svg, "</svg>\n");
}

bool write_glyph_sheet(const fontogen_font *font, buffer *svg, fontogen_error *error) {
    typeface design;
    bool ok = font_typeface(font, &design, error);
    if (ok)
        print_sheet(svg, font, &design);
    typeface_release(&design);
    return ok;
}

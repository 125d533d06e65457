/* The tables that name things: cmap, name and post. */
#include "formats/sfnt.h"

#include "base/text.h"

enum { UNICODE = 0, WINDOWS = 3, UNICODE_BMP = 3, WINDOWS_BMP = 1, US_ENGLISH = 0x409 };

static bool starts_run(const sfnt_font *font, int g) {
    return g == 1 || g == font->glyph_count ||
           font->glyphs[g].character != font->glyphs[g - 1].character + 1;
}

/* Format 4: a segment for each run of consecutive characters, and the closing one. */
void write_cmap(buffer *table, const sfnt_font *font) {
    int starts[MAX_FONT_GLYPHS + 1], ends[MAX_FONT_GLYPHS + 1], deltas[MAX_FONT_GLYPHS + 1],
        count = 0;
    for (int g = 1; g < font->glyph_count; g++) {
        int character = (int)font->glyphs[g].character;
        if (starts_run(font, g)) {
            starts[count] = character;
            deltas[count] = g - character;
        }
        if (starts_run(font, g + 1))
            ends[count++] = character;
    }
    starts[count] = ends[count] = 0xFFFF;
    deltas[count++] = 1;
    int levels = 0;
    while (2 << levels <= count)
        levels++;
    PUT16(table, 0, 2, UNICODE, UNICODE_BMP, 0, 20, WINDOWS, WINDOWS_BMP, 0,
          20); /* both at offset 20 */
    PUT16(table, 4, 16 + 8 * count, 0, 2 * count, 2 << levels, levels, 2 * count - (2 << levels));
    put_words(table, ends, count);
    PUT16(table, 0);
    put_words(table, starts, count);
    put_words(table, deltas, count);
    buffer_extend(table, 2 * (size_t)count);
}

static void put_utf16(buffer *table, const char *text) {
    for (int character; (character = (int)text_next(&text));)
        if (character < 0x10000)
            PUT16(table, character);
        else
            PUT16(table, 0xD800 + ((character - 0x10000) >> 10), 0xDC00 + (character & 0x3FF));
}

void write_name(buffer *table, const sfnt_font *font) {
    enum { HEADER_SIZE = 6, RECORD_SIZE = 12 };
    buffer records = {0}, strings = {0};
    for (name_id which = 0; which < NAME_ID_COUNT; which++) {
        buffer text = {0};
        int start = (int)strings.size;
        font_name(font->identity, which, &text);
        put_utf16(&strings, buffer_text(&text));
        if (text.size)
            PUT16(&records, WINDOWS, WINDOWS_BMP, US_ENGLISH, which, (int)strings.size - start,
                  start);
        table->failed |= text.failed;
        buffer_release(&text);
    }
    PUT16(table, 0, (int)records.size / RECORD_SIZE, HEADER_SIZE + (int)records.size);
    buffer_append(table, records.data, records.size);
    buffer_append(table, strings.data, strings.size);
    table->failed |= records.failed || strings.failed;
    buffer_release(&records);
    buffer_release(&strings);
}

/* Beyond ASCII: a glyph's place among the 258 names that every reader knows, or a name of its own.
 */
static const struct {
    char32_t character;
    int standard;
    const char *name;
} GLYPH_NAMES[] = {{U'°', 131}, {U'¢', 132}, {U'£', 133}, {U'•', 135}, {U'®', 138},
                   {U'©', 139}, {U'™', 140}, {U'¥', 150}, {U'…', 171}, {U'–', 178},
                   {U'—', 179}, {U'“', 180}, {U'”', 181}, {U'‘', 182}, {U'’', 183},
                   {U'÷', 184}, {U'·', 195}, {U'−', 239}, {U'×', 240}, {U'€', 0, "Euro"}};

/* Returns the standard index, or 0 after appending a name. */
static int glyph_name(char32_t character, buffer *name) {
    enum { SPACE_INDEX = 3 }; /* ASCII follows in order */
    if (character < 127)
        return (int)character - ' ' + SPACE_INDEX;
    for (int i = 0; i < COUNT_OF(GLYPH_NAMES); i++)
        if (GLYPH_NAMES[i].character == character) {
            buffer_print(name, "%s", GLYPH_NAMES[i].standard ? "" : GLYPH_NAMES[i].name);
            return GLYPH_NAMES[i].standard;
        }
    buffer_print(name, "uni%04X", (unsigned)character);
    return 0;
}

void write_post(buffer *table, const sfnt_font *font) {
    enum { FIRST_OWN_NAME = 258, UNDERLINE_TOP = -90 };
    PUT16(table, 2, 0);
    put32(table, (uint32_t)nearest_int(-atanf(font->slant) / DEGREE * 0x1p16f));
    PUT16(table, UNDERLINE_TOP, font->stem, 0, font->identity->monospaced, 0, 0, 0, 0, 0, 0, 0, 0);
    PUT16(table, font->glyph_count, 0);
    buffer names = {0};
    for (int g = 1, own = FIRST_OWN_NAME; g < font->glyph_count; g++) {
        buffer name = {0};
        int index = glyph_name(font->glyphs[g].character, &name);
        index = index ? index : own++;
        PUT16(table, index);
        if (name.size)
            buffer_print(&names, "%c%s", (char)name.size, buffer_text(&name));
        table->failed |= name.failed || names.failed;
        buffer_release(&name);
    }
    buffer_append(table, names.data, names.size);
    buffer_release(&names);
}

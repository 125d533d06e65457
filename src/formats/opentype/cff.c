/* PostScript outlines, as a name-keyed CFF table. */
#include "formats/opentype/charstring.h"
#include "formats/opentype/tables.h"

#include <stdio.h>

/* The keys of dictionaries. Those above 255 start with the escape byte 12. */
enum {
    FULL_NAME = 2,
    FONT_BOX = 5,
    CHARSET_OFFSET = 15,
    CHARSTRINGS_OFFSET = 17,
    PRIVATE_PLACE = 18
};
enum { FIXED_PITCH = 0xC01, ITALIC_ANGLE, UNDERLINE_MIDDLE, UNDERLINE_THICKNESS };
enum { FONT_MATRIX = 0xC07 };
enum { BLUE_VALUES = 6, OTHER_BLUES, STANDARD_WIDTHS = 10, NOMINAL_ADVANCE = 21 };
enum { BLUE_SCALE = 0xC09, STEM_SNAPS = 0xC0C };
enum { FIRST_OWN_STRING = 391, HEADER_SIZE = 4, OFFSET_SIZE = 4 };

/* An INDEX being filled. */
typedef struct {
    buffer data, ends;
} item_list;

static void end_item(item_list *list) {
    APPEND_ITEM(size_t, &list->ends, list->data.size);
}

static void put_offset(buffer *table, size_t offset, int size) {
    while (size--)
        put8(table, (int)(offset >> 8 * size & 0xFF));
}

/* Releases the list. */
static void put_index(buffer *table, item_list *list) {
    int size = 1;
    while (size < OFFSET_SIZE && (list->data.size + 1) >> 8 * size)
        size++;
    PUT16(table, ITEM_COUNT(size_t, &list->ends));
    if (list->ends.size) {
        put8(table, size);
        put_offset(table, 1, size);
    }
    FOR_EACH (const size_t, end, &list->ends)
        put_offset(table, *end + 1, size);
    table->failed |= list->ends.failed;
    put_part(table, &list->data);
    buffer_release(&list->ends);
}

static void put_key(buffer *dictionary, int key) {
    put_offset(dictionary, key, key > UINT8_MAX ? 2 : 1);
}

static void put_entry(buffer *dictionary, int key, int value) {
    put_cff_integer(dictionary, value);
    put_key(dictionary, key);
}

/* Always in five bytes, so that a dictionary's size does not depend on the offsets in it. */
static void put_long(buffer *dictionary, size_t value) {
    put8(dictionary, 29);
    put32(dictionary, value);
}

/* digits / 10^places, a nibble to each symbol. */
static void put_real(buffer *dictionary, long digits, int places) {
    static const char NIBBLES[] = "0123456789.Ee?-$"; /* e stands for "E-", and $ for the end */
    char text[48];
    int length = snprintf(text, sizeof text, "%lde%d$$", digits, places);
    put8(dictionary, 30);
    for (int i = 0; i + 1 < length; i += 2)
        put8(dictionary, (int)((strchr(NIBBLES, text[i]) - NIBBLES) << 4 |
                               (strchr(NIBBLES, text[i + 1]) - NIBBLES)));
}

static void put_differences(buffer *dictionary, int key, const hint_values *list) {
    for (int i = 0; i < list->count; i++)
        put_cff_integer(dictionary, list->values[i] - (i ? list->values[i - 1] : 0));
    if (list->count)
        put_key(dictionary, key);
}

static void put_private(buffer *dictionary, const font_hints *hints, int nominal_advance) {
    put_differences(dictionary, BLUE_VALUES, &hints->zones);
    put_differences(dictionary, OTHER_BLUES, &hints->lower_zones);
    put_real(dictionary, hints->zone_scale, 6);
    put_key(dictionary, BLUE_SCALE);
    for (int axis = LEVEL_STEMS; axis <= UPRIGHT_STEMS; axis++) {
        put_entry(dictionary, STANDARD_WIDTHS + axis, hints->widths[axis].values[0]);
        put_differences(dictionary, STEM_SNAPS + axis, &hints->widths[axis]);
    }
    put_entry(dictionary, NOMINAL_ADVANCE, nominal_advance);
}

/* What the Top DICT repeats from the other tables. */
static void put_description(buffer *top, const sfnt *tables, int units_per_em) {
    byte_span post = sfnt_find(tables, "post");
    int thickness = get_signed16(post, POST_UNDERLINE_THICKNESS);
    put_entry(top, FULL_NAME, FIRST_OWN_STRING);
    put_entry(top, FIXED_PITCH, get32(post, POST_FIXED_PITCH) != 0);
    put_real(top, lroundf(get_fixed(post, POST_ANGLE) * 1000), 3);
    put_key(top, ITALIC_ANGLE);
    put_entry(top, UNDERLINE_MIDDLE, get_signed16(post, POST_UNDERLINE) - thickness / 2);
    put_entry(top, UNDERLINE_THICKNESS, thickness);
    for (size_t i = 0; i < 4; i++)
        put_cff_integer(top, get_signed16(sfnt_find(tables, "head"), HEAD_BOUNDS + 2 * i));
    put_key(top, FONT_BOX);
    if (units_per_em == 1000)
        return;
    for (int i = 0; i < 6; i++)
        put_real(top, i == 0 || i == 3 ? lround(1e11 / units_per_em) : 0, 11);
    put_key(top, FONT_MATRIX);
}

/* Where the parts that follow the Top DICT lie, from its end. */
typedef struct {
    size_t charset, charstrings, private, end;
} cff_places;

static void add_font_name(item_list *list, const sfnt *tables) {
    size_t start = list->data.size;
    read_name(sfnt_find(tables, "name"), NAME_POSTSCRIPT, &list->data);
    buffer_print(&list->data, "%s", list->data.size > start ? "" : "Untitled");
    end_item(list);
}

/* The first string is the font's name, which programs that make PDFs look for; the glyphs' follow.
 */
static cff_places put_body(buffer *body, const sfnt *tables, const typeface *font) {
    font_hints hints = typeface_hints(font);
    int count = typeface_glyph_count(font), nominal_advance = typeface_glyph(font, 0)->advance;
    item_list names = {0}, charstrings = {0};
    add_font_name(&names, tables);
    for (int g = 0; g < count; g++) {
        put_charstring(&charstrings.data, font, g, &hints, nominal_advance);
        end_item(&charstrings);
        if (g) {
            buffer_print(&names.data, "%s", typeface_glyph(font, g)->name);
            end_item(&names);
        }
    }
    put_index(body, &names);
    put_index(body, &(item_list){0}); /* no subroutines */
    cff_places places = {body->size};
    put8(body, 2); /* one range of names */
    PUT16(body, FIRST_OWN_STRING + 1, max_int(count - 2, 0));
    places.charstrings = body->size;
    put_index(body, &charstrings);
    places.private = body->size;
    put_private(body, &hints, nominal_advance);
    places.end = body->size;
    return places;
}

/* Everything before the body, which starts at `start`. */
static void put_head(buffer *table, const sfnt *tables, int units_per_em, cff_places places,
                     size_t start) {
    item_list name = {0}, top = {0};
    buffer_append(table, (const uint8_t[]){1, 0, HEADER_SIZE, OFFSET_SIZE}, HEADER_SIZE);
    add_font_name(&name, tables);
    put_index(table, &name);
    put_description(&top.data, tables, units_per_em);
    put_long(&top.data, start + places.charset);
    put_key(&top.data, CHARSET_OFFSET);
    put_long(&top.data, start + places.charstrings);
    put_key(&top.data, CHARSTRINGS_OFFSET);
    put_long(&top.data, places.end - places.private);
    put_long(&top.data, start + places.private);
    put_key(&top.data, PRIVATE_PLACE);
    end_item(&top);
    put_index(table, &top);
}

void write_cff(sfnt *tables, const typeface *font) {
    buffer body = {0}, trial = {0}, *table = sfnt_replace(tables, "CFF ");
    cff_places places = put_body(&body, tables, font);
    put_head(&trial, tables, font->units_per_em, places, 0);
    put_head(table, tables, font->units_per_em, places, trial.size);
    put_part(table, &body);
    table->failed |= trial.failed;
    buffer_release(&trial);
    PUT16(sfnt_replace(tables, "maxp"), 0, 0x5000, typeface_glyph_count(font));
}

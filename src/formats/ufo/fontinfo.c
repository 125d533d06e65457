/* fontinfo.plist, from the tables, so that a font built from the UFO says the same of itself. */
#include "formats/opentype/hints.h"
#include "formats/opentype/tables.h"
#include "formats/ufo/plist.h"
#include "formats/ufo/ufo.h"

static const struct {
    const char *key;
    int id, otherwise;
} NAMES[] = {{"familyName", NAME_TYPOGRAPHIC_FAMILY, NAME_FAMILY},
             {"styleName", NAME_TYPOGRAPHIC_STYLE, NAME_STYLE},
             {"styleMapFamilyName", NAME_FAMILY},
             {"copyright", NAME_COPYRIGHT},
             {"trademark", NAME_TRADEMARK},
             {"openTypeNameManufacturer", NAME_MANUFACTURER},
             {"openTypeNameDesigner", NAME_DESIGNER},
             {"openTypeNameDescription", NAME_DESCRIPTION},
             {"openTypeNameLicense", NAME_LICENCE},
             {"openTypeNameLicenseURL", NAME_LICENCE_URL},
             {"openTypeNameUniqueID", NAME_UNIQUE},
             {"openTypeNameVersion", NAME_VERSION},
             {"postscriptFontName", NAME_POSTSCRIPT}};

static const struct {
    const char *key, *table;
    int offset;
} FIELDS[] = {{"openTypeHheaAscender", "hhea", HHEA_ASCENT},
              {"openTypeHheaDescender", "hhea", HHEA_DESCENT},
              {"openTypeHheaLineGap", "hhea", HHEA_LINE_GAP},
              {"openTypeOS2TypoAscender", "OS/2", OS2_TYPO_ASCENT},
              {"openTypeOS2TypoDescender", "OS/2", OS2_TYPO_ASCENT + 2},
              {"openTypeOS2TypoLineGap", "OS/2", OS2_TYPO_ASCENT + 4},
              {"openTypeOS2WinAscent", "OS/2", OS2_WIN_ASCENT},
              {"openTypeOS2WinDescent", "OS/2", OS2_WIN_DESCENT},
              {"openTypeOS2StrikeoutSize", "OS/2", OS2_STRIKEOUT},
              {"openTypeOS2StrikeoutPosition", "OS/2", OS2_STRIKEOUT + 2},
              {"postscriptUnderlinePosition", "post", POST_UNDERLINE},
              {"postscriptUnderlineThickness", "post", POST_UNDERLINE_THICKNESS}};

static void put_names(buffer *plist, const sfnt *tables) {
    static const char *const STYLES[] = {"regular", "bold", "italic", "bold italic"};
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        buffer text = {0};
        read_name(sfnt_find(tables, "name"), NAMES[i].id, &text);
        if (!text.size && NAMES[i].otherwise)
            read_name(sfnt_find(tables, "name"), NAMES[i].otherwise, &text);
        if (text.size)
            plist_string(plist, 1, NAMES[i].key, buffer_text(&text));
        plist->failed |= text.failed;
        buffer_release(&text);
    }
    byte_span head = sfnt_find(tables, "head");
    long version = lroundf(fabsf(get_fixed(head, HEAD_REVISION)) * 1000), major = version / 1000;
    plist_string(plist, 1, "styleMapStyleName", STYLES[get16(head, HEAD_STYLE) & 3]);
    plist_number(plist, 1, "versionMajor", (double)major);
    plist_number(plist, 1, "versionMinor", (double)(version % 1000));
}

static void put_name_record(buffer *plist, int id, const char *text) {
    plist_open(plist, 2, NULL, "dict");
    plist_number(plist, 3, "nameID", id);
    plist_number(plist, 3, "platformID", WINDOWS_PLATFORM);
    plist_number(plist, 3, "encodingID", WINDOWS_BMP);
    plist_number(plist, 3, "languageID", US_ENGLISH);
    plist_string(plist, 3, "string", text);
    plist_close(plist, 2, "dict");
}

/* Compilers copy two names into CFF, which holds only ASCII. For any other family those two come
 * from the PostScript name, and records put the real ones back into the name table. */
static void put_ascii_names(buffer *plist, const char *family, byte_span table) {
    const char *c = family;
    while (*c && (uint8_t)*c < 0x80)
        c++;
    if (!*c)
        return;
    buffer ascii = {0}, full = {0};
    read_name(table, NAME_POSTSCRIPT, &ascii);
    read_name(table, NAME_FULL, &full);
    plist_string(plist, 1, "postscriptFullName", buffer_text(&ascii));
    if (ascii.size)
        ascii.data[strcspn(buffer_text(&ascii), "-")] = '\0';
    plist_string(plist, 1, "openTypeNamePreferredFamilyName", buffer_text(&ascii));
    plist_open(plist, 1, "openTypeNameRecords", "array");
    put_name_record(plist, NAME_FULL, buffer_text(&full));
    put_name_record(plist, NAME_TYPOGRAPHIC_FAMILY, family);
    plist_close(plist, 1, "array");
    plist->failed |= ascii.failed || full.failed;
    buffer_release(&ascii);
    buffer_release(&full);
}

static void put_set_bits(buffer *plist, const char *key, int bits) {
    int set[16], count = 0;
    for (int bit = 0; bit < COUNT_OF(set); bit++)
        if (bits >> bit & 1)
            set[count++] = bit;
    plist_integers(plist, 1, key, set, count);
}

static void put_os2(buffer *plist, const typeface *font, byte_span os2) {
    enum { PANOSE_SIZE = 10, EMBEDDING_BITS = 0x30E };
    plist_number(plist, 1, "openTypeOS2WeightClass", font->identity.weight);
    plist_number(plist, 1, "openTypeOS2WidthClass", font->identity.width_class);
    put_set_bits(plist, "openTypeOS2Type", get16(os2, OS2_EMBEDDING) & EMBEDDING_BITS);
    put_set_bits(plist, "openTypeOS2Selection", get16(os2, OS2_SELECTION) & USE_TYPO_METRICS);
    int panose[PANOSE_SIZE];
    for (size_t i = 0; i < PANOSE_SIZE; i++)
        panose[i] = get16(os2, OS2_PANOSE + i) >> 8;
    plist_integers(plist, 1, "openTypeOS2Panose", panose, PANOSE_SIZE);
    char vendor[TAG_SIZE + 1];
    get_tag(vendor, os2, OS2_VENDOR);
    if (*vendor)
        plist_string(plist, 1, "openTypeOS2VendorID", vendor);
}

static void put_hints(buffer *plist, const typeface *font) {
    font_hints hints = typeface_hints(font);
    const struct {
        const char *key;
        const hint_values *list;
    } lists[] = {{"postscriptBlueValues", &hints.zones},
                 {"postscriptOtherBlues", &hints.lower_zones},
                 {"postscriptStemSnapH", &hints.widths[LEVEL_STEMS]},
                 {"postscriptStemSnapV", &hints.widths[UPRIGHT_STEMS]}};
    for (int i = 0; i < COUNT_OF(lists); i++)
        plist_integers(plist, 1, lists[i].key, lists[i].list->values, lists[i].list->count);
    plist_number(plist, 1, "postscriptBlueScale", hints.zone_scale / 1e6);
    plist_open(plist, 1, "openTypeGaspRangeRecords", "array");
    plist_open(plist, 2, NULL, "dict");
    plist_number(plist, 3, "rangeMaxPPEM", UINT16_MAX);
    plist_integers(plist, 3, "rangeGaspBehavior", (const int[]){0, 1, 2, 3}, 4);
    plist_close(plist, 2, "dict");
    plist_close(plist, 1, "array");
}

void write_fontinfo(buffer *plist, const typeface *font, const sfnt *tables) {
    plist_start(plist, "dict");
    put_names(plist, tables);
    put_ascii_names(plist, font->identity.family, sfnt_find(tables, "name"));
    plist_number(plist, 1, "unitsPerEm", font->units_per_em);
    plist_number(plist, 1, "ascender", font->ascender);
    plist_number(plist, 1, "descender", font->descender);
    plist_number(plist, 1, "capHeight", font->cap_height);
    plist_number(plist, 1, "xHeight", font->x_height);
    plist_number(plist, 1, "italicAngle",
                 round(get_fixed(sfnt_find(tables, "post"), POST_ANGLE) * 100.) / 100);
    plist_boolean(plist, 1, "postscriptIsFixedPitch", font->identity.monospaced);
    for (int i = 0; i < COUNT_OF(FIELDS); i++) {
        byte_span field = span_part(sfnt_find(tables, FIELDS[i].table), FIELDS[i].offset, 2);
        if (field.size)
            plist_number(plist, 1, FIELDS[i].key, get_signed16(field, 0));
    }
    put_os2(plist, font, sfnt_find(tables, "OS/2"));
    put_hints(plist, font);
    plist_end(plist, "dict");
}

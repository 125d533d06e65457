/* Font files: what is written is what HarfBuzz, FreeType and our own reader find. */
#include "support.h"

#include "font/quadratic_typeface.h"
#include "formats/opentype/hints.h"
#include "formats/opentype/tables.h"
#include "formats/pictures/typesetter.h"

#include <stdio.h>

#include FT_OUTLINE_H

#define VARIABLE_FONT "/usr/share/fonts/truetype/inter-vf/Inter.var.ttf"

static fontogen_error error;

enum { NOTDEF, SPACE, H, O, I, DOTLESS_I, TURKISH_I, ACUTE, CEDILLA, O_ACUTE, H_H, SMILE };
enum { STEM = 80, BAR = 60, HEIGHT = 700, OVERSHOOT = 12, KERN = -45 };

static void add_polygon(font_glyph *to, const point *corners, int count) {
    for (int i = 0; i < count; i++)
        APPEND_ITEM(path_point, &to->points, corners[i], ON_CURVE, i + 1 == count);
}

static font_glyph *add_block(typeface *font, const char *name, char32_t character, int advance,
                             box ink) {
    font_glyph *added = typeface_add_glyph(font, name, character);
    added->advance = advance;
    add_polygon(added,
                (point[]){ink.low, {ink.low.x, ink.high.y}, ink.high, {ink.high.x, ink.low.y}}, 4);
    return added;
}

/* A negative width turns it anticlockwise. */
static void add_oval(font_glyph *to, point centre, point radii) {
    static const point RING[] = {{-1, 0},    {-1, 0.5f}, {-0.5f, 1},  {0, 1},
                                 {0.5f, 1},  {1, 0.5f},  {1, 0},      {1, -0.5f},
                                 {0.5f, -1}, {0, -1},    {-0.5f, -1}, {-1, -0.5f}};
    for (int i = 0; i < COUNT_OF(RING); i++)
        APPEND_ITEM(path_point, &to->points,
                    {centre.x + RING[i].x * radii.x, centre.y + RING[i].y * radii.y},
                    i % 3 ? CUBIC_CONTROL : ON_CURVE, i + 1 == COUNT_OF(RING));
}

static void add_letters(typeface *font) {
    static const point H_CORNERS[] = {{60, 0},    {60, 700},  {140, 700}, {140, 380},
                                      {460, 380}, {460, 700}, {540, 700}, {540, 0},
                                      {460, 0},   {460, 320}, {140, 320}, {140, 0}};
    add_block(font, ".notdef", 0, 500, (box){{60, 0}, {440, HEIGHT}});
    typeface_add_glyph(font, "space", ' ')->advance = 240;
    font_glyph *letter = typeface_add_glyph(font, "H", 'H');
    letter->advance = 600;
    letter->groups[AS_FIRST] = 0;
    add_polygon(letter, H_CORNERS, COUNT_OF(H_CORNERS));
    letter = typeface_add_glyph(font, "O", 'O');
    letter->advance = 700;
    letter->groups[AS_SECOND] = 0;
    letter->anchors[ANCHOR_BOTTOM] = (anchor){true, {350, 0}};
    add_oval(letter, (point){350, 350}, (point){300, 350 + OVERSHOOT});
    add_oval(letter, (point){350, 350}, (point){STEM - 300, 350 + OVERSHOOT - BAR});
    add_block(font, "i", 'i', 200, (box){{60, 0}, {140, HEIGHT}});
    add_block(font, "dotlessi", U'ı', 200, (box){{60, 0}, {140, 500}})->anchors[ANCHOR_TOP] =
        (anchor){true, {100, 500}};
    add_block(font, "i.loclTRK", 0, 220, (box){{60, 0}, {160, HEIGHT}});
}

static void add_marks(typeface *font) {
    font_glyph *mark = add_block(font, "acutecomb", 0x301, 0, (box){{-40, 560}, {40, 660}});
    mark->is_mark = true;
    mark->mark_anchors[ANCHOR_TOP] = (anchor){true, {0, 500}};
    mark->anchors[ANCHOR_TOP] = (anchor){true, {0, 660}};
    mark = add_block(font, "uni0327", 0x327, 0, (box){{-40, -200}, {40, -40}});
    mark->is_mark = true;
    mark->mark_anchors[ANCHOR_BOTTOM] = (anchor){true, {0, 0}};
    font_glyph *composite = typeface_add_glyph(font, "Oacute", U'Ó');
    composite->advance = 700;
    composite->groups[AS_SECOND] = 0;
    composite->component_count = 2;
    composite->components[0] = (component){O};
    composite->components[1] = (component){ACUTE, {350, 400}};
}

/* One of everything that a typeface can hold. */
static typeface sample_typeface(void) {
    typeface font = {.identity = {"Sample \"<é>\" 字", "OFL-1.1", 700, 5},
                     .units_per_em = 1000,
                     .cap_height = HEIGHT,
                     .x_height = 500,
                     .ascender = 740,
                     .descender = -200,
                     .overshoot = OVERSHOOT,
                     .stem = STEM,
                     .hairline = BAR,
                     .group_counts = {1, 1}};
    add_letters(&font);
    add_marks(&font);
    add_block(&font, "H_H", 0, 1100, (box){{60, 0}, {1040, HEIGHT}});
    add_block(&font, "u1F600", 0x1F600, 900, (box){{60, 0}, {840, HEIGHT}});
    APPEND_ITEM(character_mapping, &font.aliases, 0xA0, SPACE);
    APPEND_ITEM(kerning_pair, &font.kerning, {0, 0}, KERN);
    APPEND_ITEM(substitution, &font.substitutions, "ccmp", "", 1, {I}, DOTLESS_I, true);
    APPEND_ITEM(substitution, &font.substitutions, "locl", "TRK ", 1, {I}, TURKISH_I);
    APPEND_ITEM(substitution, &font.substitutions, "liga", "", 2, {H, H}, H_H);
    buffer_print(&font.record, "{\"command\":\"--seed 7\"}");
    return font;
}

static fontogen_font *created(typeface made) {
    fontogen_font *font = font_create(&made, &error);
    assert_ok(font, &error);
    return font;
}

static fontogen_font *opened(const char *path) {
    fontogen_font *font = fontogen_font_open(path, &error);
    assert_ok(font, &error);
    return font;
}

static typeface typeface_in(const fontogen_font *font) {
    typeface read;
    assert_ok(font_typeface(font, &read, &error), &error);
    return read;
}

/* Saves the font, checks the file and opens it again. */
static fontogen_font *through(const fontogen_font *font, const char *path) {
    assert_ok(fontogen_font_save(font, path, &error), &error);
    shell("ots-sanitize %s >/dev/null", path);
    return opened(path);
}

static void assert_shaped(const fontogen_font *font, const char *language, const char *text,
                          const char *expected) {
    typesetter setter;
    buffer glyphs = {0}, found = {0};
    assert_ok(typesetter_open(&setter, font, &error), &error);
    setter.language = hb_language_from_string(language, -1);
    typeset(&setter, text, strlen(text), (point){0, 0}, &glyphs);
    FOR_EACH (const placed_glyph, g, &glyphs)
        buffer_print(&found, "%d@%g,%g ", g->glyph, g->at.x, g->at.y);
    assert_string_equal(buffer_text(&found), expected);
    buffer_release(&glyphs);
    buffer_release(&found);
    typesetter_close(&setter);
}

static void assert_sample_features(const fontogen_font *font) {
    assert_shaped(font, "en", "HOHÓ", "2@0,0 3@555,0 2@1255,0 9@1810,0 ");
    assert_shaped(font, "en", "HH\u00A0\U0001F600", "10@0,0 1@1100,0 11@1340,0 ");
    assert_shaped(font, "en", "i\u0301\u0301", "5@0,0 7@100,0 7@100,160 ");
    assert_shaped(font, "en", "O\u0327i", "3@0,0 8@350,0 4@700,0 ");
    assert_shaped(font, "tr", "iHH", "6@0,0 10@220,0 ");
}

static void assert_same_outlines(const typeface *a, const typeface *b, int count) {
    for (int g = 0; g < count; g++) {
        buffer steps[2] = {0};
        typeface_trace(a, g, &steps[0]);
        typeface_trace(b, g, &steps[1]);
        assert_int_equal(steps[0].size, steps[1].size);
        assert_memory_equal(buffer_text(&steps[0]), buffer_text(&steps[1]), steps[0].size);
        assert_int_equal(typeface_glyph(a, g)->advance, typeface_glyph(b, g)->advance);
        assert_string_equal(typeface_glyph(a, g)->name, typeface_glyph(b, g)->name);
        buffer_release(&steps[0]);
        buffer_release(&steps[1]);
    }
}

static void every_container_shapes_and_reads_back_alike(void **state) {
    (void)state;
    fontogen_font *font = created(sample_typeface());
    typeface quadratic;
    typefaces_to_quadratic(&font->design, 1, &quadratic);
    for (const char *const *path = (const char *const[]){"a.ttf", "a.otf", "a.woff2", NULL}; *path;
         path++) {
        fontogen_font *saved = through(font, *path);
        assert_string_equal(fontogen_font_name(saved), "Sample \"<é>\" 字 Bold");
        assert_sample_features(saved);
        typeface read = typeface_in(saved);
        assert_same_outlines(&read, has_suffix(*path, ".otf") ? &font->design : &quadratic,
                             SMILE + 1);
        assert_string_equal(buffer_text(&read.record), "{\"command\":\"--seed 7\"}");
        assert_int_equal(typeface_line(&read).ascent, 1060);
        fontogen_font *again = created(read);
        assert_sample_features(again);
        fontogen_font_destroy(again);
        fontogen_font_destroy(saved);
    }
    typeface_release(&quadratic);
    fontogen_font_destroy(font);
}

static void masters_stay_compatible_as_quadratics(void **state) {
    (void)state;
    typeface masters[] = {sample_typeface(), sample_typeface()}, together[2], alone;
    FOR_EACH (path_point, p, &typeface_glyph(&masters[0], O)->points)
        p->at = times(p->at, 0.02f);
    typefaces_to_quadratic(masters, 2, together);
    typefaces_to_quadratic(masters, 1, &alone);
    int count = glyph_point_count(typeface_glyph(&together[0], O));
    assert_int_equal(count, glyph_point_count(typeface_glyph(&together[1], O)));
    assert_true(glyph_point_count(typeface_glyph(&alone, O)) < count);
    for (int m = 0; m < 2; m++) {
        typeface_release(&masters[m]);
        typeface_release(&together[m]);
    }
    typeface_release(&alone);
}

static void assert_stems(const typeface *font, int index, stem_axis axis, const char *expected) {
    font_hints hints = typeface_hints(font);
    buffer steps = {0}, found = {0};
    stem_hint stems[MOST_STEMS];
    typeface_trace(font, index, &steps);
    for (int i = 0, count = find_stems(&hints, &steps, axis, stems); i < count; i++)
        buffer_print(&found, "%d:%d ", stems[i].from, stems[i].to);
    assert_string_equal(buffer_text(&found), expected);
    buffer_release(&steps);
    buffer_release(&found);
}

static void hints_hold_stems_and_alignment_lines(void **state) {
    (void)state;
    typeface font = sample_typeface();
    assert_stems(&font, H, LEVEL_STEMS, "21:0 320:380 700:680 ");
    assert_stems(&font, H, UPRIGHT_STEMS, "60:140 460:540 ");
    assert_stems(&font, O, LEVEL_STEMS, "-12:48 652:712 ");
    assert_stems(&font, O, UPRIGHT_STEMS, "50:130 570:650 ");
    font_hints hints = typeface_hints(&font);
    assert_memory_equal(hints.zones.values, ((int[]){-12, 0, 500, 512, 700, 712, 740, 752}),
                        8 * sizeof(int));
    assert_int_equal(hints.widths[UPRIGHT_STEMS].values[0], STEM);
    /* At 13 pixels an em, both letters reach from the baseline to one whole pixel. */
    fontogen_font *made = created(font), *saved = through(made, "a.otf");
    font_reader reader;
    assert_ok(font_open_reader(saved, &reader, &error), &error);
    FT_Set_Pixel_Sizes(reader.font, 0, 13);
    FT_BBox bounds[2];
    for (int i = 0; i < 2; i++) {
        assert_int_equal(FT_Load_Char(reader.font, "HO"[i], FT_LOAD_NO_AUTOHINT), 0);
        FT_Outline_Get_CBox(&reader.font->glyph->outline, &bounds[i]);
        assert_int_equal(bounds[i].yMin, 0);
        assert_int_equal(bounds[i].yMax % 64, 0);
    }
    assert_int_equal(bounds[0].yMax, bounds[1].yMax);
    font_reader_close(&reader);
    fontogen_font_destroy(saved);
    fontogen_font_destroy(made);
}

static int kerning_of(const typeface *font, char32_t first, char32_t second) {
    int groups[] = {typeface_glyph(font, typeface_find(font, first))->groups[AS_FIRST],
                    typeface_glyph(font, typeface_find(font, second))->groups[AS_SECOND]};
    FOR_EACH (const kerning_pair, pair, &font->kerning)
        if (memcmp(pair->groups, groups, sizeof groups) == 0)
            return pair->amount;
    return 0;
}

static float width_of(const typesetter *setter, const char *text, size_t size) {
    buffer glyphs = {0};
    float width = typeset(setter, text, size, (point){0, 0}, &glyphs);
    buffer_release(&glyphs);
    return width;
}

static void kerning_is_read_as_harfbuzz_applies_it(void **state) {
    (void)state;
    static const char LETTERS[] = "AFLPTVWYacekorvy.,7";
    for (const char *const *path =
             (const char *const[]){SERIF_FONT, POSTSCRIPT_FONT, VARIABLE_FONT, NULL};
         *path; path++) {
        fontogen_font *font = opened(*path);
        typeface read = typeface_in(font);
        typesetter setter;
        assert_ok(typesetter_open(&setter, font, &error), &error);
        int kerned = 0;
        for (const char *a = LETTERS; *a >= 'A'; a++)
            for (const char *b = LETTERS; *b; b++) {
                float shaped = width_of(&setter, (char[]){*a, *b}, 2) - width_of(&setter, a, 1) -
                               width_of(&setter, b, 1);
                assert_int_equal(kerning_of(&read, *a, *b), nearest_int(shaped));
                kerned += shaped != 0;
            }
        assert_true(kerned > 40);
        typesetter_close(&setter);
        typeface_release(&read);
        fontogen_font_destroy(font);
    }
}

static void kerning_outgrows_sixteen_bit_offsets(void **state) {
    (void)state;
    enum { COUNT = 400, FIRST = 0x100 };
    typeface made = sample_typeface();
    made.group_counts[AS_FIRST] = made.group_counts[AS_SECOND] = COUNT + 1;
    for (int i = 1; i <= COUNT; i++) {
        char name[GLYPH_NAME_SIZE];
        snprintf(name, sizeof name, "extra%d", i);
        font_glyph *added = typeface_add_glyph(&made, name, i == U'ı' - FIRST ? 0 : FIRST + i);
        added->advance = 1000;
        added->groups[AS_FIRST] = added->groups[AS_SECOND] = i;
        for (int k = 1; k <= COUNT; k++)
            APPEND_ITEM(kerning_pair, &made.kerning, {i, k}, -i - k);
    }
    fontogen_font *font = created(made), *saved = through(font, "a.ttf");
    assert_true(sfnt_find(&saved->tables, "GPOS").size > sizeof(int16_t) * COUNT * COUNT);
    assert_sample_features(saved);
    assert_shaped(saved, "en", "\u0290\u0101\u0102", "411@0,0 12@599,0 13@1596,0 ");
    typeface read = typeface_in(saved);
    assert_int_equal(ITEM_COUNT(kerning_pair, &read.kerning), COUNT * COUNT + 1);
    typeface_release(&read);
    fontogen_font_destroy(saved);
    fontogen_font_destroy(font);
}

static void assert_same_table(const fontogen_font *a, const fontogen_font *b, const char *tag) {
    byte_span first = sfnt_find(&a->tables, tag), second = sfnt_find(&b->tables, tag);
    assert_int_equal(first.size, second.size);
    assert_memory_equal(first.data, second.data, first.size);
}

static void appending_a_glyph_keeps_the_rest(void **state) {
    (void)state;
    shell("cp " MONO_FONT " mono.ttf && woff2_compress mono.ttf >/dev/null 2>&1");
    for (const char *const *path =
             (const char *const[]){"mono.woff2", POSTSCRIPT_FONT, VARIABLE_FONT, NULL};
         *path; path++) {
        fontogen_font *font = opened(*path);
        typeface before = typeface_in(font), whole = typeface_in(font);
        int kept = typeface_glyph_count(&whole);
        add_block(&whole, "added", U'字', 800, (box){{100, 0}, {700, 600}});
        sfnt tables;
        sfnt_copy(&tables, &font->tables);
        append_glyphs(&tables, &whole, kept);
        fontogen_font *longer = font_create_from(&whole, &tables, &error);
        fontogen_font *saved = through(longer, has_suffix(*path, ".otf") ? "a.otf" : "a.ttf");
        typeface after = typeface_in(saved);
        assert_same_outlines(&before, &after, kept);
        assert_int_equal(typeface_find(&after, U'字'), kept);
        for (const char *tag = "GSUBGPOSnamefpgmfvar"; *tag; tag += TAG_SIZE)
            assert_same_table(font, saved, tag);
        typeface_release(&before);
        typeface_release(&after);
        fontogen_font_destroy(saved);
        fontogen_font_destroy(longer);
        fontogen_font_destroy(font);
    }
}

static bool is_on_disk(const fontogen_file *file, void *user) {
    buffer saved = read_bytes(file->name);
    assert_int_equal(saved.size, file->size);
    assert_memory_equal(saved.data, file->data, file->size);
    buffer_release(&saved);
    return --*(int *)user > 0;
}

static void an_export_is_what_saving_writes(void **state) {
    (void)state;
    enum { FILE_COUNT = 1 + 2 + 8 + SMILE + 1 };
    fontogen_font *font = created(sample_typeface());
    int allowed = FILE_COUNT + 1;
    fontogen_sink sink = {is_on_disk, &allowed};
    for (const char *const *path = (const char *const[]){"a.otf", "a.fnt", "a.ufo", NULL}; *path;
         path++)
        assert_ok(fontogen_font_save(font, *path, &error) &&
                      fontogen_font_export(font, *path, NULL, &sink, &error),
                  &error);
    assert_int_equal(allowed, 1);
    assert_false(fontogen_font_export(font, "a.ufo", NULL, &sink, &error));
    assert_int_equal(error.status, FONTOGEN_CANCELLED);
    assert_int_equal(allowed, 0);
    fontogen_font_destroy(font);
}

static bool is_not_empty(const fontogen_file *file, void *user) {
    (void)user;
    return file->size > 0;
}

/* Under the sanitizers, this also shows that nothing is read or written out of bounds. */
static void a_damaged_font_is_saved_or_refused(void **state) {
    (void)state;
    enum { TRIALS = 150, FLIPS = 6 };
    static const char *const PATHS[] = {"b.otf", "b.svg", "b.fnt", "b.html", "b.ufo"};
    fontogen_font *font = created(sample_typeface());
    random_stream random = {1};
    int saved = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        buffer bytes = {0};
        buffer_append(&bytes, font->data.data, font->data.size);
        for (int i = 0; i < FLIPS; i++)
            bytes.data[random_below(&random, (int)bytes.size)] =
                (uint8_t)random_below(&random, 256);
        error = (fontogen_error){0};
        fontogen_font *damaged =
            fontogen_font_read(&(fontogen_file){"damaged", bytes.data, bytes.size}, &error);
        bool ok = damaged && fontogen_font_export(damaged, PATHS[trial % COUNT_OF(PATHS)], NULL,
                                                  &(fontogen_sink){is_not_empty}, &error);
        assert_true(ok || error.status == FONTOGEN_BAD_FILE ||
                    error.status == FONTOGEN_BAD_ARGUMENT);
        saved += ok;
        fontogen_font_destroy(damaged);
        buffer_release(&bytes);
    }
    assert_in_range(saved, TRIALS / 4, TRIALS - 1);
    fontogen_font_destroy(font);
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(every_container_shapes_and_reads_back_alike),
                                       cmocka_unit_test(masters_stay_compatible_as_quadratics),
                                       scratch_test(hints_hold_stems_and_alignment_lines),
                                       cmocka_unit_test(kerning_is_read_as_harfbuzz_applies_it),
                                       scratch_test(kerning_outgrows_sixteen_bit_offsets),
                                       scratch_test(appending_a_glyph_keeps_the_rest),
                                       scratch_test(an_export_is_what_saving_writes),
                                       cmocka_unit_test(a_damaged_font_is_saved_or_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

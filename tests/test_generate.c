/* The built-in model's fonts, read back through FreeType and OTS. */
#include "support.h"

#include "font/proportions.h"
#include "font/typeface.h"
#include "formats/font_reader.h"
#include "model/model.h"

#include FT_TRUETYPE_TABLES_H
#include <png.h>

static fontogen_model *model;

static int open_model(void **state) {
    (void)state;
    return (model = fontogen_model_open(NULL, NULL)) ? 0 : -1;
}

static int close_model(void **state) {
    (void)state;
    fontogen_model_destroy(model);
    return 0;
}

static fontogen_options few_glyphs(const char *glyphs) {
    fontogen_options options = fontogen_default_options();
    options.glyphs = glyphs;
    options.candidates = 2;
    return options;
}

static void generate(const char *prompt, const fontogen_options *options, const char *path) {
    fontogen_error error;
    fontogen_font *font = fontogen_generate(model, prompt, options, &error);
    assert_ok(font && fontogen_font_save(font, path, &error), &error);
    fontogen_font_destroy(font);
    shell("ots-sanitize %s >/dev/null", path);
}

static bool refuse(double done, void *user) {
    *(double *)user = done;
    return false;
}

static font_reader open_font(const char *path) {
    font_reader reader;
    assert_true(font_reader_open(&reader, path, NULL));
    return reader;
}

static void assert_name(const font_reader *reader, int id, const char *expected) {
    buffer name = {0};
    font_reader_name(reader, id, &name);
    assert_string_equal(buffer_text(&name), expected);
    buffer_release(&name);
}

static void check_vertical_metrics(FT_Face font) {
    const TT_OS2 *os2 = FT_Get_Sfnt_Table(font, FT_SFNT_OS2);
    const TT_HoriHeader *hhea = FT_Get_Sfnt_Table(font, FT_SFNT_HHEA);
    assert_int_equal(hhea->Ascender, os2->sTypoAscender);
    assert_int_equal(hhea->Descender, os2->sTypoDescender);
    assert_int_equal(hhea->Line_Gap | os2->sTypoLineGap, 0);
    assert_true(os2->fsSelection & 128);
    for (int g = 0; g < font->num_glyphs; g++) {
        assert_int_equal(FT_Load_Glyph(font, g, FT_LOAD_NO_SCALE), 0);
        const FT_Glyph_Metrics *metrics = &font->glyph->metrics;
        assert_true(metrics->horiBearingY <= os2->usWinAscent &&
                    metrics->height - metrics->horiBearingY <= os2->usWinDescent);
        assert_true(metrics->width > 0 || (g > 0 && metrics->horiAdvance > 0));
    }
}

static void a_default_font_is_whole_and_aligned(void **state) {
    (void)state;
    generate("bold, sans", NULL, "font.ttf");
    font_reader reader = open_font("font.ttf");
    assert_true(reader.font->num_glyphs >= KERNEL_COUNT + 3);
    assert_true(FT_Get_Char_Index(reader.font, ' ') && FT_Get_Char_Index(reader.font, 0xA0));
    check_vertical_metrics(reader.font);
    assert_name(&reader, 2, "Bold");
    assert_name(&reader, 14, "https://openfontlicense.org");
    face *drawn = read_face("font.ttf");
    for (int g = 0; g < KERNEL_COUNT; g++)
        assert_true(is_drawn(&drawn->glyphs[g]));
    for (const char *c = "BDEFHILPRT"; *c; c++) {
        box bounds = outline_node_bounds(&face_glyph(drawn, *c)->shape);
        assert_near(bounds.low.y, 0, 0.5);
        assert_near(bounds.high.y, CAP_HEIGHT, 0.5);
    }
    free(drawn);
    font_reader_close(&reader);
}

static void the_prompt_sets_the_measures(void **state) {
    (void)state;
    const struct {
        const char *prompt;
        measure which;
        float low, high;
    } cases[] = {{"thin sans", MEASURE_STEM, 2, 18},        {"Black", MEASURE_STEM, 62, 200},
                 {"italic, serif", MEASURE_SLANT, 0.1f, 1}, {"slab serif", MEASURE_SERIF, 15, 200},
                 {"no serifs", MEASURE_SERIF, 0, 5},        {"narrow", MEASURE_O_WIDTH, 0, 170},
                 {"monospace", MEASURE_MONOSPACED, 1, 1}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        fontogen_options options = few_glyphs("HILMO");
        generate(cases[i].prompt, &options, "font.ttf");
        face *drawn = read_face("font.ttf");
        float measures[MEASURE_COUNT];
        face_measure(drawn, measures);
        check_near(measures[cases[i].which], (cases[i].low + cases[i].high) / 2,
                   (cases[i].high - cases[i].low) / 2, cases[i].prompt, __FILE__, __LINE__);
        free(drawn);
    }
}

/* Generates font.ttf, and returns its face for the caller to free. */
static face *controlled(const char *prompt, fontogen_controls controls,
                        float measures[MEASURE_COUNT]) {
    fontogen_options options = few_glyphs("HIMORanxz");
    options.controls = &controls;
    generate(prompt, &options, "font.ttf");
    face *drawn = read_face("font.ttf");
    face_measure(drawn, measures);
    return drawn;
}

static void controls_override_the_prompt(void **state) {
    (void)state;
    float measures[MEASURE_COUNT];
    free(controlled("thin wide sans", (fontogen_controls){700, 75, 10, 0.5, 0.6, NAN}, measures));
    proportions found = proportions_of(measures);
    assert_near(found.stem, 54, 1.5);
    assert_near(found.width / normal_width(54), 0.75, 0.02);
    assert_near(found.contrast, 0.5, 0.05);
    assert_near(found.x_height / CAP_HEIGHT, 0.6, 0.015);
    assert_near(measures[MEASURE_SLANT], tanf(10 * DEGREE), 0.01);
    font_reader reader = open_font("font.ttf");
    const TT_OS2 *os2 = FT_Get_Sfnt_Table(reader.font, FT_SFNT_OS2);
    const TT_Postscript *post = FT_Get_Sfnt_Table(reader.font, FT_SFNT_POST);
    assert_int_equal(os2->usWeightClass, 700);
    assert_int_equal(os2->usWidthClass, 3);
    assert_near(post->italicAngle / 65536.0, -10, 0.05);
    assert_name(&reader, 2, "Bold Italic");
    font_reader_close(&reader);
    free(controlled("black italic serif", (fontogen_controls){200, NAN, 0, NAN, NAN, NAN, true},
                    measures));
    assert_near(measures[MEASURE_STEM], 14, 1.5);
    assert_near(measures[MEASURE_SLANT], 0, 0);
    assert_near(measures[MEASURE_MONOSPACED], 1, 0);
}

static void a_changed_control_keeps_the_design(void **state) {
    (void)state;
    float before[MEASURE_COUNT], after[MEASURE_COUNT];
    fontogen_controls controls = fontogen_no_controls();
    controls.weight = 400;
    face *regular = controlled("regular serif", controls, before);
    controls.spacing = 90;
    free(controlled("regular serif", controls, after));
    assert_near(FONT_SCALE * (after[MEASURE_SPACING] - before[MEASURE_SPACING]), 90, 4);
    controls.weight = 420;
    face *darker = controlled("regular serif", controls, after);
    for (const char *c = "MRaz"; *c; c++) {
        float pictures[2][THUMBNAIL_SIZE];
        glyph_thumbnail(face_glyph(regular, *c), pictures[0]);
        glyph_thumbnail(face_glyph(darker, *c), pictures[1]);
        assert_near(dot_product(pictures[0], pictures[1], THUMBNAIL_SIZE), 1, 0.02);
    }
    free(regular);
    free(darker);
}

static void a_cache_changes_no_font(void **state) {
    (void)state;
    fontogen_controls controls = fontogen_no_controls();
    fontogen_options options = few_glyphs("Hag");
    options.controls = &controls;
    controls.weight = 600;
    generate("regular sans", &options, "plain.ttf");
    options.cache = fontogen_cache_create();
    controls.weight = 500;
    generate("regular sans", &options, "other.ttf");
    double done = -1;
    controls.weight = 600;
    options.progress = refuse; /* which only drawing calls */
    options.user = &done;
    generate("regular sans", &options, "cached.ttf");
    assert_true(same_contents("plain.ttf", "cached.ttf"));
    options.seed++;
    assert_null(fontogen_generate(model, "regular sans", &options, NULL));
    fontogen_cache_destroy(options.cache);
}

static void a_font_lends_its_style_and_two_blend(void **state) {
    (void)state;
    fontogen_font *serif = fontogen_font_open(SERIF_FONT, NULL),
                  *bold = fontogen_font_open(BOLD_FONT, NULL);
    const fontogen_font *pairs[3][2] = {{serif}, {bold}, {serif, bold}};
    float measures[3][MEASURE_COUNT];
    for (int i = 0; i < 3; i++) {
        fontogen_options options = few_glyphs("HOxz");
        memcpy(options.like, pairs[i], sizeof options.like);
        generate("", &options, "font.ttf");
        face *drawn = read_face("font.ttf");
        face_measure(drawn, measures[i]);
        free(drawn);
    }
    assert_near(measures[0][MEASURE_STEM], 33, 4); /* the two fonts' own */
    assert_near(measures[1][MEASURE_STEM], 62, 6);
    assert_near(measures[2][MEASURE_STEM], 45, 6);
    assert_true(measures[0][MEASURE_SERIF] > 30 && measures[1][MEASURE_SERIF] < 5);
    fontogen_font_destroy(serif);
    fontogen_font_destroy(bold);
}

static bool compare_with_folder(const fontogen_file *file, void *count) {
    char path[PATH_SIZE];
    assert_true(path_format(path, NULL, "family/%s", file->name));
    buffer saved = read_bytes(path);
    assert_int_equal(saved.size, file->size);
    assert_memory_equal(saved.data, file->data, file->size);
    buffer_release(&saved);
    ++*(int *)count;
    return true;
}

static void a_family_in_memory_is_the_one_on_disk(void **state) {
    (void)state;
    fontogen_options options = few_glyphs("Ha");
    fontogen_error error;
    fontogen_family *family = fontogen_generate_family(model, "sans", &options, NULL, &error);
    int count = 0;
    assert_ok(family &&
                  fontogen_family_save(family, "family", &(fontogen_family_files){"otf"}, &error) &&
                  fontogen_family_export(family, "otf", NULL,
                                         &(fontogen_sink){compare_with_folder, &count}, &error),
              &error);
    assert_int_equal(count, fontogen_family_count(family) + 2);
    fontogen_family_destroy(family);
}

static void a_seed_fixes_the_file_at_any_thread_count(void **state) {
    (void)state;
    fontogen_options options =
        few_glyphs("The quick brown fox; jumps (over) 1234567890 LAZY DOGS!");
    const int thread_counts[] = {1, 2, 5};
    for (int i = 0; i < COUNT_OF(thread_counts); i++) {
        options.threads = thread_counts[i];
        generate("", &options, i ? "again.ttf" : "first.ttf");
        assert_true(!i || same_contents("first.ttf", "again.ttf"));
    }
    options.seed++;
    generate("", &options, "other.ttf");
    assert_false(same_contents("first.ttf", "other.ttf"));
}

static void a_subset_has_just_its_glyphs_and_they_do_not_change(void **state) {
    (void)state;
    fontogen_options small = few_glyphs("g; g”"), large = few_glyphs("Hgxyz;”");
    generate("serif", &small, "small.ttf");
    generate("serif", &large, "large.ttf");
    font_reader readers[] = {open_font("small.ttf"), open_font("large.ttf")};
    assert_int_equal(readers[0].font->num_glyphs, 3 + 3);
    for (int i = 0; i < 2; i++)
        assert_int_equal(FT_Load_Char(readers[i].font, 'g', FT_LOAD_NO_SCALE), 0);
    const FT_Outline *a = &readers[0].font->glyph->outline, *b = &readers[1].font->glyph->outline;
    assert_int_equal(a->n_points, b->n_points);
    assert_memory_equal(a->points, b->points, a->n_points * sizeof *a->points);
    font_reader_close(&readers[0]);
    font_reader_close(&readers[1]);
}

static void names_stay_text_and_styles_link(void **state) {
    (void)state;
    fontogen_options options = few_glyphs("H");
    options.name = "Żółw <%s> \"字\" 🐢";
    generate("light italic", &options, "font.ttf");
    font_reader reader = open_font("font.ttf");
    assert_name(&reader, 1, "Żółw <%s> \"字\" 🐢 Light");
    assert_name(&reader, 2, "Italic");
    assert_name(&reader, 16, options.name);
    assert_name(&reader, 17, "Light Italic");
    const char *postscript = FT_Get_Postscript_Name(reader.font);
    assert_int_equal(strspn(postscript, "ABCDEFILZabcdefghijklmnopqrstuvwxyz0123456789-"),
                     strlen(postscript));
    const TT_OS2 *os2 = FT_Get_Sfnt_Table(reader.font, FT_SFNT_OS2);
    assert_int_equal(os2->usWeightClass, 300);
    assert_int_equal(os2->fsSelection & 0x61, 1);
    assert_int_equal(((TT_Header *)FT_Get_Sfnt_Table(reader.font, FT_SFNT_HEAD))->Mac_Style, 2);
    assert_true(((TT_Postscript *)FT_Get_Sfnt_Table(reader.font, FT_SFNT_POST))->italicAngle < 0);
    font_reader_close(&reader);
}

static void unknown_words_are_reported_and_a_specimen_has_ink(void **state) {
    (void)state;
    fontogen_options options = few_glyphs("AB");
    fontogen_font *font = fontogen_generate(model, "bold xqzzyk", &options, NULL);
    assert_string_equal(fontogen_font_ignored_words(font), "xqzzyk");
    assert_true(fontogen_font_save(font, "specimen.png", NULL));
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, "specimen.png"));
    uint8_t *pixels = malloc(PNG_IMAGE_SIZE(image));
    assert_true(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    int dark = 0;
    for (size_t i = 0; i < (size_t)image.width * image.height; i++)
        dark += pixels[i] < 128;
    assert_in_range(dark, 1000, 20000);
    free(pixels);
    fontogen_font_destroy(font);
}

static void a_callback_can_cancel(void **state) {
    (void)state;
    double done = -1;
    fontogen_options options = few_glyphs(NULL);
    options.progress = refuse;
    options.user = &done;
    fontogen_error error;
    assert_null(fontogen_generate(model, "sans", &options, &error));
    assert_int_equal(error.status, FONTOGEN_CANCELLED);
    assert_true(done > 0 && done < 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_default_font_is_whole_and_aligned),
        scratch_test(the_prompt_sets_the_measures),
        scratch_test(controls_override_the_prompt),
        scratch_test(a_changed_control_keeps_the_design),
        scratch_test(a_cache_changes_no_font),
        scratch_test(a_font_lends_its_style_and_two_blend),
        scratch_test(a_family_in_memory_is_the_one_on_disk),
        scratch_test(a_seed_fixes_the_file_at_any_thread_count),
        scratch_test(a_subset_has_just_its_glyphs_and_they_do_not_change),
        scratch_test(names_stay_text_and_styles_link),
        scratch_test(unknown_words_are_reported_and_a_specimen_has_ink),
        cmocka_unit_test(a_callback_can_cancel),
    };
    return cmocka_run_group_tests(tests, open_model, close_model);
}

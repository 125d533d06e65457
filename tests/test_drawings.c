/* Reading SVG drawings and pictures. */
#include "support.h"

#include "drawings/artwork.h"
#include "drawings/bitmap.h"
#include "drawings/xml.h"
#include "formats/font_object.h"
#include "outline/raster.h"

#include <png.h>
#include <turbojpeg.h>

#define SVG(body) "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>" body "</svg>"
#define FRAME "<path d='M10 10H90V90H10ZM30 30V70H70V30Z'/>"

static bool read_svg(const char *text, char32_t character, buffer *artworks,
                     fontogen_error *error) {
    buffer contents = {0};
    buffer_print(&contents, "%s", text);
    bool ok = svg_read(&contents, "test.svg", character, artworks, error);
    buffer_release(&contents);
    return ok;
}

static void check_ink(const char *text, float area, box bounds) {
    buffer artworks = {0};
    fontogen_error error;
    assert_ok(read_svg(text, 'O', &artworks, &error), &error);
    const buffer *path = &((artwork *)artworks.data)->path;
    box found = path_bounds(path);
    float off = distance((point){found.low.x, -found.high.y}, bounds.low) +
                distance((point){found.high.x, -found.low.y}, bounds.high);
    if (fabsf(path_area(path) - area) > 0.006f * area || off > 0.3f)
        print_error("%s\n", text);
    assert_near(path_area(path), area, 0.006f * area);
    assert_near(off, 0, 0.3f);
    artworks_release(&artworks);
}

static void test_a_frame_is_the_same_however_it_is_saved(void **state) {
    (void)state;
    static const char *const FRAMES[] = {
        SVG(FRAME),
        SVG("<path fill-rule='evenodd' d='m10,10 80,0 0,80-80,0zm20 20h4e1v40h-40z'/>"),
        SVG("<rect x='20' y='20' width='60' height='60' fill='none' stroke='#000' stroke-width='20'/>"),
        SVG("<polygon points='10,10 90,10 90,90 10,90'/><rect x='30' y='30' width='40' height='40' fill='#FFF'/>"),
        SVG("<rect width='100%' height='100%' fill='white'/>" FRAME),
        SVG("<rect width='100' height='100' fill='#1E1E1E'/><g fill='rgb(250, 250, 250)'>" FRAME
            "</g>"),
        SVG("<g fill='white'>" FRAME "</g>"),
        SVG("<g transform='translate(100) scale(-1,1)'><g transform='rotate(90 50 50)'>" FRAME
            "</g></g>"),
        SVG("<g style='display:none'><text>guide</text><circle r='99'/></g>" FRAME
            "<circle r='9' opacity='0'/>"),
        SVG("<style>/* } */ .a,.b{fill:none} .b{stroke:red;stroke-width:20px}</style>"
            "<path class='x b' fill='blue' d='M20 20H80V80H20Z'/>"),
        SVG("<defs><symbol id='s' viewBox='0 0 50 50'><path transform='matrix(.5 0 0 .5 0 0)' "
            "d='M10 10H90V90H10ZM30 30V70H70V30Z'/></symbol></defs><use href='#s'/>"),
        SVG("<g clip-path='url(#c)'><path fill-rule='evenodd' d='M0 0H99V99H0ZM30 30V70H70V30Z'/></g>"
            "<clipPath id='c'><rect x='10' y='10' width='80' height='80'/></clipPath>"),
        SVG("<mask id='m' fill='white'><path d='M10 10H90V90H10Z'/></mask>"
            "<path d='M10 10H90V90H10Z' fill='none' stroke='black' stroke-width='40' mask='url(#m)'/>"),
        "\xEF\xBB\xBF<?xml version='1.0'?>\r\n<!DOCTYPE svg PUBLIC '-//W3C//DTD SVG 1.1//EN' 'svg11.dtd' "
        "[<!ENTITY ns 'http://www.w3.org/2000/svg'>]><svg xmlns='&ns;' width='100px' height='100px'>"
        "<switch><foreignObject/><g>" FRAME "</g></switch></svg>",
    };
    for (int i = 0; i < COUNT_OF(FRAMES); i++)
        check_ink(FRAMES[i], 80 * 80 - 40 * 40, (box){{10, 10}, {90, 90}});
}

static void test_curves_and_strokes_have_their_areas(void **state) {
    (void)state;
    const box whole = {{10, 10}, {90, 90}};
    check_ink(SVG("<circle cx='50' cy='50' r='40'/>"), PI * 1600, whole);
    check_ink(SVG("<path d='M10 50a40 40 0 1040-40A40 40 0 0 0 10 50z'/>"), PI * 1600, whole);
    check_ink(SVG("<path d='M10 50A1 1 0 0 1 90 50Z'/>"), PI * 800, (box){{10, 10}, {90, 50}});
    check_ink(SVG("<path d='M10 50Q10 10 50 10T90 50 50 90 10 50'/>"), 6400 * 5 / 6.f, whole);
    check_ink(SVG("<rect x='10' y='10' width='80' height='80' rx='20'/>"), 6400 - (4 - PI) * 400,
              whole);
    check_ink(
        SVG("<line x1='20' x2='80' y1='50' y2='50' stroke='black' stroke-width='20' stroke-linecap='round'/>"),
        1200 + PI * 100, (box){{10, 40}, {90, 60}});
    check_ink(
        SVG("<path d='M50 25h0' transform='scale(1 2)' stroke='black' stroke-width='20' stroke-linecap='round'/>"),
        PI * 200, (box){{40, 30}, {60, 70}});
    check_ink(SVG("<path fill-rule='evenodd' d='M10 10H60V60H10ZM40 40H90V90H40Z'/>"), 4200, whole);
}

static void check_refusal(const char *text, const char *cause) {
    buffer artworks = {0};
    fontogen_error error;
    assert_false(read_svg(text, 'O', &artworks, &error));
    assert_holds(error.message, cause);
    artworks_release(&artworks);
}

static void test_bad_drawings_are_refused(void **state) {
    (void)state;
    check_refusal(SVG(""), "empty drawing");
    check_refusal(SVG("<rect width='100' height='100' fill='#fff'/>"), "empty drawing");
    check_refusal(SVG("<text><tspan>A</tspan></text>"), "live text");
    check_refusal(SVG("<image href='scan.png'/>"), "not opened");
    check_refusal(SVG("<use href='other.svg#a'/>"), "another file");
    check_refusal(SVG("<g id='a'><use href='#a'/></g>"), "limit");
    check_refusal(SVG("<path d='M0 0L1e30 0L0 9Z'/>"), "too large");
    check_refusal(SVG("<path d='M0 0L5'/>"), "malformed path");
    check_refusal(SVG("<style>g path{fill:none}</style>"), "style sheet");
    check_refusal("<svg><path", "bad XML");
    check_refusal("<html/>", "not SVG");
    buffer deep = {0};
    for (int i = 0; i <= XML_MOST_DEPTH; i++)
        buffer_print(&deep, "<svg>");
    check_refusal(buffer_text(&deep), "nested deeper");
    buffer_release(&deep);
}

static void test_an_entity_opens_no_file(void **state) {
    (void)state;
    write_text("shape.xml", FRAME);
    check_refusal("<!DOCTYPE svg [<!ENTITY e SYSTEM 'shape.xml'>]><svg>&e;</svg>", "empty drawing");
}

static void test_files_are_named_by_character_or_glyph(void **state) {
    (void)state;
    const struct {
        const char *path;
        char32_t character;
    } names[] = {{"a/A.svg", 'A'},   {"A_.SVG", 'A'},      {"comma.png", ','},
                 {"_.svg", '_'},     {"uni0041.svg", 'A'}, {"e\u0301.svg", U'é'},
                 {"A_E_.svg", U'Æ'}, {"..svg", '.'},       {"drawing.svg", 0}};
    for (int i = 0; i < COUNT_OF(names); i++)
        assert_int_equal(character_of_file(names[i].path), names[i].character);
}

static typeface placed(buffer *artworks) {
    typeface font = {.units_per_em = 1000, .cap_height = 700};
    artworks_place(artworks, &font);
    artworks_release(artworks);
    return font;
}

static void check_heights(const typeface *font, char32_t character, float bottom, float top,
                          float within) {
    box bounds = typeface_ink_bounds(font, typeface_find(font, character));
    assert_near(bounds.low.y, bottom, within);
    assert_near(bounds.high.y, top, within);
}

static void test_drawings_keep_their_sizes_and_descenders(void **state) {
    (void)state;
    buffer shared = {0}, cropped = {0};
    assert_true(read_svg(SVG("<path d='M9 10h40v70H9z'/>"), 'H', &shared, NULL));
    assert_true(read_svg(SVG("<path d='M9 35h40v45H9z'/>"), 'x', &shared, NULL));
    assert_true(read_svg(SVG("<path d='M9 33h40v65H9z'/>"), 'p', &shared, NULL));
    typeface font = placed(&shared);
    check_heights(&font, 'H', 0, 700, 0);
    check_heights(&font, 'x', 0, 450, 0);
    check_heights(&font, 'p', -180, 470, 0);
    typeface_release(&font);
    assert_true(
        read_svg("<svg viewBox='0 0 40 70'><path d='M0 0h40v70H0z'/></svg>", 'H', &cropped, NULL));
    assert_true(
        read_svg("<svg viewBox='0 0 40 45'><path d='M0 0h40v45H0z'/></svg>", 'x', &cropped, NULL));
    assert_true(
        read_svg("<svg viewBox='0 0 40 65'><path d='M0 0h40v65H0z'/></svg>", 'p', &cropped, NULL));
    font = placed(&cropped);
    check_heights(&font, 'x', 0, 450, 3);
    check_heights(&font, 'p', -190, 460, 8);
    typeface_release(&font);
}

enum { PAGE_WIDTH = 640, PAGE_HEIGHT = 192, PAGE_CAP_HEIGHT = 80 };

static typeface open_typeface(const char *path) {
    typeface read = {0};
    fontogen_font *font = fontogen_font_open(path, NULL);
    assert_true(font && font_typeface(font, &read, NULL));
    fontogen_font_destroy(font);
    return read;
}

static void flatten_glyph(const typeface *font, char32_t character, affine by, polygon *flat) {
    buffer path = {0};
    typeface_trace(font, typeface_find(font, character), &path);
    path_flatten(&path, by, (accuracy){2, 8 * DEGREE}, flat);
    buffer_release(&path);
}

/* The ink of a word. `tracking` is in cap heights. */
static bitmap write_word(const typeface *font, const char *word, float degrees, float tracking) {
    const int side = MAX_RASTER_SIDE, columns = PAGE_WIDTH / side;
    bitmap page = bitmap_create(PAGE_WIDTH, PAGE_HEIGHT);
    float scale = PAGE_CAP_HEIGHT / (float)font->cap_height,
          tile[MAX_RASTER_SIDE * MAX_RASTER_SIDE];
    for (point at = {30, 50}; *word; word++) {
        polygon flat;
        flatten_glyph(font, *word,
                      affine_after(affine_rotation(degrees * DEGREE), affine_scaling(scale, at)),
                      &flat);
        at.x += scale * (float)typeface_glyph(font, typeface_find(font, *word))->advance +
                tracking * PAGE_CAP_HEIGHT;
        for (int t = 0; t < columns * PAGE_HEIGHT / side; t++) {
            int x = t % columns * side, y = t / columns * side;
            rasterise(&flat, (box){{(float)x, (float)y}, {(float)(x + side), (float)(y + side)}},
                      side, tile);
            for (int i = 0; i < side * side; i++) {
                float *value = bitmap_row(&page, y + i / side) + x + i % side;
                *value = greater(*value, tile[i]);
            }
        }
    }
    return page;
}

/* Ruled paper, of which one line is the baseline of write_word's word. */
static bitmap ruled(bitmap page, float degrees, float depth) {
    const float pitch = 0.6f * PAGE_CAP_HEIGHT, thickness = 1.6f;
    affine level = affine_rotation(-degrees * DEGREE);
    for (int i = 0; i < bitmap_size(&page); i++) {
        int row = i / PAGE_WIDTH;
        point at = affine_apply(&level, (point){(float)(i % PAGE_WIDTH), (float)row});
        float off = fabsf(remainderf(at.y - 49, pitch));
        page.values[i] = greater(page.values[i], depth * clamp(thickness / 2 + 0.5f - off, 0, 1));
    }
    return page;
}

/* As a phone takes it: blurred, in fading light, and stored on its side with a tag that says so. */
static buffer photograph(bitmap page, bool light_ink) {
    static const char TURNED[] =
        "\xff\xd8\xff\xe1\0\x22"
        "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    uint8_t *pixels = malloc((size_t)PAGE_WIDTH * PAGE_HEIGHT), *jpeg = NULL;
    random_stream random = {1};
    bitmap_blur(&page, 1.3f);
    for (int i = 0; i < bitmap_size(&page); i++) {
        int x = i % PAGE_WIDTH, y = i / PAGE_WIDTH;
        float tone = light_ink ? 40 + 190 * page.values[i] : 230 - 190 * page.values[i];
        pixels[(PAGE_WIDTH - 1 - x) * PAGE_HEIGHT + PAGE_HEIGHT - 1 - y] = (uint8_t)clamp(
            tone * (1 - 0.5f * (float)x / PAGE_WIDTH) + 3 * random_normal(&random), 0, 255);
    }
    unsigned long size = 0;
    tjhandle packer = tjInitCompress();
    assert_int_equal(tjCompress2(packer, pixels, PAGE_HEIGHT, 0, PAGE_WIDTH, TJPF_GRAY, &jpeg,
                                 &size, TJSAMP_GRAY, 75, 0),
                     0);
    buffer file = {0};
    buffer_append(&file, TURNED, sizeof TURNED - 1);
    buffer_append(&file, jpeg + 2, size - 2);
    tjFree(jpeg);
    tjDestroy(packer);
    free(pixels);
    bitmap_release(&page);
    return file;
}

/* White ink on a clear ground. */
static buffer cut_out(bitmap page) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = PAGE_WIDTH,
                       .height = PAGE_HEIGHT,
                       .format = PNG_FORMAT_GA};
    uint8_t *pixels = malloc(PNG_IMAGE_SIZE(image));
    memset(pixels, 255, PNG_IMAGE_SIZE(image));
    for (int i = 0; i < bitmap_size(&page); i++)
        pixels[2 * i + 1] = (uint8_t)(255 * page.values[i]);
    buffer file = {0};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    assert_true(png_image_write_to_memory(&image, buffer_extend(&file, size), &size, 0, pixels,
                                          -2 * PAGE_WIDTH, NULL));
    file.size = size;
    free(pixels);
    bitmap_release(&page);
    return file;
}

/* Each letter has the original's ink, at its height, in few points. */
static void check_tracing(buffer file, const typeface *original, const char *word,
                          float least_overlap) {
    buffer artworks = {0};
    fontogen_error error;
    assert_ok(picture_read(&file, "word", word, &artworks, &error), &error);
    typeface traced = placed(&artworks);
    for (; *word; word++) {
        polygon flats[2];
        const typeface *fonts[] = {original, &traced};
        for (int i = 0; i < 2; i++) {
            float scale = CAP_HEIGHT / (float)fonts[i]->cap_height;
            float left = typeface_ink_bounds(fonts[i], typeface_find(fonts[i], *word)).low.x;
            flatten_glyph(fonts[i], *word, affine_scaling(scale, (point){-left * scale, 0}),
                          &flats[i]);
        }
        assert_near(ink_overlap(&flats[0], &flats[1]), 1, 1 - least_overlap);
        assert_int_equal(flats[0].contour_count, flats[1].contour_count);
        assert_in_range(glyph_point_count(typeface_glyph(&traced, typeface_find(&traced, *word))),
                        4, 110);
    }
    typeface_release(&traced);
    buffer_release(&file);
}

static void test_pictures_trace_to_their_letters(void **state) {
    (void)state;
    typeface serif = open_typeface(SERIF_FONT), oblique = open_typeface(OBLIQUE_FONT),
             bold = open_typeface(BOLD_FONT);
    check_tracing(photograph(write_word(&serif, "Hamburg", 3, 0), false), &serif, "Hamburg", 0.8f);
    check_tracing(photograph(write_word(&oblique, "Fijian", -2, 0), true), &oblique, "Fijian",
                  0.8f);
    check_tracing(photograph(ruled(write_word(&oblique, "Hamburg", 3, 0), 3, 1), false), &oblique,
                  "Hamburg", 0.75f);
    check_tracing(cut_out(ruled(write_word(&serif, "Hamburg", 0, 0), 0, 0.6f)), &serif, "Hamburg",
                  0.8f);
    check_tracing(cut_out(write_word(&bold, "R", 0, 0)), &bold, "R", 0.96f);
    check_tracing(cut_out(write_word(&bold, "HOLD", 0, -0.19f)), &bold, "HOLD",
                  0.85f); /* touching */
    typeface_release(&serif);
    typeface_release(&oblique);
    typeface_release(&bold);
}

static void check_picture_refusal(const buffer *file, const char *text, const char *cause) {
    buffer artworks = {0};
    fontogen_error error;
    assert_false(picture_read(file, "word", text, &artworks, &error));
    assert_holds(error.message, cause);
    artworks_release(&artworks);
}

static void test_bad_pictures_are_refused(void **state) {
    (void)state;
    typeface sans = open_typeface(SANS_FONT);
    buffer word = cut_out(write_word(&sans, "Hamburg", 0, 0));
    buffer blank = photograph(bitmap_create(PAGE_WIDTH, PAGE_HEIGHT), false);
    check_picture_refusal(&word, "Hamburgs", "shows 7 letters, but the text has 8");
    check_picture_refusal(&word, "Hambur", "shows 7 letters, but the text has 6");
    check_picture_refusal(&word, "H", "shows 7 letters, but the text has 1");
    check_picture_refusal(&blank, "H", "empty drawing");
    word.size /= 2;
    check_picture_refusal(&word, "Hamburg", "damaged PNG");
    uint8_t *frame = blank.data;
    while (frame[0] != 0xff || frame[1] != 0xc0)
        frame++;
    frame[5] = frame[7] = 0x30; /* the high bytes of its height and width */
    check_picture_refusal(&blank, "H", "100 megapixels");
    buffer_release(&word);
    buffer_release(&blank);
    typeface_release(&sans);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_frame_is_the_same_however_it_is_saved),
        cmocka_unit_test(test_curves_and_strokes_have_their_areas),
        cmocka_unit_test(test_bad_drawings_are_refused),
        scratch_test(test_an_entity_opens_no_file),
        cmocka_unit_test(test_files_are_named_by_character_or_glyph),
        cmocka_unit_test(test_drawings_keep_their_sizes_and_descenders),
        cmocka_unit_test(test_pictures_trace_to_their_letters),
        cmocka_unit_test(test_bad_pictures_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

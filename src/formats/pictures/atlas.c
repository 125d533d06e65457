/* AngelCode's BMFont format, which game engines read. */
#include "base/text.h"
#include "font/kerning_groups.h"
#include "formats/opentype/tables.h"
#include "formats/pictures/distance_field.h"
#include "formats/pictures/pictures.h"

enum { USUAL_SIZE = 48, GAP = 1, SMALLEST_PAGE = 32, LARGEST_PAGE = 8192, MOST_PAIRS = 4000000 };

typedef struct {
    character_mapping mapping;
    pixel_area area;
    int left, top; /* of the area from the glyph's origin, with y up */
} sprite;

typedef struct {
    typeface design;
    int size, padding;
    float scale;
    bool exact;     /* every cell of a pixel font is whole pixels */
    buffer sprites; /* in order of character, or of height while they are packed */
    canvas page;
} atlas;

static void choose_size(atlas *job, const fontogen_save_options *options) {
    const typeface *font = &job->design;
    int own =
        font->pixel ? max_int(nearest_int((float)font->units_per_em / (float)font->pixel), 1) : 0;
    job->size = options->atlas_size          ? options->atlas_size
                : own && !options->atlas_sdf ? own
                                             : USUAL_SIZE;
    job->padding = options->atlas_sdf ? options->atlas_spread : 0;
    job->exact = own && job->size % own == 0;
    job->scale = (float)job->size / (float)(job->exact ? own * font->pixel : font->units_per_em);
}

static int in_pixels(const atlas *job, int units) {
    return (int)lroundf((float)units * job->scale);
}

static void measure_sprites(atlas *job) {
    static const point SLACK = {1e-3f, 1e-3f}; /* rounding must not add a blank row */
    buffer mappings = {0};
    typeface_mappings(&job->design, &mappings);
    FOR_EACH (const character_mapping, m, &mappings) {
        box ink = typeface_ink_bounds(&job->design, m->glyph);
        int_box pixels = whole_box((box){plus(times(ink.low, job->scale), SLACK),
                                         minus(times(ink.high, job->scale), SLACK)});
        int padding = pixels.right > pixels.left ? job->padding : 0;
        pixel_area area = {.width = pixels.right - pixels.left + 2 * padding,
                           .height = pixels.top - pixels.bottom + 2 * padding};
        APPEND_ITEM(sprite, &job->sprites, *m, area, pixels.left - padding, pixels.top + padding);
    }
    job->sprites.failed |= mappings.failed;
    buffer_release(&mappings);
}

static int by_character(const void *a, const void *b) {
    return (int)((const sprite *)a)->mapping.character -
           (int)((const sprite *)b)->mapping.character;
}

static int by_height(const void *a, const void *b) {
    int order = ((const sprite *)b)->area.height - ((const sprite *)a)->area.height;
    return order ? order : by_character(a, b);
}

/* Fills shelves from the top of a square. Returns the height used, or 0 if they do not fit. */
static int shelve(buffer *sprites, int side) {
    int x = GAP, y = GAP, next_shelf = GAP;
    FOR_EACH (sprite, s, sprites) {
        if (x + s->area.width + GAP > side) {
            x = GAP;
            y = next_shelf;
        }
        s->area.x = x;
        s->area.y = y;
        x += s->area.width + GAP;
        next_shelf = max_int(next_shelf, y + s->area.height + GAP);
        if (x > side || next_shelf > side)
            return 0;
    }
    return next_shelf;
}

/* The page's sides are powers of two. */
static bool pack(atlas *job, fontogen_error *error) {
    sort_items(&job->sprites, sizeof(sprite), by_height);
    int side = SMALLEST_PAGE, used;
    while (!(used = shelve(&job->sprites, side)))
        if ((side *= 2) > LARGEST_PAGE)
            return fail(error, FONTOGEN_BAD_ARGUMENT,
                        "at size %d the glyphs do not fit an atlas of %d pixels a side", job->size,
                        LARGEST_PAGE);
    sort_items(&job->sprites, sizeof(sprite), by_character);
    job->page.width = side;
    while (side / 2 >= max_int(used, SMALLEST_PAGE))
        side /= 2;
    return (canvas_grow(&job->page, side) && !job->sprites.failed) || fail_memory(error);
}

static void draw_sprites(atlas *job, FT_Face font) {
    FOR_EACH (const sprite, s, &job->sprites) {
        point origin = {(float)(s->area.x - s->left), (float)(s->area.y + s->top)};
        if (!s->area.width || !s->area.height)
            continue;
        if (job->padding)
            draw_distances(&job->page, s->area, &job->design, s->mapping.glyph, job->scale, origin,
                           job->padding);
        else
            canvas_draw(&job->page, font, s->mapping.glyph, job->scale, origin);
    }
}

/* The format has no escapes, so a straight quote becomes a curly one. */
static void print_face(buffer *text, const char *name) {
    for (char32_t c; (c = text_next(&name));)
        text_append(text, c == '"' ? U'”' : c < ' ' ? ' ' : c);
}

static void describe_glyphs(const atlas *job, const char *page_name, buffer *text) {
    const font_identity *identity = &job->design.identity;
    line_metrics line = typeface_line(&job->design);
    int base = in_pixels(job, line.ascent), padding = job->padding;
    buffer_print(text, "info face=\"");
    print_face(text, identity->family);
    buffer_print(text,
                 "\" size=%d bold=%d italic=%d charset=\"\" unicode=1 stretchH=100 smooth=%d aa=1 "
                 "padding=%d,%d,%d,%d spacing=%d,%d outline=0\n",
                 job->size, is_bold(identity), identity->italic, !job->exact || padding, padding,
                 padding, padding, padding, GAP, GAP);
    buffer_print(text,
                 "common lineHeight=%d base=%d scaleW=%d scaleH=%d pages=1 packed=0 alphaChnl=0 "
                 "redChnl=4 greenChnl=4 blueChnl=4\npage id=0 file=\"%s\"\nchars count=%d\n",
                 base + in_pixels(job, line.descent), base, job->page.width, job->page.height,
                 page_name, ITEM_COUNT(sprite, &job->sprites));
    FOR_EACH (const sprite, s, &job->sprites)
        buffer_print(text,
                     "char id=%u x=%d y=%d width=%d height=%d xoffset=%d yoffset=%d xadvance=%d "
                     "page=0 chnl=15\n",
                     (unsigned)s->mapping.character, s->area.x, s->area.y, s->area.width,
                     s->area.height, s->left, base - s->top,
                     in_pixels(job, typeface_glyph(&job->design, s->mapping.glyph)->advance));
}

/* Returns how many pairs of characters the pair of groups makes. */
static int print_pairs(const atlas *job, const group_members *members, const kerning_pair *pair,
                       buffer *lines) {
    int amount = in_pixels(job, pair->amount), count = 0;
    for (int a = first_member(members, AS_FIRST, pair->groups[AS_FIRST]); amount && a >= 0;
         a = next_member(members, AS_FIRST, a))
        for (int b = first_member(members, AS_SECOND, pair->groups[AS_SECOND]);
             b >= 0 && count <= MOST_PAIRS; b = next_member(members, AS_SECOND, b)) {
            unsigned first = typeface_glyph(&job->design, a)->character;
            unsigned second = typeface_glyph(&job->design, b)->character;
            if (first && second) {
                buffer_print(lines, "kerning first=%u second=%u amount=%d\n", first, second,
                             amount);
                count++;
            }
        }
    return count;
}

static bool describe_kerning(const atlas *job, buffer *text, fontogen_error *error) {
    group_members members;
    buffer lines = {.failed = !group_members_find(&members, &job->design)};
    int count = 0;
    FOR_EACH (const kerning_pair, pair, &job->design.kerning)
        if (!lines.failed && count <= MOST_PAIRS)
            count += print_pairs(job, &members, pair, &lines);
    buffer_print(text, "kernings count=%d\n", count);
    put_part(text, &lines);
    group_members_release(&members);
    return count <= MOST_PAIRS ||
           fail(error, FONTOGEN_BAD_FILE, "the font has over %d kerned pairs", MOST_PAIRS);
}

bool write_atlas(const fontogen_font *font, const fontogen_save_options *options,
                 const char *page_name, buffer *description, buffer *png, fontogen_error *error) {
    atlas job = {0};
    font_reader reader = {0};
    bool ok = font_typeface(font, &job.design, error) && font_open_reader(font, &reader, error);
    if (ok) {
        choose_size(&job, options);
        measure_sprites(&job);
        ok = pack(&job, error);
    }
    if (ok) {
        draw_sprites(&job, reader.font);
        canvas_png(&job.page, WHITE, (colour){UINT8_MAX, UINT8_MAX, UINT8_MAX, 0}, png);
        describe_glyphs(&job, page_name, description);
        ok = describe_kerning(&job, description, error);
    }
    font_reader_close(&reader);
    typeface_release(&job.design);
    buffer_release(&job.sprites);
    buffer_release(&job.page.ink);
    return ok;
}

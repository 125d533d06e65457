/* On a coarse grid, ı and the barred letters come out unlike their bases. So they are made again
 * from the bases' own cells. */
#include "assembly/steps.h"

#include "outline/bitmap.h"

/* The cell at the origin. */
enum { FIRST_COLUMN = 4, FIRST_ROW = 8 };

typedef struct {
    int left, right;
} span;

/* The first run of ink in a row, or all from its first ink to its last. */
static span ink_in(const bool *row, bool whole) {
    span ink = {FIRST_COLUMN, FIRST_COLUMN};
    while (ink.left < MOST_CELLS - 4 && !row[ink.left])
        ink.left++;
    ink.right = ink.left;
    for (int x = ink.left; x < MOST_CELLS - 4 && (whole || row[x]); x++)
        ink.right = row[x] ? x : ink.right;
    return ink;
}

static void add_bar(bool *row, bool whole, int before, int after) {
    span ink = ink_in(row, whole);
    for (int x = ink.left - before; x <= ink.right + after; x++)
        row[x] = true;
}

static void add_slash(bitmap *cells, int height) {
    span ink = ink_in(cells->ink[FIRST_ROW + height / 2], true);
    for (int y = -1; y <= height; y++)
        cells->ink[FIRST_ROW + y][ink.left + nearest_int((float)((y + 1) * (ink.right - ink.left)) /
                                                         (float)(height + 1))] = true;
}

static void add_tick(bitmap *cells, int y, int length) {
    span stem = ink_in(cells->ink[y], false);
    cells->ink[y - 1][stem.left - 1] = true;
    for (int i = 1; i <= length; i++)
        cells->ink[y + i - (length > 1)][stem.right + i] = true;
}

static void alter(bitmap *cells, char32_t character, int small, int capital) {
    int upper = FIRST_ROW + min_int(small + 1, capital - 1), middle = FIRST_ROW + capital / 2;
    if (character == U'ı' || character == U'ȷ')
        memset(cells->ink[FIRST_ROW + small], 0,
               (BITMAP_SIDE - FIRST_ROW - small) * sizeof *cells->ink);
    else if (character == U'Ð')
        add_bar(cells->ink[middle], false, 1, 2);
    else if (character == U'Ħ')
        add_bar(cells->ink[FIRST_ROW + capital - 2], true, 1, 1);
    else if (character == U'đ' || character == U'ħ')
        add_bar(cells->ink[upper], false, 1 + (character == U'đ'), 1 + (character == U'ħ'));
    else if (character == U'Ł' || character == U'ł')
        add_tick(cells, middle, character == U'Ł' ? 2 : 1);
    else
        add_slash(cells, character == U'Ø' ? capital : small);
}

void redraw_in_pixels(fount *font) {
    static const char32_t LETTERS[] = U"ıiȷjÐDĦHđdħhŁLłlØOøo"; /* each with its base */
    const point corner = {1 - FIRST_COLUMN, 1 - FIRST_ROW};
    float cell = font->options.pixel;
    for (const char32_t *c = LETTERS; *c && cell && !font->options.decorated; c += 2) {
        sort *made = fount_sort(font, c[0], USUAL);
        const sort *base = fount_sort(font, c[1], USUAL);
        if (!made || !base || fount_is_fixed(font, c[0]))
            continue;
        polygon flat;
        polygon_from_outline(&flat, &base->own.shape, FOR_MEASURING);
        bitmap cells = bitmap_of(&flat, cell, corner);
        alter(&cells, c[0], nearest_int(font->plan.x_height / cell),
              nearest_int(CAP_HEIGHT / cell));
        made->own = base->own;
        bitmap_trace(&cells, cell, corner, &made->own.shape);
        if (font->plan.pitch)
            continue;
        box before = outline_node_bounds(&base->own.shape),
            after = outline_node_bounds(&made->own.shape);
        outline_shift(&made->own.shape, (point){before.low.x - after.low.x, 0});
        made->own.advance += box_size(after).x - box_size(before).x;
    }
}

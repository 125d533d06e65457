/* What bench/spacing.py needs of real fonts: the features of their outlines, the designers'
 * bearings and kerning, and what assembly makes of the same outlines. It writes a line of sizes,
 * and then one record of floats for each font. */
#include "bench.h"

#include "assembly/fitted.h"
#include "corpus/screen.h"
#include "formats/font_reader.h"

#include <hb-ft.h>

/* Lengths are in a face's units. What belongs to a missing glyph is NaN. */
typedef struct {
    float em; /* NaN for a font that could not be used */
    float font[FONT_FEATURES];
    float sides[2][FITTED_COUNT][SIDE_FEATURES];
    float bearings[2][FITTED_COUNT], our_bearings[2][FITTED_COUNT];
    float pairs[FITTED_COUNT][FITTED_COUNT][PAIR_FEATURES];
    float kerning[FITTED_COUNT][FITTED_COUNT], our_kerning[FITTED_COUNT][FITTED_COUNT];
} record;

static void read_kerning(FT_Face source, record *found) {
    hb_face_t *tables = hb_ft_face_create_referenced(source);
    hb_font_t *font = hb_font_create(tables);
    hb_buffer_t *text = hb_buffer_create();
    hb_feature_t plain[] = {{HB_TAG('l', 'i', 'g', 'a'), 0, 0, -1u},
                            {HB_TAG('c', 'l', 'i', 'g'), 0, 0, -1u},
                            {HB_TAG('c', 'a', 'l', 't'), 0, 0, -1u}};
    for (int a = 0; a < FITTED_COUNT; a++)
        for (int b = 0; b < FITTED_COUNT; b++) {
            hb_buffer_clear_contents(text);
            hb_buffer_add_utf32(text, (uint32_t[]){FITTED_CHARACTERS[a], FITTED_CHARACTERS[b]}, 2,
                                0, 2);
            hb_buffer_set_direction(text, HB_DIRECTION_LTR);
            hb_buffer_set_script(text, HB_SCRIPT_LATIN);
            hb_shape(font, text, plain, COUNT_OF(plain));
            unsigned count;
            const hb_glyph_position_t *placed = hb_buffer_get_glyph_positions(text, &count);
            int advance =
                hb_font_get_glyph_h_advance(font, hb_buffer_get_glyph_infos(text, NULL)->codepoint);
            if (count == 2)
                found->kerning[a][b] = (float)(placed[0].x_advance + placed[1].x_offset - advance) *
                                       found->em / (float)source->units_per_EM;
        }
    hb_buffer_destroy(text);
    hb_font_destroy(font);
    hb_face_destroy(tables);
}

static bool read_features(fount *font, record *found) {
    static profile sides[FITTED_COUNT][2];
    rhythm beat;
    if (!rhythm_of(font, &beat))
        return false;
    memcpy(found->font, beat.features, sizeof found->font);
    for (int c = 0; c < FITTED_COUNT; c++) {
        const sort *source = fount_sort(font, FITTED_CHARACTERS[c], USUAL);
        profiles_of(font, source ? source : font->sorts, sides[c]);
        for (pair_side side = AS_FIRST; source && side <= AS_SECOND; side++) {
            side_features(&beat, &sides[c][side], found->sides[side][c]);
            found->bearings[side][c] = sides[c][side].bearing;
            found->our_bearings[side][c] = fitted_bearing(&beat, &sides[c][side], c, side);
        }
    }
    for (int a = 0; a < FITTED_COUNT; a++)
        for (int b = 0; b < FITTED_COUNT; b++)
            pair_features(&beat, &sides[a][AS_FIRST], &sides[b][AS_SECOND], found->pairs[a][b]);
    return true;
}

/* The pairs of a whole assembled font, with the designer's bearings. */
static void kern_afresh(const face *source, const finish_plan *plan, record *found) {
    static int amounts[MOST_SORTS][MOST_SORTS];
    assembly_options options = {0};
    memset(options.fixed, true, sizeof options.fixed);
    memset(amounts, 0, sizeof amounts);
    typeface made;
    must(assemble(source, plan, 1, &options, &made, &problem));
    FOR_EACH (kerning_pair, pair, &made.kerning)
        amounts[pair->groups[AS_FIRST] + 1][pair->groups[AS_SECOND] + 1] = pair->amount;
    int groups[FITTED_COUNT][2];
    for (int c = 0; c < FITTED_COUNT; c++)
        memcpy(
            groups[c],
            typeface_glyph(&made, max_int(typeface_find(&made, FITTED_CHARACTERS[c]), 0))->groups,
            sizeof groups[c]);
    for (int a = 0; a < FITTED_COUNT; a++)
        for (int b = 0; b < FITTED_COUNT; b++)
            found->our_kerning[a][b] =
                (float)amounts[groups[a][AS_FIRST] + 1][groups[b][AS_SECOND] + 1] / FONT_SCALE;
    typeface_release(&made);
}

static void read_font(font_reader *reader, bool assembled, record *found) {
    static face source;
    static fount font;
    float measures[MEASURE_COUNT];
    if (!font_reader_face(reader, &source, &problem))
        return;
    face_screen(&source);
    face_measure(&source, measures);
    finish_plan plan = finish_plan_for(measures, true); /* letters that overlap are a script's */
    fount_start(&font, &source, &plan, &(assembly_options){0});
    if (plan.pitch ||
        isnan(plan.stem + plan.hairline + plan.x_height + plan.ascender + plan.descender) ||
        !read_features(&font, found))
        return;
    FT_Load_Char(reader->font, 'H', FT_LOAD_NO_SCALE);
    found->em = (float)reader->font->units_per_EM * face_glyph(&source, 'H')->advance /
                (float)reader->font->glyph->metrics.horiAdvance;
    read_kerning(reader->font, found);
    if (assembled)
        kern_afresh(&source, &plan, found);
}

void write_spacing(char **words) {
    static record found;
    printf("%d %d %d %d %d %d %d\n", FITTED_COUNT, FONT_FEATURES, SIDE_FEATURES, PAIR_FEATURES,
           HABIT_SIZE, FIRST_LAYER, SECOND_LAYER);
    for (char path[FILENAME_MAX]; fgets(path, sizeof path, stdin);) {
        path[strcspn(path, "\n")] = 0;
        memset(&found, 0xFF, sizeof found); /* NaN */
        font_reader reader;
        if (font_reader_open(&reader, path, &problem)) {
            read_font(&reader, strcmp(words[0], "assembled") == 0, &found);
            font_reader_close(&reader);
        }
        fwrite(&found, sizeof found, 1, stdout);
    }
}

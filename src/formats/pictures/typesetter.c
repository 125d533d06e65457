#include "formats/pictures/typesetter.h"

#include <hb-ft.h>

bool typesetter_open(typesetter *setter, const fontogen_font *font, fontogen_error *error) {
    *setter = (typesetter){.language = hb_language_from_string("en", -1)};
    if (!font_open_reader(font, &setter->reader, error))
        return false;
    hb_face_t *tables = hb_ft_face_create_referenced(setter->reader.font);
    setter->shaper = hb_font_create(tables);
    hb_face_destroy(tables);
    return setter->shaper != hb_font_get_empty() || fail_memory(error);
}

void typesetter_close(typesetter *setter) {
    hb_font_destroy(setter->shaper);
    font_reader_close(&setter->reader);
}

float typeset(const typesetter *setter, const char *text, size_t size, point origin,
              buffer *glyphs) {
    hb_buffer_t *run = hb_buffer_create();
    hb_buffer_add_utf8(run, text, (int)size, 0, (int)size);
    hb_buffer_set_cluster_level(run, HB_BUFFER_CLUSTER_LEVEL_CHARACTERS);
    hb_buffer_set_language(run, setter->language);
    hb_buffer_guess_segment_properties(run);
    hb_shape(setter->shaper, run, setter->features, setter->feature_count);
    unsigned count;
    const hb_glyph_info_t *shaped = hb_buffer_get_glyph_infos(run, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(run, &count);
    float width = 0;
    for (unsigned i = 0; i < count; i++) {
        point offset = {width + (float)places[i].x_offset, (float)places[i].y_offset};
        APPEND_ITEM(placed_glyph, glyphs, (int)shaped[i].codepoint, (int)shaped[i].cluster,
                    plus(origin, offset));
        width += (float)places[i].x_advance;
    }
    glyphs->failed |= !hb_buffer_allocation_successful(run);
    hb_buffer_destroy(run);
    return width;
}

void draw_glyphs(const typesetter *setter, const buffer *glyphs, float scale, point origin,
                 canvas *picture) {
    FOR_EACH (const placed_glyph, g, glyphs)
        canvas_draw(picture, setter->reader.font, g->glyph, scale,
                    (point){origin.x + scale * g->at.x, origin.y - scale * g->at.y});
    picture->ink.failed |= glyphs->failed;
}

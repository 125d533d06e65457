/* An unfinished glyph, between the user's units and the codec's grid. */
#pragma once

#include "codec/rows.h"
#include "complete/json_path.h"

typedef struct {
    glyph_rows rows;
    affine to_font;
    /* By axis and grid line: how far from it the user's own node lies. A new node on that line lies
     * there too, so edges stay exactly level and upright. */
    float remainders[2][GRID];
    bool owned[2][GRID];
} draft;

/* `placing` takes the user's units onto the grid. */
bool draft_from_path(draft *begun, const buffer *path, bool open, transform placing,
                     fontogen_error *error);

/* Appends to `commands` what rows [first, count) draw, and returns the advance that they end with.
 */
float draft_to_json(const draft *begun, const glyph_rows *rows, int first, json_t *commands);

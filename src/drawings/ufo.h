/* Reading a UFO, of version 2 or 3, as a typeface. */
#pragma once

#include "drawings/ufo_folder.h"
#include "font/typeface.h"

/* Reads the default layer, the kerning, and the features that a typeface can hold; `whole_features`
 * says whether those were all. The identity's earlier notices are the UFO's own. The caller
 * releases the typeface, also after a failure. */
bool ufo_read(const ufo_folder *ufo, typeface *font, bool *whole_features, fontogen_error *error);

/* Its parts. `indices` gives each glyph's index by its name. */
bool ufo_read_glyphs(const ufo_folder *ufo, typeface *font, json_t *indices, fontogen_error *error);
bool ufo_read_kerning(const ufo_folder *ufo, typeface *font, const json_t *indices,
                      fontogen_error *error);
bool read_features(const char *text, typeface *font, const json_t *indices);

/* -1 for a name that no glyph has, or NULL. */
static inline int glyph_named(const json_t *indices, const char *name) {
    const json_t *index = name ? json_object_get(indices, name) : NULL;
    return index ? (int)json_integer_value(index) : -1;
}

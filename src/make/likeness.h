/* Taking a style from existing fonts. Only measurements and the shape latent are taken, never an
 * outline. */
#pragma once

#include "formats/font_object.h"
#include "model/model.h"

bool has_serifs(const style *look);

/* Replaces a style imagined from `words` by that of the fonts, held to what the words say outright.
 * Either font may be NULL, or both. */
bool take_likeness(const fontogen_model *model, const fontogen_font *const fonts[2],
                   const char *words, uint64_t seed, style *look, fontogen_error *error);

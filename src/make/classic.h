/* A typeface from a classic model, which draws the shapes of 40 glyphs and nothing more. */
#pragma once

#include "font/typeface.h"
#include "model/model.h"

/* The caller releases the typeface, also after a failure. */
bool classic_typeface(const fontogen_model *model, const char *prompt,
                      const fontogen_options *options, typeface *made, fontogen_error *error);

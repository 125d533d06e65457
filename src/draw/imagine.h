/* From a prompt to a style: sampling the prior within what was asked outright. */
#pragma once

#include "model/model.h"

enum { IMAGINED_STYLES = 16 };

/* `words` is a brief's. Words that the model does not know are added to `ignored`. */
bool imagine_style(const fontogen_model *model, const char *words, uint64_t seed, style *imagined,
                   buffer *ignored, fontogen_error *error);

/* Styles in which the values of `known` that are not NaN hold. No demands are made of them. */
bool imagine_around(const fontogen_model *model, const char *words, const style *known,
                    uint64_t seed, style samples[IMAGINED_STYLES], buffer *ignored,
                    fontogen_error *error);

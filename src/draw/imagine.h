/* From a prompt to a style: sampling the prior, and holding the sample to what was asked outright.
 */
#pragma once

#include "model/model.h"

/* `words` is the normalised prompt. Words that the model does not know are added to `ignored`. */
bool imagine_style(const fontogen_model *model, const char *words, uint64_t key, style *imagined,
                   buffer *ignored, fontogen_error *error);

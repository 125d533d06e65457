/* Fontogen: describe a font in words, get a font file.
 *
 *     fontogen_error error;
 *     fontogen_model *model = fontogen_model_open(NULL, &error); // NULL: the built-in model
 *     fontogen_options options = fontogen_default_options();
 *     options.seed = 7;
 *     fontogen_font *font = NULL;
 *     if (model)
 *         font = fontogen_generate(model, "bold, sans", &options, &error);
 *     if (!font || !fontogen_font_save(font, "bold-sans.ttf", &error))
 *         fprintf(stderr, "%s\n", error.message);
 *     fontogen_font_destroy(font);
 *     fontogen_model_destroy(model);
 *
 * Threads: models and fonts never change once made, so any number of threads may use one at once.
 * A callback is never entered twice at once, but may be called from any of the call's threads.
 *
 * Errors: a call that fails returns NULL or false and fills in `error`, which may be NULL. The
 * library never prints or exits, and never leaves a partly written file. All text is UTF-8.
 */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include "fontogen/base.h"
#include "fontogen/complete.h"
#include "fontogen/evaluate.h"
#include "fontogen/files.h"
#include "fontogen/font.h"
#include "fontogen/generate.h"
#include "fontogen/train.h"

#ifdef __cplusplus
}
#endif

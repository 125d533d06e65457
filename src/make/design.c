#include "make/design.h"

#include "base/text.h"
#include "draw/brief.h"
#include "draw/imagine.h"
#include "make/naming.h"
#include "make/stages.h"

#include <stdio.h>

typedef enum { FOR_STYLE, FOR_GLYPHS, FOR_NAME } random_purpose;

bool design_imagine(const fontogen_model *model, const char *prompt,
                    const fontogen_options *options, design *imagined, buffer *ignored,
                    fontogen_error *error) {
    if (!model || !prompt)
        return fail(error, FONTOGEN_BAD_ARGUMENT, "the %s is NULL", model ? "prompt" : "model");
    if (!text_check("the prompt", prompt, FONTOGEN_MAX_PROMPT, error) ||
        !check_options(options, error))
        return false;
    brief asked = brief_read(prompt);
    uint64_t seed = random_key(options->seed, asked.key);
    imagined->seed = random_key(seed, FOR_GLYPHS);
    memcpy(imagined->effects, asked.effects, sizeof asked.effects);
    if (options->name)
        snprintf(imagined->family, sizeof imagined->family, "%s", options->name);
    else
        invent_name(model, random_key(seed, FOR_NAME), imagined->family);
    bool ok = asked.words.failed
                  ? fail_memory(error)
                  : imagine_style(model, buffer_text(&asked.words), random_key(seed, FOR_STYLE),
                                  &imagined->look, ignored, error);
    if (ok)
        brief_simplify(&asked, &imagined->look);
    buffer_release(&asked.words);
    return ok;
}

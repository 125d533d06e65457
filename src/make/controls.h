/* What the controls mean in a face's terms. */
#pragma once

#include "base/error.h"
#include "font/identity.h"
#include "font/proportions.h"
#include "model/style.h"

enum { REGULAR_WEIGHT = 400, BOLD_WEIGHT = 700 };

/* The controls that are numbers. */
typedef struct {
    const char *name; /* as the command has it */
    size_t offset;
    double low, high;
} control;

enum { CONTROL_COUNT = 6 };
extern const control CONTROLS[CONTROL_COUNT];

static inline double control_value(const fontogen_controls *controls, const control *which) {
    return *(const double *)((const char *)controls + which->offset);
}

static inline fontogen_controls controls_of(const fontogen_options *options) {
    return options->controls ? *options->controls : fontogen_no_controls();
}

bool controls_check(const fontogen_controls *controls, fontogen_error *error);

/* Whether any control changes the shapes of upright letters. */
static inline bool controls_reshape(const fontogen_controls *controls) {
    return !isnan(controls->weight) || !isnan(controls->width) || !isnan(controls->contrast) ||
           !isnan(controls->x_height);
}

float stem_of_weight(float weight);
/* A stem grows evenly with the weight but at these. */
bool weight_is_a_bend(int weight);

/* A hand's strokes crowd each other more than a type's, so its weights are those of lighter type.
 */
fontogen_controls controls_suited(fontogen_controls controls, bool handwritten);

/* What the controls ask of a face with these measures; NaN for what they leave. */
proportions controls_proportions(const fontogen_controls *controls,
                                 const float measures[MEASURE_COUNT]);

/* Moves a style's measures just so far towards the controls that geometry can do the rest. With
 * `wholly`, all the way. */
void controls_approach(const fontogen_controls *controls, bool wholly, style *look);

/* Sets the classes that the controls name. */
void controls_identify(const fontogen_controls *controls, font_identity *identity);

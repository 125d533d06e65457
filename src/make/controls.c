#include "make/controls.h"

#include "model/traits.h"

const control CONTROLS[CONTROL_COUNT] = {
    {"weight", offsetof(fontogen_controls, weight), 100, 900},
    {"width", offsetof(fontogen_controls, width), 50, 200},
    {"slant", offsetof(fontogen_controls, slant), -20, 30},
    {"contrast", offsetof(fontogen_controls, contrast), 0, 0.9},
    {"x-height", offsetof(fontogen_controls, x_height), 0.5, 0.9},
    {"spacing", offsetof(fontogen_controls, spacing), -50, 300}};

static const struct {
    int weight;
    float stem;
} BENDS[] = {{100, 8}, {300, 20}, {400, 30}, {700, 54}, {900, 80}};

static const double HAND_WEIGHTS = 0.75; /* the share of the range of weights that a hand has */

/* The percentages of OS/2's width classes. */
static const double WIDTH_CLASSES[] = {50, 62.5, 75, 87.5, 100, 112.5, 125, 150, 200};

/* How far geometry takes a face well, as factors. Any stem from STURDY to ORDINARY can reach every
 * weight, so that most designs stay the same drawing along the whole range. */
static const float STEM_REACH = 1.5f, STURDY = 25, ORDINARY = 37;
static const float WIDTH_REACH = 1.4f, HAIRLINE_REACH = 2.2f, X_HEIGHT_REACH = 1.15f;

/* The model knows no rounded face of much contrast, and past this factor it ignores the request. */
static const float ROUNDED_THINNING = 0.65f;

fontogen_controls fontogen_no_controls(void) {
    return (fontogen_controls){NAN, NAN, NAN, NAN, NAN, NAN, false};
}

bool controls_check(const fontogen_controls *controls, fontogen_error *error) {
    for (const control *c = CONTROLS; c < CONTROLS + CONTROL_COUNT; c++)
        if (!isnan(control_value(controls, c)) &&
            !check_range(c->name, control_value(controls, c), c->low, c->high, error))
            return false;
    return true;
}

bool weight_is_a_bend(int weight) {
    for (int i = 0; i < COUNT_OF(BENDS); i++)
        if (BENDS[i].weight == weight)
            return true;
    return false;
}

float stem_of_weight(float weight) {
    int i = 1;
    while (i + 1 < COUNT_OF(BENDS) && weight > (float)BENDS[i].weight)
        i++;
    float share =
        (weight - (float)BENDS[i - 1].weight) / (float)(BENDS[i].weight - BENDS[i - 1].weight);
    return BENDS[i - 1].stem + share * (BENDS[i].stem - BENDS[i - 1].stem);
}

fontogen_controls controls_suited(fontogen_controls controls, bool handwritten) {
    if (handwritten)
        controls.weight = BENDS[0].weight + HAND_WEIGHTS * (controls.weight - BENDS[0].weight);
    return controls;
}

proportions controls_proportions(const fontogen_controls *controls,
                                 const float measures[MEASURE_COUNT]) {
    float stem = stem_of_weight((float)controls->weight);
    float normal = normal_width(isnan(stem) ? measures[MEASURE_STEM] : stem);
    return (proportions){stem, (float)controls->contrast, (float)controls->width / 100 * normal,
                         (float)controls->x_height * CAP_HEIGHT};
}

static float within(float own, float goal, float reach) {
    return clamp(own, goal / reach, goal * reach);
}

void controls_approach(const fontogen_controls *controls, bool wholly, style *look) {
    float *measures = look->measures;
    proportions own = proportions_of(measures), asked = controls_proportions(controls, measures);
    proportions goal = proportions_settle(own, asked), drawn = ANY_PROPORTIONS;
    drawn.stem = clamp(own.stem, lesser(goal.stem / STEM_REACH, STURDY),
                       greater(goal.stem * STEM_REACH, ORDINARY));
    drawn.x_height = within(own.x_height, goal.x_height, X_HEIGHT_REACH);
    float evenness = within(1 - own.contrast, 1 - goal.contrast, HAIRLINE_REACH);
    if (has_trait(look, "rounded") || has_trait(look, "rounded terminal"))
        evenness = greater(evenness, ROUNDED_THINNING * (1 - own.contrast));
    if (!isnan(asked.contrast) && evenness != 1 - own.contrast)
        drawn.contrast = 1 - evenness;
    if (!isnan(asked.width) && within(own.width, goal.width, WIDTH_REACH) != own.width)
        drawn.width = within(own.width, goal.width, WIDTH_REACH);
    bool in_reach = drawn.stem == own.stem && drawn.x_height == own.x_height &&
                    isnan(drawn.width) && isnan(drawn.contrast);
    if (wholly || !in_reach)
        measures_set_proportions(measures, wholly ? goal : proportions_settle(own, drawn));
}

void controls_identify(const fontogen_controls *controls, font_identity *identity) {
    if (!isnan(controls->weight))
        identity->weight = (int)lround(controls->weight);
    if (!isnan(controls->slant))
        identity->italic = controls->slant != 0;
    if (isnan(controls->width))
        return;
    int *rank = &identity->width_class;
    for (*rank = 1; *rank < COUNT_OF(WIDTH_CLASSES); ++*rank)
        if (2 * controls->width < WIDTH_CLASSES[*rank - 1] + WIDTH_CLASSES[*rank])
            break;
}

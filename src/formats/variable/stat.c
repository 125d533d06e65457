#include "formats/variable/stat.h"

#include "formats/opentype/tables.h"

enum { AXES = 2, MOST_VALUES = 9 + 2, VALUE_NAMES = FIRST_STAT_NAME + AXES };
enum { REGULAR = 400, BOLD = 700, WEIGHT_STEP = 100 };

typedef struct {
    int axis;
    float value, linked; /* where style linking leads from it, or NaN */
    const char *name;
    bool elidable;
} axis_value;

static int list_values(style_attributes place, axis_value *values) {
    int count = 0, first = place.degrees ? round_up(place.lightest, WEIGHT_STEP) : place.lightest;
    for (int weight = first; weight <= place.heaviest; weight += WEIGHT_STEP) {
        font_identity named = {.weight = weight};
        bool regular = weight_step(&named) == REGULAR / WEIGHT_STEP;
        bool links = regular && (!place.degrees || place.heaviest >= BOLD);
        values[count++] =
            (axis_value){0, (float)weight, links ? BOLD : NAN, weight_name(&named), regular};
    }
    float leaning = place.degrees ? -place.degrees : 1;
    if (place.degrees || !place.italic)
        values[count++] = (axis_value){1, 0, leaning, "Upright", true};
    if (place.degrees || place.italic)
        values[count++] = (axis_value){1, leaning, NAN, place.degrees ? OBLIQUE : "Italic"};
    return count;
}

void write_stat(sfnt *tables, style_attributes place) {
    enum { HEADER_SIZE = 20, AXIS_SIZE = 8, OFFSETS = HEADER_SIZE + AXES * AXIS_SIZE };
    enum { PLAIN_FORMAT = 1, LINKED_FORMAT = 3, ELIDABLE = 2 };
    axis_value values[MOST_VALUES];
    int count = list_values(place, values), regular_name = END_OF_STAT_NAMES - 1;
    const char *tags[AXES] = {"wght", place.degrees ? "slnt" : "ital"};
    const char *names[AXES] = {"Weight", place.degrees ? "Slant" : "Italic"};
    buffer *stat = sfnt_replace(tables, "STAT");
    sfnt_set_name(tables, regular_name, "Regular");
    PUT16(stat, 1, 1, AXIS_SIZE, AXES, 0, HEADER_SIZE, count, 0, OFFSETS, regular_name);
    for (int axis = 0; axis < AXES; axis++) {
        buffer_append(stat, tags[axis], TAG_SIZE);
        PUT16(stat, FIRST_STAT_NAME + axis, axis);
        sfnt_set_name(tables, FIRST_STAT_NAME + axis, names[axis]);
    }
    buffer_extend(stat, 2 * (size_t)count);
    for (int i = 0; i < count; i++) {
        const axis_value *each = &values[i];
        sfnt_set_name(tables, VALUE_NAMES + i, each->name);
        link_here(stat, OFFSETS + 2 * (size_t)i, OFFSETS);
        PUT16(stat, isnan(each->linked) ? PLAIN_FORMAT : LINKED_FORMAT, each->axis,
              each->elidable ? ELIDABLE : 0, VALUE_NAMES + i);
        put_fixed(stat, each->value);
        if (!isnan(each->linked))
            put_fixed(stat, each->linked);
    }
}

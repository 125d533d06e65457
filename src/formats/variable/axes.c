/* fvar and STAT: the axes, and the names of places on them. */
#include "formats/opentype/tables.h"
#include "formats/variable/space.h"

enum {
    NAME_POSTSCRIPT_PREFIX = 25,
    AXIS_NAMES = 256,
    SLANT_NAMES = AXIS_NAMES + AXIS_COUNT, /* upright, slanted */
    INSTANCE_NAMES = SLANT_NAMES + 2,      /* two for each instance */
};
enum { REGULAR = 400, BOLD = 700, WEIGHT_STEP = 100 };

static const struct {
    const char *tag, *name;
} AXES[AXIS_COUNT] = {{"wght", "Weight"}, {"slnt", "Slant"}};

/* A sheared font is no italic, and STAT keeps that word for the axis of that name. */
static const char OBLIQUE[] = "Oblique";

static void name_instance(const font_identity *identity, name_id which, buffer *text) {
    font_name(identity, which, text);
    if (identity->italic && !text->failed) {
        text->size -= strlen("Italic");
        buffer_print(text, "%s", OBLIQUE);
    }
}

static void put_fixed(buffer *table, float value) {
    put32(table, (uint32_t)nearest_int(65536 * value));
}

static int first_named_weight(const design_space *space) {
    return round_up(space->lightest, WEIGHT_STEP);
}

static int named_weight_count(const design_space *space) {
    return (space->heaviest - first_named_weight(space)) / WEIGHT_STEP + 1;
}

/* The name of an instance's style; its PostScript name follows. */
static int instance_name(int weight, bool slanted) {
    return INSTANCE_NAMES + 4 * (weight / WEIGHT_STEP - 1) + 2 * slanted;
}

static void set_name(sfnt *tables, int id, buffer *text, size_t skipped) {
    sfnt_set_name(tables, id, text->failed ? "" : buffer_text(text) + skipped);
    sfnt_edit(tables, "name")->failed |= text->failed;
    buffer_release(text);
}

static void put_instance(sfnt *tables, const design_space *space, int weight, bool slanted) {
    font_identity identity = space->masters[0].identity;
    bool usual = weight == identity.weight && !slanted;
    identity.weight = weight;
    identity.italic = slanted;
    int id = instance_name(weight, slanted);
    buffer text = {0}, *fvar = sfnt_edit(tables, "fvar");
    name_instance(&identity, NAME_FULL, &text);
    set_name(tables, id, &text, strlen(identity.family) + 1);
    if (!usual) {
        name_instance(&identity, NAME_POSTSCRIPT, &text);
        set_name(tables, id + 1, &text, 0);
    }
    PUT16(fvar, usual ? NAME_STYLE : id, 0);
    put_fixed(fvar, (float)weight);
    put_fixed(fvar, slanted ? -space->degrees : 0);
    PUT16(fvar, usual ? NAME_POSTSCRIPT : id + 1);
}

static void write_fvar(sfnt *tables, const design_space *space) {
    enum { HEADER_SIZE = 16, AXIS_SIZE = 20, INSTANCE_SIZE = 6 + 4 * AXIS_COUNT };
    const float ranges[AXIS_COUNT][3] = {
        {(float)space->lightest, (float)space->masters[0].identity.weight, (float)space->heaviest},
        {-space->degrees, 0, 0}};
    buffer *fvar = sfnt_replace(tables, "fvar");
    PUT16(fvar, 1, 0, HEADER_SIZE, 2, AXIS_COUNT, AXIS_SIZE, 2 * named_weight_count(space),
          INSTANCE_SIZE);
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        buffer_append(fvar, AXES[axis].tag, TAG_SIZE);
        for (int i = 0; i < 3; i++)
            put_fixed(fvar, ranges[axis][i]);
        PUT16(fvar, 0, AXIS_NAMES + axis);
        sfnt_set_name(tables, AXIS_NAMES + axis, AXES[axis].name);
    }
    for (int slanted = 0; slanted < 2; slanted++)
        for (int weight = first_named_weight(space); weight <= space->heaviest;
             weight += WEIGHT_STEP)
            put_instance(tables, space, weight, slanted);
}

/* `linked` is the value that style linking leads to, or NaN. */
static void put_axis_value(buffer *stat, int axis, bool elidable, int name, float value,
                           float linked) {
    enum { PLAIN_FORMAT = 1, LINKED_FORMAT = 3, ELIDABLE = 2 };
    PUT16(stat, isnan(linked) ? PLAIN_FORMAT : LINKED_FORMAT, axis, elidable ? ELIDABLE : 0, name);
    put_fixed(stat, value);
    if (!isnan(linked))
        put_fixed(stat, linked);
}

static void write_stat(sfnt *tables, const design_space *space) {
    enum { HEADER_SIZE = 20, AXIS_SIZE = 8, OFFSETS = HEADER_SIZE + AXIS_COUNT * AXIS_SIZE };
    sfnt_set_name(tables, SLANT_NAMES, "Upright");
    sfnt_set_name(tables, SLANT_NAMES + 1, OBLIQUE);
    buffer *stat = sfnt_replace(tables, "STAT");
    int weights = named_weight_count(space);
    PUT16(stat, 1, 1, AXIS_SIZE, AXIS_COUNT, 0, HEADER_SIZE, weights + 2, 0, OFFSETS, NAME_STYLE);
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        buffer_append(stat, AXES[axis].tag, TAG_SIZE);
        PUT16(stat, AXIS_NAMES + axis, axis);
    }
    buffer_extend(stat, 2 * ((size_t)weights + 2));
    for (int i = 0; i < weights + 2; i++) {
        int weight = first_named_weight(space) + WEIGHT_STEP * i;
        bool links = weight == REGULAR && space->heaviest >= BOLD;
        link_here(stat, OFFSETS + 2 * (size_t)i, OFFSETS);
        if (i < weights)
            put_axis_value(stat, WEIGHT_AXIS, weight == REGULAR, instance_name(weight, false),
                           (float)weight, links ? BOLD : NAN);
        else if (i == weights)
            put_axis_value(stat, SLANT_AXIS, true, SLANT_NAMES, 0, -space->degrees);
        else
            put_axis_value(stat, SLANT_AXIS, false, SLANT_NAMES + 1, -space->degrees, NAN);
    }
}

void write_axes(sfnt *tables, const design_space *space) {
    buffer prefix = {0};
    font_name(&space->masters[0].identity, NAME_POSTSCRIPT, &prefix);
    if (!prefix.failed)
        prefix.data[strcspn(buffer_text(&prefix), "-")] = 0;
    set_name(tables, NAME_POSTSCRIPT_PREFIX, &prefix, 0);
    write_fvar(tables, space);
    write_stat(tables, space);
}

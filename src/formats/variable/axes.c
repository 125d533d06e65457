/* fvar: the axes, and the named instances. */
#include "formats/opentype/tables.h"
#include "formats/variable/space.h"
#include "formats/variable/stat.h"

enum { NAME_POSTSCRIPT_PREFIX = 25, WEIGHT_STEP = 100 };

static const char *const AXIS_TAGS[AXIS_COUNT] = {"wght", "slnt"};

static void name_instance(const font_identity *identity, name_id which, buffer *text) {
    font_name(identity, which, text);
    if (identity->italic && !text->failed) {
        text->size -= strlen("Italic");
        buffer_print(text, "%s", OBLIQUE);
    }
}

static int first_named_weight(const design_space *space) {
    return round_up(space->lightest, WEIGHT_STEP);
}

static int named_weight_count(const design_space *space) {
    return (space->heaviest - first_named_weight(space)) / WEIGHT_STEP + 1;
}

/* The name of an instance's style; its PostScript name follows. */
static int instance_name(int weight, bool slanted) {
    return END_OF_STAT_NAMES + 4 * (weight / WEIGHT_STEP - 1) + 2 * slanted;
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
        buffer_append(fvar, AXIS_TAGS[axis], TAG_SIZE);
        for (int i = 0; i < 3; i++)
            put_fixed(fvar, ranges[axis][i]);
        PUT16(fvar, 0, FIRST_STAT_NAME + axis);
    }
    for (int slanted = 0; slanted < 2; slanted++)
        for (int weight = first_named_weight(space); weight <= space->heaviest;
             weight += WEIGHT_STEP)
            put_instance(tables, space, weight, slanted);
}

void write_axes(sfnt *tables, const design_space *space) {
    buffer prefix = {0};
    font_name(&space->masters[0].identity, NAME_POSTSCRIPT, &prefix);
    if (!prefix.failed)
        prefix.data[strcspn(buffer_text(&prefix), "-")] = 0;
    set_name(tables, NAME_POSTSCRIPT_PREFIX, &prefix, 0);
    write_fvar(tables, space);
    write_stat(tables, (style_attributes){space->lightest, space->heaviest, space->degrees});
}

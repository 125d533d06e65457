/* A UFO's kerning. It has groups and exceptions to them, and a typeface only groups, so a glyph
 * that a pair names by itself gets a group of its own, which inherits its former group's pairs. */
#include "drawings/ufo.h"

#include <stdio.h>

enum { MOST_PAIRS = 4000000 };

typedef struct {
    typeface *font;
    const json_t *indices, *groups;
    /* By side: for each name that pairs use, the typeface's groups that it covers. */
    json_t *covered[2];
    json_t *amounts; /* by "first second" */
} kerning_reader;

static void add_single(kerning_reader *reader, pair_side side, const char *name) {
    int index = glyph_named(reader->indices, name);
    if (index < 0 || json_object_get(reader->groups, name) ||
        json_object_get(reader->covered[side], name))
        return;
    int own = typeface_glyph(reader->font, index)->groups[side] =
        reader->font->group_counts[side]++;
    json_object_set_new(reader->covered[side], name, json_pack("[i]", own));
}

static void add_group(kerning_reader *reader, pair_side side, const char *name) {
    const json_t *members = json_object_get(reader->groups, name);
    if (!members || json_object_get(reader->covered[side], name))
        return;
    int own = reader->font->group_counts[side]++;
    json_t *covered = json_pack("[i]", own);
    for (size_t i = 0; i < json_array_size(members); i++) {
        const char *member = json_string_value(json_array_get(members, i));
        int index = glyph_named(reader->indices, member);
        if (index < 0)
            continue;
        int *group = &typeface_glyph(reader->font, index)->groups[side];
        if (*group == NO_GROUP)
            *group = own;
        else if (json_object_get(reader->covered[side], member))
            json_array_append_new(covered, json_integer(*group));
    }
    json_object_set_new(reader->covered[side], name, covered);
}

static void add_pair(kerning_reader *reader, const char *first, const char *second, double amount) {
    const json_t *firsts = json_object_get(reader->covered[AS_FIRST], first);
    const json_t *seconds = json_object_get(reader->covered[AS_SECOND], second);
    for (size_t i = 0; i < json_array_size(firsts) * json_array_size(seconds); i++) {
        kerning_pair pair = {
            {(int)json_integer_value(json_array_get(firsts, i / json_array_size(seconds))),
             (int)json_integer_value(json_array_get(seconds, i % json_array_size(seconds)))},
            (int)lrint(fmax(fmin(amount, INT16_MAX), INT16_MIN))};
        char key[32];
        snprintf(key, sizeof key, "%d %d", pair.groups[AS_FIRST], pair.groups[AS_SECOND]);
        if (json_object_size(reader->amounts) > MOST_PAIRS)
            return;
        if (pair.amount && !json_object_get(reader->amounts, key))
            buffer_append(&reader->font->kerning, &pair, sizeof pair);
        json_object_set_new(reader->amounts, key, json_true());
    }
}

static void each_name(kerning_reader *reader, json_t *kerning,
                      void (*add)(kerning_reader *, pair_side, const char *)) {
    const char *first, *second;
    json_t *row, *amount;
    json_object_foreach(kerning, first, row) {
        add(reader, AS_FIRST, first);
        json_object_foreach(row, second, amount) {
            add(reader, AS_SECOND, second);
        }
    }
}

/* The pairs of one rank: 0 for two glyphs, which beat all others, up to 3 for two groups. */
static void add_pairs(kerning_reader *reader, json_t *kerning, int rank) {
    const char *first, *second;
    json_t *row, *amount;
    json_object_foreach(kerning, first, row) {
        json_object_foreach(row, second, amount) {
            if (2 * !!json_object_get(reader->groups, first) +
                    !!json_object_get(reader->groups, second) ==
                rank)
                add_pair(reader, first, second, json_number_value(amount));
        }
    }
}

bool ufo_read_kerning(const ufo_folder *ufo, typeface *font, const json_t *indices,
                      fontogen_error *error) {
    json_t *groups = ufo_plist(ufo, "groups.plist", error);
    json_t *kerning = groups ? ufo_plist(ufo, "kerning.plist", error) : NULL;
    kerning_reader reader = {font, indices, groups, {json_object(), json_object()}, json_object()};
    each_name(&reader, kerning, add_single);
    each_name(&reader, kerning, add_group);
    for (int rank = 0; rank < 4; rank++)
        add_pairs(&reader, kerning, rank);
    bool ok = kerning && (json_object_size(reader.amounts) <= MOST_PAIRS ||
                          fail(error, FONTOGEN_BAD_FILE, "%s is over the limit of %d kerning pairs",
                               ufo->path, MOST_PAIRS));
    json_decref(reader.covered[AS_FIRST]);
    json_decref(reader.covered[AS_SECOND]);
    json_decref(reader.amounts);
    json_decref(kerning);
    json_decref(groups);
    return ok;
}

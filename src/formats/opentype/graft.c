/* The new GPOS has fresh lists of scripts, features and lookups, followed by both old tables whole.
 * Every lookup becomes an extension that points into one of them, and the font's own keep their
 * numbers, which its contextual lookups rely on. */
#include "formats/opentype/graft.h"

#include "formats/reading/read_lookups.h"

enum { SCRIPTS = 4, FEATURES = 6, LOOKUPS = 8 };             /* in the header */
enum { GLYPH_CLASSES = 4, GDEF_SETS = 12, GDEF_STORE = 14 }; /* in GDEF's */
enum { RECORD_SIZE = 6, NO_FEATURE = 0xFFFF, USES_MARK_SET = 16, OWN_MARK_CLASS = 0xFF00 };
enum { MOST_ADDED = 8, SIZE_PARAMETERS = 10 };

/* A feature of the result: one of the font's, one of ours, or both. */
typedef struct {
    char tag[TAG_SIZE];
    int own, ours; /* -1 for none */
} feature;

typedef struct {
    byte_span own, ours;
    buffer features;
    int *places; /* of the font's features in the result, then of ours */
    buffer *out;
} grafter;

static int count_of(byte_span table, size_t list) {
    return get16(follow(table, list), 0);
}

static const char *tag_at(byte_span list, size_t first, int index) {
    byte_span tag = span_part(list, first + RECORD_SIZE * (size_t)index, TAG_SIZE);
    return tag.size ? (const char *)tag.data : "    ";
}

static byte_span record_at(byte_span list, size_t first, int index) {
    return follow(list, first + RECORD_SIZE * (size_t)index + TAG_SIZE);
}

/* In a list of scripts or features. */
static int find_tag(byte_span list, const char *tag) {
    for (int i = 0; i < get16(list, 0); i++)
        if (!tag || memcmp(tag_at(list, 2, i), tag, TAG_SIZE) == 0)
            return i;
    return -1;
}

bool has_feature(byte_span table, const char *tag) {
    return find_tag(follow(table, FEATURES), tag) >= 0;
}

bool can_graft(const sfnt *tables) {
    enum { FEATURE_VARIATIONS = 10 };
    byte_span gpos = sfnt_find(tables, "GPOS");
    return get16(gpos, 2) == 0 || !get32(gpos, FEATURE_VARIATIONS);
}

static int by_tag(const void *a, const void *b) {
    int order = memcmp(a, b, TAG_SIZE);
    return order ? order : ((const feature *)a)->own - ((const feature *)b)->own;
}

static void list_features(grafter *work) {
    byte_span own = follow(work->own, FEATURES), ours = follow(work->ours, FEATURES);
    for (int i = 0; i < get16(own, 0) + get16(ours, 0); i++) {
        bool theirs = i < get16(own, 0);
        const char *tag = theirs ? tag_at(own, 2, i) : tag_at(ours, 2, i - get16(own, 0));
        APPEND_ITEM(feature, &work->features, {tag[0], tag[1], tag[2], tag[3]}, theirs ? i : -1,
                    find_tag(ours, tag));
    }
    sort_items(&work->features, sizeof(feature), by_tag);
    int index = 0;
    FOR_EACH (const feature, f, &work->features)
        work->places[f->own >= 0 ? f->own : get16(own, 0) + f->ours] = index++;
}

/* A language gets each feature of ours that it has none of the same tag for. */
static void put_language(const grafter *work, byte_span language) {
    byte_span own = follow(work->own, FEATURES), ours = follow(work->ours, FEATURES);
    int required = language.size ? get16(language, 2) : NO_FEATURE, count = get16(own, 0);
    size_t start = work->out->size;
    bool served[MOST_ADDED + 1] = {false};
    PUT16(work->out, 0, required < count ? work->places[required] : NO_FEATURE, 0);
    for (int i = 0; i < get16(language, 4); i++) {
        int index = get16(language, 6 + 2 * (size_t)i);
        if (index < count) {
            PUT16(work->out, work->places[index]);
            served[min_int(find_tag(ours, tag_at(own, 2, index)) + 1, MOST_ADDED)] = true;
        }
    }
    for (int i = 0; i < min_int(get16(ours, 0), MOST_ADDED - 1); i++)
        if (!served[i + 1])
            PUT16(work->out, work->places[count + i]);
    set16(work->out, start + 4, (int)(work->out->size - start - 6) / 2);
}

static void put_script(const grafter *work, byte_span script) {
    buffer *out = work->out;
    size_t start = out->size;
    PUT16(out, 0, get16(script, 2));
    for (int i = 0; i < get16(script, 2); i++) {
        buffer_append(out, tag_at(script, 4, i), TAG_SIZE);
        PUT16(out, 0);
    }
    link_here(out, start, start);
    put_language(work, follow(script, 0));
    for (int i = 0; i < get16(script, 2) && !out->failed; i++) {
        link_here(out, start + 4 + RECORD_SIZE * (size_t)i + TAG_SIZE, start);
        put_language(work, record_at(script, 4, i));
    }
}

/* Shapers set Latin by "latn", or else by "DFLT", which is added if the font has neither. */
static void put_scripts(const grafter *work) {
    byte_span list = follow(work->own, SCRIPTS);
    int extra = find_tag(list, "latn") < 0 && find_tag(list, "DFLT") < 0, count = get16(list, 0);
    size_t start = work->out->size;
    PUT16(work->out, count + extra);
    for (int i = -extra; i < count; i++) {
        buffer_append(work->out, i < 0 ? "DFLT" : tag_at(list, 2, i), TAG_SIZE);
        PUT16(work->out, 0);
    }
    for (int i = -extra; i < count && !work->out->failed; i++) {
        link_here(work->out, start + 2 + RECORD_SIZE * (size_t)(i + extra) + TAG_SIZE, start);
        put_script(work, i < 0 ? (byte_span){0} : record_at(list, 2, i));
    }
}

static void put_features(const grafter *work) {
    buffer *out = work->out;
    size_t start = out->size, record = start + 2;
    PUT16(out, ITEM_COUNT(feature, &work->features));
    FOR_EACH (const feature, f, &work->features) {
        buffer_append(out, f->tag, TAG_SIZE);
        PUT16(out, 0);
    }
    FOR_EACH (const feature, f, &work->features) {
        byte_span own =
            f->own < 0 ? (byte_span){0} : record_at(follow(work->own, FEATURES), 2, f->own);
        byte_span ours =
            f->ours < 0 ? (byte_span){0} : record_at(follow(work->ours, FEATURES), 2, f->ours);
        byte_span sizes = span_part(follow(own, 0), 0, SIZE_PARAMETERS);
        size_t here = out->size;
        link_here(out, record + TAG_SIZE, start);
        record += RECORD_SIZE;
        PUT16(out, 0, get16(own, 2) + get16(ours, 2));
        for (int i = 0; i < get16(own, 2) && !out->failed; i++)
            PUT16(out, get16(own, 4 + 2 * (size_t)i));
        for (int i = 0; i < get16(ours, 2); i++)
            PUT16(out, count_of(work->own, LOOKUPS) + get16(ours, 4 + 2 * (size_t)i));
        if (sizes.size) {
            link_here(out, here, here);
            buffer_append(out, sizes.data, sizes.size);
        }
    }
}

/* `base` is where `table` will lie in the result. The mark classes of ours are not the font's. */
static void put_lookup(buffer *out, byte_span table, int index, size_t base, bool ours) {
    byte_span old = follow(follow(table, LOOKUPS), 2 + 2 * (size_t)index);
    int flags = get16(old, 2), count = get16(old, 4);
    size_t start = out->size;
    PUT16(out, GPOS_EXTENSION, ours ? flags & ~OWN_MARK_CLASS : flags, count);
    buffer_extend(out, 2 * (size_t)count);
    if (flags & USES_MARK_SET)
        PUT16(out, get16(old, 6 + 2 * (size_t)count));
    for (int s = 0; s < count && !out->failed; s++) {
        int type = 0;
        byte_span subtable = lookup_subtable(table, GPOS_EXTENSION, index, s, &type);
        size_t target = base + (subtable.size ? (size_t)(subtable.data - table.data) : 0),
               here = out->size;
        link_here(out, start + 6 + 2 * (size_t)s, start);
        PUT16(out, 1, type);
        put32(out, (uint32_t)(target - here));
    }
}

static void put_lists(const grafter *work, size_t base) {
    buffer *out = work->out;
    int own = count_of(work->own, LOOKUPS), all = own + count_of(work->ours, LOOKUPS);
    PUT16(out, 1, 0, 0, 0, 0);
    link_here(out, SCRIPTS, 0);
    put_scripts(work);
    link_here(out, FEATURES, 0);
    put_features(work);
    link_here(out, LOOKUPS, 0);
    size_t start = out->size;
    PUT16(out, all);
    buffer_extend(out, 2 * (size_t)all);
    for (int i = 0; i < all && !out->failed; i++) {
        link_here(out, start + 2 + 2 * (size_t)i, start);
        if (i < own)
            put_lookup(out, work->own, i, base, false);
        else
            put_lookup(out, work->ours, i - own, base + round_up((int)work->own.size, 2), true);
    }
}

static void graft_positions(byte_span own, byte_span ours, buffer *out) {
    grafter work = {own, ours, .out = out};
    work.places = calloc(count_of(own, FEATURES) + count_of(ours, FEATURES) + 1, sizeof(int));
    if (work.places) {
        list_features(&work);
        put_lists(&work, 0); /* once to learn their size */
        size_t size = out->size;
        out->size = 0;
        put_lists(&work, size);
    }
    buffer_append(out, own.data, own.size);
    buffer_extend(out, own.size % 2);
    buffer_append(out, ours.data, ours.size);
    out->failed |= !work.places || work.features.failed;
    buffer_release(&work.features);
    free(work.places);
}

/* A header and new classes, then the old table, which keeps its other parts. */
static void graft_classes(byte_span own, byte_span ours, int glyph_count, int first_new,
                          buffer *out) {
    int version = min_int(get16(own, 2), 3);
    size_t shorts = version >= 2 ? GDEF_STORE : GDEF_SETS, header = shorts + (version == 3 ? 4 : 0);
    buffer classes = {0};
    for (int g = 0; g < glyph_count; g++) {
        int class = class_of(follow(own, GLYPH_CLASSES), g);
        bool open = !class && (g >= first_new || !get16(own, GLYPH_CLASSES));
        APPEND_ITEM(int, &classes, open ? class_of(follow(ours, GLYPH_CLASSES), g) : class);
    }
    PUT16(out, 1, version, (int)header);
    buffer_extend(out, header - out->size);
    put_classes(out, &classes);
    for (size_t field = GLYPH_CLASSES + 2; field < shorts; field += 2) {
        size_t moved = get16(own, field) ? get16(own, field) + out->size : 0;
        set16(out, field, (int)moved);
        out->failed |= moved > UINT16_MAX;
    }
    if (version == 3 && get32(own, GDEF_STORE)) {
        size_t moved = get32(own, GDEF_STORE) + out->size;
        set16(out, GDEF_STORE, (int)(moved >> 16));
        set16(out, GDEF_STORE + 2, (int)(moved & 0xFFFF));
    }
    buffer_append(out, own.data, own.size);
    buffer_release(&classes);
}

static void take_table(sfnt *tables, const char *tag, buffer *made) {
    put_part(sfnt_replace(tables, tag), made);
}

void graft_layout(sfnt *tables, const sfnt *ours, int glyph_count, int first_new) {
    byte_span gsub = sfnt_find(ours, "GSUB"), gpos = sfnt_find(ours, "GPOS"),
              gdef = sfnt_find(ours, "GDEF");
    buffer made = {0};
    for (int i = 0; i < ours->count; i++)
        tables->excess.failed |= ours->tables[i].data.failed || ours->excess.failed;
    if (gsub.size && !has_feature(sfnt_find(tables, "GSUB"), NULL))
        buffer_append(sfnt_replace(tables, "GSUB"), gsub.data, gsub.size);
    if (gpos.size && !sfnt_find(tables, "GPOS").size && !sfnt_find(tables, "GDEF").size) {
        buffer_append(sfnt_replace(tables, "GPOS"), gpos.data, gpos.size);
    } else if (gpos.size) {
        graft_positions(sfnt_find(tables, "GPOS"), gpos, &made);
        take_table(tables, "GPOS", &made);
    }
    if (gdef.size && !sfnt_find(tables, "GDEF").size) {
        buffer_append(sfnt_replace(tables, "GDEF"), gdef.data, gdef.size);
    } else if (gdef.size) {
        graft_classes(sfnt_find(tables, "GDEF"), gdef, glyph_count, first_new, &made);
        take_table(tables, "GDEF", &made);
    }
}

#include "formats/ufo/ufo.h"

#include "font/kerning_groups.h"
#include "formats/opentype/layout.h"
#include "formats/ufo/plist.h"

#include <stdio.h>

enum { GROUP_NAME_SIZE = GLYPH_NAME_SIZE + 16 };

static void write_metainfo(buffer *plist) {
    plist_start(plist, "dict");
    plist_string(plist, 1, "creator", "org.fontogen");
    plist_number(plist, 1, "formatVersion", 3);
    plist_end(plist, "dict");
}

static void write_layers(buffer *plist) {
    plist_start(plist, "array");
    plist_open(plist, 1, NULL, "array");
    plist_string(plist, 2, NULL, "public.default");
    plist_string(plist, 2, NULL, "glyphs");
    plist_close(plist, 1, "array");
    plist_end(plist, "array");
}

static void write_lib(buffer *plist, const typeface *font, const int *ligature_parts) {
    plist_start(plist, "dict");
    if (font->record.size)
        plist_string(plist, 1, UFO_RECORD_KEY, buffer_text(&font->record));
    plist_open(plist, 1, "public.glyphOrder", "array");
    FOR_EACH (const font_glyph, source, &font->glyphs)
        plist_string(plist, 2, NULL, source->name);
    plist_close(plist, 1, "array");
    plist_open(plist, 1, "public.openTypeCategories", "dict");
    for (int g = 1; g < typeface_glyph_count(font); g++)
        plist_string(plist, 2, typeface_glyph(font, g)->name,
                     typeface_glyph(font, g)->is_mark ? "mark"
                     : ligature_parts[g]              ? "ligature"
                                                      : "base");
    plist_close(plist, 1, "dict");
    plist_end(plist, "dict");
}

static void add_glyphs(buffer *files, const typeface *font, const int *ligature_parts) {
    buffer contents = {0};
    plist_start(&contents, "dict");
    for (int g = 0; g < typeface_glyph_count(font); g++) {
        buffer name = {0};
        print_glif_name(&name, typeface_glyph(font, g)->name);
        plist_string(&contents, 1, typeface_glyph(font, g)->name, buffer_text(&name));
        write_glif(add_named_file(files, "glyphs/%s", buffer_text(&name)), font, g,
                   ligature_parts[g]);
        contents.failed |= name.failed;
        buffer_release(&name);
    }
    plist_end(&contents, "dict");
    put_part(add_named_file(files, "glyphs/contents.plist"), &contents);
}

/* A group is named for its first glyph, and a group of one is that glyph itself. */
static const char *name_group(char name[GROUP_NAME_SIZE], const typeface *font,
                              const group_members *members, pair_side side, int group) {
    int first = first_member(members, side, group);
    const char *own = typeface_glyph(font, first)->name;
    if (next_member(members, side, first) < 0)
        return own;
    snprintf(name, GROUP_NAME_SIZE, "public.kern%c.%s", '1' + (int)side, own);
    return name;
}

static void write_groups(buffer *plist, const typeface *font, const group_members *members) {
    char name[GROUP_NAME_SIZE];
    plist_start(plist, "dict");
    for (pair_side side = AS_FIRST; side <= AS_SECOND; side++)
        for (int group = 0; group < font->group_counts[side]; group++) {
            int first = first_member(members, side, group);
            if (first < 0 || next_member(members, side, first) < 0)
                continue;
            plist_open(plist, 1, name_group(name, font, members, side, group), "array");
            for (int g = first; g >= 0; g = next_member(members, side, g))
                plist_string(plist, 2, NULL, typeface_glyph(font, g)->name);
            plist_close(plist, 1, "array");
        }
    plist_end(plist, "dict");
}

static void write_kerning(buffer *plist, const typeface *font, const group_members *members) {
    char name[GROUP_NAME_SIZE];
    buffer pairs = {0};
    sorted_pairs(font, &pairs);
    plist_start(plist, "dict");
    int row = NO_GROUP;
    FOR_EACH (const placed_pair, p, &pairs) {
        const int *groups = p->pair.groups;
        if (first_member(members, AS_FIRST, groups[AS_FIRST]) < 0 ||
            first_member(members, AS_SECOND, groups[AS_SECOND]) < 0)
            continue;
        if (row != groups[AS_FIRST]) {
            if (row != NO_GROUP)
                plist_close(plist, 1, "dict");
            row = groups[AS_FIRST];
            plist_open(plist, 1, name_group(name, font, members, AS_FIRST, row), "dict");
        }
        plist_number(plist, 2, name_group(name, font, members, AS_SECOND, groups[AS_SECOND]),
                     p->pair.amount);
    }
    if (row != NO_GROUP)
        plist_close(plist, 1, "dict");
    plist_end(plist, "dict");
    plist->failed |= pairs.failed;
    buffer_release(&pairs);
}

void ufo_files(const typeface *font, const sfnt *tables, buffer *files) {
    buffer counts = {0};
    count_ligature_parts(font, &counts);
    group_members members;
    files->failed |= !group_members_find(&members, font) || counts.failed;
    if (!files->failed) {
        write_metainfo(add_named_file(files, UFO_SIGN));
        write_layers(add_named_file(files, "layercontents.plist"));
        write_fontinfo(add_named_file(files, "fontinfo.plist"), font, tables);
        write_lib(add_named_file(files, "lib.plist"), font, (const int *)counts.data);
        write_groups(add_named_file(files, "groups.plist"), font, &members);
        write_kerning(add_named_file(files, "kerning.plist"), font, &members);
        write_features(add_named_file(files, "features.fea"), font);
        add_glyphs(files, font, (const int *)counts.data);
    }
    group_members_release(&members);
    buffer_release(&counts);
}

#include "complete/extend.h"

#include "complete/notices.h"
#include "font/kerning_groups.h"
#include "formats/opentype/layout.h"
#include "formats/ufo/ufo.h"

#include <stdio.h>

typedef enum { CONTENTS, INFO, GROUPS, KERNING, PLIST_COUNT } plist_kind;
static const char *const PLISTS[PLIST_COUNT] = {"glyphs/contents.plist", "fontinfo.plist",
                                                "groups.plist", "kerning.plist"};

static void add_glif(ufo_folder *ufo, const typeface *font, int index, json_t *contents) {
    const char *name = typeface_glyph(font, index)->name;
    buffer path = {0};
    buffer_print(&path, "glyphs/%s",
                 json_is_string(json_object_get(contents, name))
                     ? json_string_value(json_object_get(contents, name))
                     : "");
    if (!json_object_get(contents, name)) {
        print_glif_name(&path, name);
        while (ufo_file(ufo, buffer_text(&path)) && !path.failed) /* another glyph has that file */
            buffer_print(&path, ".glif");
        json_object_set_new(
            contents, name,
            json_string(buffer_text(&path) + (path.failed ? 0 : strlen("glyphs/"))));
    }
    buffer *glif = ufo_replace_file(ufo, buffer_text(&path));
    if (glif)
        write_glif(glif, font, index, 0);
    ufo->files.failed |= !glif || glif->failed || path.failed;
    buffer_release(&path);
}

static void set_name(json_t *info, const char *key, const sources *read, name_id which) {
    buffer text = {0};
    completed_name(read, which, &text);
    if (text.size)
        json_object_set_new(info, key, json_string(buffer_text(&text)));
    buffer_release(&text);
}

static void set_names(json_t *info, const sources *read, bool renamed) {
    static const char *const DERIVED[] = {"styleMapFamilyName",
                                          "postscriptFontName",
                                          "postscriptFullName",
                                          "macintoshFONDName",
                                          "openTypeNameUniqueID",
                                          "openTypeNamePreferredFamilyName",
                                          "openTypeNameCompatibleFullName",
                                          "openTypeNameWWSFamilyName",
                                          "openTypeNameRecords"};
    set_name(info, "copyright", read, NAME_COPYRIGHT);
    set_name(info, "openTypeNameLicense", read, NAME_LICENCE);
    set_name(info, "openTypeNameLicenseURL", read, NAME_LICENCE_URL);
    if (renamed)
        json_object_set_new(info, "familyName", json_string(read->font.identity.family));
    for (int i = 0; renamed && i < COUNT_OF(DERIVED); i++)
        json_object_del(info, DERIVED[i]);
}

/* The glyphs that the user's groups of one side hold, as the keys of an object. */
static json_t *grouped_glyphs(json_t *groups, const char *prefix) {
    json_t *held = json_object(), *members;
    const char *name;
    json_object_foreach(groups, name, members) {
        for (size_t i = 0;
             strncmp(name, prefix, strlen(prefix)) == 0 && i < json_array_size(members); i++)
            json_object_set_new(held, json_string_value(json_array_get(members, i)), json_true());
    }
    return held;
}

/* For each of the typeface's groups, the names that stand for it in pairs. New glyphs form a group,
 * and the user's stand alone, since a glyph may be in one group only. */
static json_t *name_groups(const typeface *font, const additions *added,
                           const group_members *members, pair_side side, json_t *groups) {
    const char *prefix = side == AS_FIRST ? "public.kern1." : "public.kern2.";
    json_t *all = json_array(), *held = grouped_glyphs(groups, prefix);
    for (int group = 0; group < font->group_counts[side]; group++) {
        json_t *names = json_array();
        bool ours = true;
        for (int g = first_member(members, side, group); g >= 0;
             g = next_member(members, side, g)) {
            json_array_append_new(names, json_string(typeface_glyph(font, g)->name));
            ours &= origin_of(added, g)->is_new &&
                    !json_object_get(held, typeface_glyph(font, g)->name);
        }
        char name[2 * GLYPH_NAME_SIZE] = "";
        if (ours && json_array_size(names) > 1)
            snprintf(name, sizeof name, "%s%s", prefix,
                     json_string_value(json_array_get(names, 0)));
        if (*name && !json_object_get(groups, name)) {
            json_object_set_new(groups, name, names);
            names = json_pack("[s]", name);
        }
        json_array_append_new(all, names);
    }
    json_decref(held);
    return all;
}

static bool add_kerning(const typeface *font, const additions *added, json_t *groups,
                        json_t *kerning) {
    group_members members;
    bool ok = group_members_find(&members, font);
    json_t *names[2] = {NULL, NULL};
    for (pair_side side = AS_FIRST; ok && side <= AS_SECOND; side++)
        names[side] = name_groups(font, added, &members, side, groups);
    FOR_EACH (const kerning_pair, pair, &added->kerning) {
        const json_t *firsts = json_array_get(names[AS_FIRST], pair->groups[AS_FIRST]);
        const json_t *seconds = json_array_get(names[AS_SECOND], pair->groups[AS_SECOND]);
        for (size_t i = 0; i < json_array_size(firsts) * json_array_size(seconds); i++) {
            const char *first =
                json_string_value(json_array_get(firsts, i / json_array_size(seconds)));
            const char *second =
                json_string_value(json_array_get(seconds, i % json_array_size(seconds)));
            if (!json_object_get(kerning, first))
                json_object_set_new(kerning, first, json_object());
            if (!json_object_get(json_object_get(kerning, first), second))
                json_object_set_new(json_object_get(kerning, first), second,
                                    json_integer(pair->amount));
        }
    }
    json_decref(names[AS_FIRST]);
    json_decref(names[AS_SECOND]);
    group_members_release(&members);
    return ok;
}

/* Whether a new glyph has taken this one's character, which its file must then give up. */
static bool is_displaced(const sources *read, int index) {
    FOR_EACH (const int, displaced, &read->displaced)
        if (*displaced == index)
            return true;
    return false;
}

static bool extend(sources *read, const additions *added, bool renamed,
                   json_t *plists[PLIST_COUNT]) {
    const typeface *font = &read->font;
    for (int g = 0; g < typeface_glyph_count(font); g++)
        if (origin_of(added, g)->is_new || is_displaced(read, g) ||
            !json_object_get(plists[CONTENTS], typeface_glyph(font, g)->name))
            add_glif(&read->ufo, font, g, plists[CONTENTS]);
    set_names(plists[INFO], read, renamed);
    bool ok = add_kerning(font, added, plists[GROUPS], plists[KERNING]);
    for (plist_kind kind = 0; ok && kind < PLIST_COUNT; kind++) {
        buffer *file = ufo_replace_file(&read->ufo, PLISTS[kind]);
        if ((ok = file != NULL))
            plist_write(plists[kind], file);
    }
    if (ok && ITEM_COUNT(substitution, &font->substitutions) > added->first_rule) {
        buffer *file = ufo_replace_file(&read->ufo, "features.fea");
        if ((ok = file != NULL))
            write_features(file, font);
    }
    return ok && !read->ufo.files.failed;
}

bool extend_ufo(sources *read, const additions *added, bool renamed, fontogen_error *error) {
    json_t *plists[PLIST_COUNT] = {0};
    bool ok = true;
    for (plist_kind kind = 0; ok && kind < PLIST_COUNT; kind++)
        ok = (plists[kind] = ufo_plist(&read->ufo, PLISTS[kind], error)) != NULL;
    ok = ok && (extend(read, added, renamed, plists) || fail_memory(error));
    for (plist_kind kind = 0; kind < PLIST_COUNT; kind++)
        json_decref(plists[kind]);
    return ok;
}

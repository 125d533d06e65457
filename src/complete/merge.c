#include "complete/merge.h"

#include "assembly/repertoire.h"
#include "complete/gauge.h"
#include "complete/subset.h"

#include "drawings/artwork.h"

typedef struct {
    typeface *whole;
    const typeface *made;
    float scale, baseline;
    additions *added;
    int pitch;   /* the advance of all the user's glyphs, or 0 */
    int *places; /* by glyph of `made`: its copy in `whole`, or -1 */
} merger;

bool has_character(const typeface *font, char32_t character) {
    bool space = character == ' ' || character == NO_BREAK_SPACE;
    return (space ? typeface_find(font, character) : find_inked(font, character)) >= 0;
}

static point scaled(const merger *work, point p) {
    return (point){roundf(p.x * work->scale), roundf(p.y * work->scale)};
}

static point placed(const merger *work, point p) {
    return plus(scaled(work, p), (point){0, work->baseline});
}

static void take_anchors(const merger *work, font_glyph *own, const font_glyph *source) {
    for (anchor_kind kind = 0; kind < ANCHOR_KIND_COUNT; kind++)
        if (!own->anchors[kind].present && (!own->is_mark || source->is_mark))
            own->anchors[kind] =
                (anchor){source->anchors[kind].present, placed(work, source->anchors[kind].at)};
}

static bool is_a_part(const typeface *font, int index) {
    FOR_EACH (const font_glyph, other, &font->glyphs)
        for (int i = 0; i < other->component_count; i++)
            if (other->components[i].glyph == index)
                return true;
    return false;
}

/* The blank that the user keeps for a character, if no other character shares it; or a new glyph.
 */
static int make_room(merger *work, const font_glyph *source, char32_t character) {
    typeface *whole = work->whole;
    int index = typeface_find(whole, character);
    bool shared = index <= 0 || typeface_glyph(whole, index)->character != character;
    FOR_EACH (const character_mapping, alias, &whole->aliases)
        shared |= alias->glyph == index;
    if (!shared)
        return index;
    char name[GLYPH_NAME_SIZE];
    memcpy(name, source->name, sizeof name);
    name_apart(whole, name);
    if (character)
        unmap_character(whole, character);
    APPEND_ITEM(origin, &work->added->origins, true, -1);
    bool ok = !work->added->origins.failed && typeface_add_glyph(whole, name, character);
    return ok ? typeface_glyph_count(whole) - 1 : -1;
}

static int copy_glyph(merger *work, int from, bool encoded);

/* A part is the user's own glyph where the face was built on that. Their marks sit elsewhere. */
static int place_of_part(merger *work, int from) {
    const font_glyph *source = typeface_glyph(work->made, from);
    if (work->places[from] >= 0)
        return work->places[from];
    if (!has_character(work->whole, source->character))
        return copy_glyph(work, from, true);
    return glyph_of(source->character) >= 0 && !source->is_mark
               ? typeface_find(work->whole, source->character)
               : copy_glyph(work, from, false);
}

static void fill_glyph(const merger *work, font_glyph *own, const font_glyph *source) {
    own->advance = nearest_int((float)source->advance * work->scale);
    own->is_mark = source->is_mark;
    own->points.size = 0;
    own->component_count = 0;
    FOR_EACH (const path_point, p, &source->points)
        APPEND_ITEM(path_point, &own->points, placed(work, p->at), p->kind, p->ends_contour);
    take_anchors(work, own, source);
    for (anchor_kind kind = 0; kind < ANCHOR_KIND_COUNT; kind++)
        own->mark_anchors[kind] = (anchor){source->mark_anchors[kind].present,
                                           placed(work, source->mark_anchors[kind].at)};
}

/* An advance that is meant to be one of the user's is theirs to the unit, whatever the scale. */
static int exact_advance(const merger *work, const font_glyph *source, const component *parts) {
    int space = typeface_find(work->whole, ' ');
    if (source->character == NO_BREAK_SPACE && space >= 0)
        return typeface_glyph(work->whole, space)->advance;
    if (source->component_count &&
        source->advance == typeface_glyph(work->made, source->components->glyph)->advance)
        return typeface_glyph(work->whole, parts->glyph)->advance;
    return work->pitch && source->advance ? work->pitch
                                          : nearest_int((float)source->advance * work->scale);
}

static int copy_glyph(merger *work, int from, bool encoded) {
    const font_glyph *source = typeface_glyph(work->made, from);
    component parts[MAX_COMPONENTS] = {0};
    bool nested = false;
    for (int i = 0; i < source->component_count; i++) {
        parts[i] = (component){place_of_part(work, source->components[i].glyph),
                               scaled(work, source->components[i].shift)};
        if (parts[i].glyph < 0)
            return -1;
        nested |= typeface_glyph(work->whole, parts[i].glyph)->component_count > 0;
    }
    int index = make_room(work, source, encoded ? source->character : 0);
    if (index < 0)
        return -1;
    font_glyph *own = typeface_glyph(work->whole, index);
    fill_glyph(work, own, source);
    nested |= source->component_count && is_a_part(work->whole, index);
    for (int i = 0; i < source->component_count; i++)
        if (nested)
            append_contours(&own->points, work->whole, parts[i].glyph, parts[i].shift);
        else
            own->components[own->component_count++] = parts[i];
    own->advance = exact_advance(work, source, parts);
    *origin_of(work->added, index) = (origin){true, from};
    return work->places[from] = index;
}

static void add_rule(merger *work, substitution rule) {
    for (int i = 0; i < rule.input_count; i++) {
        rule.inputs[i] =
            typeface_find(work->whole, typeface_glyph(work->made, rule.inputs[i])->character);
        if (rule.inputs[i] < 0 || !origin_of(work->added, rule.inputs[i])->is_new)
            return;
    }
    rule.output = place_of_part(work, rule.output);
    if (rule.output >= 0)
        buffer_append(&work->whole->substitutions, &rule, sizeof rule);
}

/* A drawing outside the charset gets the spacing of H. */
static void space_drawing(font_glyph *own, box ink, const exemplars *found) {
    int g = glyph_of(own->character);
    bool spaced = g >= 0 && is_drawn(&found->face.glyphs[g]);
    float shift = roundf(found->scale * (spaced ? found->shifts[g] : found->spacing / 2));
    own->advance = max_int(
        nearest_int(spaced ? found->scale * found->face.glyphs[g].advance : ink.high.x + 2 * shift),
        0);
    FOR_EACH (path_point, p, &own->points)
        p->at.x += shift;
}

static void take_dimensions(const merger *work) {
    enum { HEIGHTS = 4 };
    typeface *whole = work->whole;
    const typeface *made = work->made;
    int *own[] = {&whole->cap_height, &whole->x_height, &whole->ascender, &whole->descender,
                  &whole->overshoot,  &whole->stem,     &whole->hairline};
    const int theirs[] = {made->cap_height, made->x_height, made->ascender, made->descender,
                          made->overshoot,  made->stem,     made->hairline};
    for (int i = 0; i < COUNT_OF(own); i++)
        *own[i] = nearest_int((float)theirs[i] * work->scale + (i < HEIGHTS ? work->baseline : 0));
    whole->slant = whole->slant ? whole->slant : made->slant;
    whole->record.size = 0; /* the prompt that made the input does not make this font */
}

void merge_typefaces(typeface *whole, int first_unspaced, const exemplars *found,
                     const typeface *made, extras what, additions *added) {
    int count = typeface_glyph_count(made);
    merger work = {whole,
                   made,
                   found->scale / FONT_SCALE,
                   found->baseline,
                   added,
                   nearest_int(gauge_pitch(found) * found->scale),
                   malloc(count * sizeof(int))};
    *added = (additions){.first_rule = ITEM_COUNT(substitution, &whole->substitutions)};
    for (int g = 0; g < typeface_glyph_count(whole); g++) {
        APPEND_ITEM(origin, &added->origins, g >= first_unspaced, -1);
        if (g >= first_unspaced)
            space_drawing(typeface_glyph(whole, g), typeface_ink_bounds(whole, g), found);
    }
    whole->glyphs.failed |= !work.places || added->origins.failed;
    for (int g = 0; work.places && g < count; g++)
        work.places[g] = -1;
    for (int g = 1; g < count && !whole->glyphs.failed; g++) {
        const font_glyph *source = typeface_glyph(made, g);
        if (!source->character || work.places[g] >= 0)
            continue;
        if (!has_character(whole, source->character)) {
            whole->glyphs.failed |= copy_glyph(&work, g, true) < 0;
        } else if (!source->is_mark) {
            origin_of(added, typeface_find(whole, source->character))->twin = g;
            take_anchors(&work, typeface_glyph(whole, typeface_find(whole, source->character)),
                         source);
        }
    }
    FOR_EACH (const substitution, rule, &made->substitutions)
        if (what.features && !whole->glyphs.failed)
            add_rule(&work, *rule);
    if (!whole->glyphs.failed && what.notdef && !typeface_glyph(whole, 0)->points.size)
        fill_glyph(&work, typeface_glyph(whole, 0), typeface_glyph(made, 0));
    if (!whole->glyphs.failed)
        merge_kerning(whole, made, work.scale, added);
    take_dimensions(&work);
    free(work.places);
}

void additions_release(additions *added) {
    buffer_release(&added->origins);
    buffer_release(&added->kerning);
}

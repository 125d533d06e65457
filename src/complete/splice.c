#include "complete/splice.h"

#include "complete/merge.h"

static void spread(const typeface *font, bool *replaced) {
    for (int g = 0; g < typeface_glyph_count(font); g++)
        for (int c = 0; c < typeface_glyph(font, g)->component_count; c++)
            replaced[g] |= replaced[typeface_glyph(font, g)->components[c].glyph];
    FOR_EACH (const substitution, rule, &font->substitutions)
        for (int i = 0; i < rule->input_count && !typeface_glyph(font, rule->output)->character;
             i++)
            replaced[rule->output] |= replaced[rule->inputs[i]];
}

static int twin_of(const typeface *font, int index, const typeface *other) {
    return typeface_find_name(other, typeface_glyph(font, index)->name);
}

static point foot_of(const typeface *font, int index) {
    box bounds = typeface_bounds(font, index);
    return (point){roundf((bounds.low.x + bounds.high.x) / 2), bounds.low.y};
}

/* A composite keeps its parts if the font has them all as plain glyphs, and is flattened if not. A
 * part that stays may lie a little differently in the two fonts. */
static void take_parts(typeface *font, const bool *replaced, font_glyph *own, const typeface *fresh,
                       const font_glyph *source, bool flattened) {
    const component *end = source->components + source->component_count;
    for (const component *c = source->components; c < end; c++) {
        int part = twin_of(fresh, c->glyph, font);
        flattened |= part < 0 || !glyph_point_count(typeface_glyph(font, part));
    }
    for (const component *c = source->components; c < end; c++) {
        int part = twin_of(fresh, c->glyph, font);
        if (flattened) {
            FOR_EACH (const path_point, p, &typeface_glyph(fresh, c->glyph)->points)
                APPEND_ITEM(path_point, &own->points, plus(p->at, c->shift), p->kind,
                            p->ends_contour);
            continue;
        }
        point slip =
            replaced[part] ? (point){0, 0} : minus(foot_of(fresh, c->glyph), foot_of(font, part));
        own->components[own->component_count++] = (component){part, plus(c->shift, slip)};
    }
}

static void take_glyph(typeface *font, const bool *replaced, int index, const typeface *fresh,
                       const font_glyph *source) {
    font_glyph *own = typeface_glyph(font, index);
    bool was_plain = !own->component_count; /* and so may be a part of another */
    own->advance = source->advance;
    own->points.size = 0;
    own->component_count = 0;
    buffer_append(&own->points, source->points.data, source->points.size);
    take_parts(font, replaced, own, fresh, source, was_plain);
    for (anchor_kind kind = 0; kind < ANCHOR_KIND_COUNT; kind++) {
        own->anchors[kind] = source->anchors[kind];
        own->mark_anchors[kind] = source->mark_anchors[kind];
    }
}

/* A ligature goes when the new letters no longer need it. */
static void drop_stale_rules(typeface *font, const bool *replaced, const typeface *fresh) {
    substitution *kept = (substitution *)font->substitutions.data;
    size_t count = 0;
    FOR_EACH (const substitution, rule, &font->substitutions)
        if (!replaced[rule->output] || twin_of(font, rule->output, fresh) >= 0)
            kept[count++] = *rule;
    font->substitutions.size = count * sizeof *kept;
}

static void take_kerning(typeface *font, const bool *replaced, const typeface *fresh) {
    additions added = {0};
    for (int g = 0; g < typeface_glyph_count(font); g++) {
        APPEND_ITEM(origin, &added.origins, replaced[g], twin_of(font, g, fresh));
        for (pair_side side = AS_FIRST; replaced[g] && side <= AS_SECOND; side++)
            typeface_glyph(font, g)->groups[side] = NO_GROUP;
    }
    font->kerning.failed |= added.origins.failed;
    if (!added.origins.failed)
        merge_kerning(font, fresh, 1, &added);
    additions_release(&added);
}

void splice_glyphs(typeface *font, bool *replaced, const typeface *fresh) {
    spread(font, replaced);
    for (int composites = 0; composites < 2; composites++)
        for (int g = 0; g < typeface_glyph_count(font); g++) {
            int twin = replaced[g] ? twin_of(font, g, fresh) : -1;
            if (twin >= 0 && (typeface_glyph(fresh, twin)->component_count > 0) == composites)
                take_glyph(font, replaced, g, fresh, typeface_glyph(fresh, twin));
        }
    drop_stale_rules(font, replaced, fresh);
    take_kerning(font, replaced, fresh);
}

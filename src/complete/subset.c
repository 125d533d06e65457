#include "complete/subset.h"

#include "assembly/repertoire.h"
#include "base/text.h"
#include "complete/exemplars.h"

void append_contours(buffer *points, const typeface *font, int index, point shift) {
    const font_glyph *source = typeface_glyph(font, index);
    FOR_EACH (const path_point, p, &source->points)
        APPEND_ITEM(path_point, points, plus(p->at, shift), p->kind, p->ends_contour);
    for (int i = 0; i < source->component_count; i++)
        append_contours(points, font, source->components[i].glyph,
                        plus(shift, source->components[i].shift));
}

void unmap_character(typeface *font, char32_t character) {
    FOR_EACH (font_glyph, candidate, &font->glyphs)
        candidate->character = candidate->character == character ? 0 : candidate->character;
    character_mapping *aliases = (character_mapping *)font->aliases.data;
    int kept = 0;
    for (int i = 0; i < ITEM_COUNT(character_mapping, &font->aliases); i++)
        if (aliases[i].character != character)
            aliases[kept++] = aliases[i];
    font->aliases.size = kept * sizeof *aliases;
}

/* `wanted` holds character_mappings, in the order of their glyphs. */
static void rebuild(typeface *font, const buffer *wanted, int *boundary) {
    buffer glyphs = {0};
    int last = -1, before = 0;
    font->aliases.size = font->substitutions.size = 0;
    FOR_EACH (const character_mapping, m, wanted) {
        if (m->glyph == last) {
            if (m->character != m[-1].character)
                APPEND_ITEM(character_mapping, &font->aliases, m->character,
                            ITEM_COUNT(font_glyph, &glyphs) - 1);
            continue;
        }
        font_glyph *copy = buffer_extend(&glyphs, sizeof *copy);
        if (!copy)
            break;
        *copy = *typeface_glyph(font, last = m->glyph);
        copy->character = m->character;
        copy->component_count = 0;
        copy->points = (buffer){0};
        append_contours(&copy->points, font, last, (point){0, 0});
        before += last < *boundary;
    }
    FOR_EACH (font_glyph, old, &font->glyphs)
        buffer_release(&old->points);
    glyphs.failed |= font->glyphs.failed || wanted->failed;
    buffer_release(&font->glyphs);
    font->glyphs = glyphs;
    *boundary = before;
}

static int by_glyph(const void *a, const void *b) {
    const character_mapping *first = a, *second = b;
    return first->glyph != second->glyph ? first->glyph - second->glyph
                                         : (int)first->character - (int)second->character;
}

bool keep_characters(typeface *font, const char *characters, int *boundary, fontogen_error *error) {
    buffer wanted = {0};
    APPEND_ITEM(character_mapping, &wanted, 0, 0);
    for (const char32_t *space = U" \u00A0"; *space; space++)
        if (typeface_find(font, *space) > 0)
            APPEND_ITEM(character_mapping, &wanted, *space, typeface_find(font, *space));
    size_t spaces = wanted.size;
    bool ok = true;
    char32_t character;
    for (const char *start = characters; ok && (character = text_next(&characters));
         start = characters) {
        int index = find_inked(font, character);
        if (index >= 0)
            APPEND_ITEM(character_mapping, &wanted, character, index);
        else if (character > ' ' && character != NO_BREAK_SPACE)
            ok = fail(error, FONTOGEN_BAD_ARGUMENT,
                      "cannot keep \"%.*s\" (U+%04X), which the input lacks",
                      (int)(characters - start), start, (unsigned)character);
    }
    ok = ok && (wanted.size > spaces ||
                fail(error, FONTOGEN_BAD_ARGUMENT, "the list of glyphs to keep has no character"));
    sort_items(&wanted, sizeof(character_mapping), by_glyph);
    if (ok)
        rebuild(font, &wanted, boundary);
    buffer_release(&wanted);
    return ok;
}

#include "drawings/artwork.h"

#include "assembly/repertoire.h"
#include "base/file.h"
#include "base/text.h"
#include "font/stature.h"

#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>

/* In cap heights: how far from a shared baseline an artwork may seem and still be drawn on it. */
static const float ON_THE_LINE = 0.05f, NEAR_THE_LINE = 0.35f;

char32_t character_of_name(const char *name) {
    static const char *const PREFIXES[] = {"uni", "U+", "u"};
    if (text_length(name, strlen(name)) == 1)
        return text_next(&name);
    for (int i = 0; i < COUNT_OF(PREFIXES); i++) {
        size_t skipped = strlen(PREFIXES[i]);
        if (strncmp(name, PREFIXES[i], skipped) != 0)
            continue;
        size_t digits = strspn(name + skipped, "0123456789ABCDEFabcdef");
        long code = strtol(name + skipped, NULL, 16);
        if (digits >= 4 && digits <= 6 && !name[skipped + digits] &&
            utf8proc_codepoint_valid((int32_t)code))
            return (char32_t)code;
    }
    repertoire all;
    repertoire_read(&all, NULL, NULL);
    for (const char32_t *c = all.characters; *c; c++) {
        char known[GLYPH_NAME_SIZE];
        name_character(*c, known);
        if (strcmp(name, known) == 0)
            return *c;
    }
    return 0;
}

char32_t character_of_file(const char *path) {
    const char *slash = strrchr(path, '/'), *start = slash ? slash + 1 : path;
    const char *end = strrchr(start, '.');
    char stem[GLYPH_NAME_SIZE];
    size_t length = 0;
    /* An underscore after a capital keeps A.svg apart from a.svg where case does not count. */
    for (const char *c = start; c != end && *c && length + 1 < sizeof stem; c++)
        if (*c != '_' || c == start)
            stem[length++] = *c;
    stem[length] = 0;
    char *composed = (char *)utf8proc_NFC((const uint8_t *)stem);
    char32_t character = composed ? character_of_name(composed) : 0;
    free(composed);
    return character > ' ' ? character : 0;
}

typedef struct {
    artwork *source;
    stature usual;
    box bounds;
    float cap_height; /* in its own units */
    float baseline;
} placing;

static float own_cap_height(const placing *one) {
    return box_size(one->bounds).y / (one->usual.top - one->usual.bottom);
}

/* Artworks are taken to share their units, unless one's size rules that out. */
static void choose_sizes(placing *all, int count, weighted *votes) {
    for (int i = 0; i < count; i++)
        votes[i] = (weighted){own_cap_height(&all[i]), stature_trust(&all[i].usual)};
    float shared = weighted_quantile(votes, count, 0.5f);
    for (placing *one = all; one < all + count; one++) {
        float own = own_cap_height(one), slack = 1.03f * one->usual.leeway;
        bool fits = one->source->frame < 0 || (own < shared * slack && own > shared / slack);
        one->cap_height = fits ? shared : own;
    }
}

/* How much taller than usual the artworks of these characters are; 1 without any. */
static float growth(const placing *all, int count, const char32_t *characters, weighted *votes) {
    int found = 0;
    for (const placing *one = all; one < all + count; one++)
        if (is_among(one->source->character, characters))
            votes[found++] = (weighted){own_cap_height(one) / one->cap_height, 1};
    return found ? weighted_quantile(votes, found, 0.5f) : 1;
}

static void guess_baselines(placing *all, int count, weighted *votes) {
    float small = growth(all, count, U"acemnorsuvwxz", votes);
    float tall = growth(all, count, U"bdhkl", votes);
    for (placing *one = all; one < all + count; one++) {
        char32_t character = one->source->character;
        float top = one->usual.top * (is_among(character, U"gpqyç;") ? small
                                      : is_among(character, U"fj")   ? tall
                                                                     : 1);
        float sitting = one->bounds.low.y - one->usual.bottom * one->cap_height;
        float hanging = one->bounds.high.y - top * one->cap_height;
        bool descends = sitting < hanging - 0.12f * one->cap_height || one->usual.bottom < -0.1f;
        one->baseline = one->usual.hangs && (descends || one->usual.bottom > 0) ? hanging : sitting;
    }
}

static bool sits(const placing *one) {
    return !one->usual.hangs && fabsf(one->usual.bottom) < ON_THE_LINE;
}

/* The baseline that most artworks of a frame stand on, or the artwork's own. */
static float shared_baseline(const placing *all, int count, const placing *one, weighted *votes) {
    int found = 0, agreeing = 0;
    for (const placing *other = all; one->source->frame && other < all + count; other++)
        if (other->source->frame == one->source->frame && other->cap_height == one->cap_height &&
            sits(other))
            votes[found++] = (weighted){other->baseline, other->usual.bottom == 0 ? 3.f : 1.f};
    float line = weighted_quantile(votes, found, 0.5f);
    for (int i = 0; i < found; i++)
        agreeing += fabsf(votes[i].value - line) < ON_THE_LINE * one->cap_height;
    float reach = sits(one) && one->usual.leeway < 1.29f ? ON_THE_LINE : NEAR_THE_LINE;
    bool trusted = 3 * agreeing > 2 * found && (found > 1 || one->source->frame < 0);
    /* A picture shows where its letters stand, and some hands let these hang. */
    bool descends = one->source->frame < 0 && is_among(one->source->character, U"GYZz") &&
                    line - one->baseline > NEAR_THE_LINE / 2 * one->cap_height;
    return descends || (trusted && fabsf(one->baseline - line) < reach * one->cap_height)
               ? line
               : one->baseline;
}

void name_apart(const typeface *font, char name[GLYPH_NAME_SIZE]) {
    size_t length = strnlen(name, GLYPH_NAME_SIZE - 16);
    for (int number = 1; typeface_find_name(font, name) >= 0; number++)
        snprintf(name + length, GLYPH_NAME_SIZE - length, ".%d", number);
}

static void add_glyph(typeface *font, const placing *one, float baseline) {
    char name[GLYPH_NAME_SIZE];
    name_character(one->source->character, name);
    name_apart(font, name);
    font_glyph *added = typeface_add_glyph(font, name, one->source->character);
    float scale = (float)font->cap_height / one->cap_height;
    path_transform(&one->source->path,
                   affine_scaling(scale, times((point){one->bounds.low.x, baseline}, -scale)));
    if (added)
        path_to_glyph(&one->source->path, added);
}

float artworks_place(buffer *artworks, typeface *font) {
    int count = (int)(artworks->size / sizeof(artwork)), gaps = 0;
    placing *all = calloc(count + 1, sizeof *all);
    weighted *votes = calloc(count + 1, sizeof *votes);
    font->glyphs.failed |= !all || !votes;
    count = font->glyphs.failed ? 0 : count;
    for (int i = 0; i < count; i++) {
        artwork *source = (artwork *)artworks->data + i;
        all[i] = (placing){source, usual_stature(source->character), path_bounds(&source->path)};
    }
    choose_sizes(all, count, votes);
    guess_baselines(all, count, votes);
    for (const placing *one = all; one < all + count; one++)
        if (typeface_find(font, one->source->character) < 0)
            add_glyph(font, one, shared_baseline(all, count, one, votes));
    for (const placing *one = all; one < all + count; one++)
        if (!isnan(one->source->gap))
            votes[gaps++] = (weighted){one->source->gap / one->cap_height, 1};
    float gap = (float)font->cap_height * weighted_quantile(votes, gaps, 0.5f);
    free(all);
    free(votes);
    return gap;
}

void artworks_release(buffer *artworks) {
    for (size_t i = 0; i < artworks->size / sizeof(artwork); i++)
        buffer_release(&((artwork *)artworks->data)[i].path);
    buffer_release(artworks);
}

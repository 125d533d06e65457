#include "corpus/screen.h"

#include "font/measure.h"

/* Correlations of a small letter's thumbnail with its capital's. */
static const float CAPITALS_ONLY = 0.62f, STRAY_CAPITAL = 0.88f;
enum { PLACEHOLDER_COPIES = 4 };

static bool same_shape(const glyph *a, const glyph *b) {
    if (a->shape.node_count != b->shape.node_count || a->advance != b->advance)
        return false;
    for (int i = 0; i < a->shape.node_count; i++)
        if (distance(a->shape.nodes[i].at, b->shape.nodes[i].at) > 0)
            return false;
    return true;
}

/* One drawing under several symbols is a box or a maker's logo. */
static void drop_placeholders(face *screened) {
    for (int g = ALPHANUMERIC_COUNT; g < GLYPH_COUNT; g++) {
        int copies[GLYPH_COUNT], count = 0;
        for (int other = g; other < GLYPH_COUNT && is_drawn(&screened->glyphs[g]); other++)
            if (same_shape(&screened->glyphs[g], &screened->glyphs[other]))
                copies[count++] = other;
        for (int i = 0; i < count && count >= PLACEHOLDER_COPIES; i++)
            outline_clear(&screened->glyphs[copies[i]].shape);
    }
}

static void drop_false_lowercase(face *screened) {
    float sum = 0, count = 0;
    for (const char *c = "abdeghnqr"; *c; c++) { /* those that never look like their capitals */
        glyph *small = &screened->glyphs[glyph_of(*c)];
        const glyph *capital = face_glyph(screened, *c - 'a' + 'A');
        if (!is_drawn(small) || !is_drawn(capital))
            continue;
        float a[THUMBNAIL_SIZE], b[THUMBNAIL_SIZE];
        glyph_thumbnail(small, a);
        glyph_thumbnail(capital, b);
        float likeness = dot_product(a, b, THUMBNAIL_SIZE);
        if (likeness > STRAY_CAPITAL && *c != 'n') /* an arched N is the one that strayed */
            outline_clear(&small->shape);
        sum += likeness;
        count++;
    }
    for (int g = 0; g < GLYPH_COUNT && sum > CAPITALS_ONLY * count; g++)
        if (is_lowercase(g))
            outline_clear(&screened->glyphs[g].shape);
}

void face_screen(face *screened) {
    drop_placeholders(screened);
    drop_false_lowercase(screened);
}

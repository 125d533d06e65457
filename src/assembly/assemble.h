/* From finished faces to whole fonts: accented letters, alternates, spacing, kerning, and clean
 * outlines in font units. docs/finishing.md describes each step. */
#pragma once

#include "base/error.h"
#include "font/finish.h"
#include "font/typeface.h"

typedef struct {
    const char *characters;  /* UTF-8; NULL for all of Latin Core. Every font has its two spaces. */
    float pixel;             /* the cell of a pixel font in the face's units, or 0 */
    bool capitals;           /* every small letter is to be its capital */
    bool joined;             /* a script whose small letters are to touch */
    bool decorated;          /* any other effect, such as stencil or hollow */
    bool fixed[GLYPH_COUNT]; /* a designer's glyphs, which keep their shapes and their spacing */
} assembly_options;

/* Marks the glyphs that the model must draw for these characters (NULL: all of Latin Core), with
 * those that derive_glyphs builds on. Fails for a character outside Latin Core. */
bool assemble_sources(const char *characters, bool to_draw[GLYPH_COUNT], fontogen_error *error);

/* Makes a typeface of each face, which has been finished, derived and given its effects, and still
 * holds every glyph that was drawn. A glyph is the same whatever other characters are asked for.
 *
 * Several faces are the point-compatible masters of a variable font. Their typefaces have the same
 * glyphs, points, components, anchors, groups and pairs, and keep their overlaps.
 *
 * The caller fills in identity and record, and releases the typefaces, also after a failure. */
bool assemble(const face *faces, const finish_plan *plans, int count,
              const assembly_options *options, typeface *typefaces, fontogen_error *error);

/* SVG's styling: presentation attributes, style attributes, and style sheets whose selectors are a
 * name, a class, both, or an id. */
#pragma once

#include "drawings/xml.h"

#include <jansson.h>

/* Adds a style sheet's rules to `rules`, an object. False if a rule that shapes the ink has a
 * selector of another kind. */
bool svg_read_sheet(json_t *rules, const char *sheet);

/* What the sheets and its style attribute declare for an element. The caller releases it. */
json_t *svg_declarations(const json_t *rules, const element *tag);
/* A declared value or else the attribute; NULL where it is to be inherited. */
const char *svg_property(const json_t *declared, const element *tag, const char *name);

typedef struct {
    float lightness, opacity; /* 0 to 1 */
} tone;

/* Of a colour, or "none". A gradient counts as dark. */
tone svg_tone(const char *paint);

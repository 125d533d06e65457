/* What the builders of derived glyphs share. Only the derive files include this. */
#pragma once

#include "font/finish.h"
#include "outline/nib.h"
#include "outline/split.h"

/* The proportions that a face gives to what is built for it. */
typedef struct {
    const face *source;
    const finish_plan *plan;
    float o_width, bearing;
    nib mark;        /* the thick and the thin strokes of accents */
    float sign;      /* the stroke of maths signs, and of bars through letters */
    bool round_ends; /* as the hyphen has */
} kit;

/* `made` starts as a copy of the recipe's first source, or empty where it has none. */
typedef void builder(const kit *tools, char32_t character, glyph *made);

builder build_turned, build_mirrored, build_quote, build_doubled, build_ellipsis, build_centred,
    build_dotted, build_dash, build_inverted, match_parenthesis;
builder build_slanted_mark, build_pointed_mark, build_curved_mark, build_dot_mark, build_hook,
    build_comma_below;
builder build_operator, build_rule, build_guillemet, build_superior, build_circled;
builder build_dotless, match_dot, build_barred, build_slashed, build_capital_sharp_s;

static inline box glyph_bounds(const glyph *source) {
    return outline_node_bounds(&source->shape);
}

/* Gives newly drawn strokes of this thickness the face's kind of ends. */
void finish_strokes(const kit *tools, outline *shape, float thickness);
void set_bearings(glyph *made, float bearing);
/* Scales a shape about the origin, and gives its strokes back a share of the thickness lost. */
void shrink(outline *shape, point scale, nib strokes, float restored);
/* Adds a copy of the shape to its right. */
void repeat(outline *shape, float step);

/* The dot of i, or the full stop where i has none. */
outline dot_of(const kit *tools);
/* A chevron that points up, with its feet on the x axis and its middle on the y axis. */
void draw_chevron(outline *shape, point size, float foot, float apex);
/* One wave that fills a box. */
void draw_wave(outline *shape, box bounds, float thickness, float end_weight);

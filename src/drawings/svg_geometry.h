/* The geometry in SVG's attributes: lengths, transforms, path data and the basic shapes. */
#pragma once

#include "drawings/path.h"
#include "drawings/xml.h"

/* An element's name without the prefix that Inkscape sometimes gives it. */
const char *svg_name(const element *tag);

/* In user units. A percentage is of `whole`. */
double svg_length(const char *text, double whole, double otherwise);

/* False for a malformed list. NULL is no change. */
bool svg_transform(const char *list, affine *result);

/* From the element's viewBox, if it has one, to a viewport of this size. `size` becomes the size in
 * the element's own units. */
affine svg_viewport(const element *tag, point *size);

/* Appends the path of a shape, and nothing for any other element. False for malformed data. */
bool svg_shape(const element *tag, point viewport, buffer *path);

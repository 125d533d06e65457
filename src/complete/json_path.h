/* Paths in JSON: a list of commands as SVG names them, such as ["M", 0, 0], ["L", 0, 700],
 * ["Q", x1, y1, x, y], ["C", x1, y1, x2, y2, x, y] and ["Z"]. */
#pragma once

#include "base/error.h"
#include "drawings/path.h"

#include <jansson.h>

/* Every contour is closed, but for a last one without a "Z", which `open` tells of. */
bool path_from_json(const json_t *commands, buffer *path, bool *open, fontogen_error *error);

/* `points` holds the controls, then the end. They are rounded to hundredths. */
json_t *command_to_json(path_verb verb, const point *points);

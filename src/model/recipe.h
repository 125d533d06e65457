/* The two kinds of model: Fontogen's own, and that of the article, which docs/classic.md describes.
 */
#pragma once

#include "base/tensor_file.h"

typedef enum { SEGMENT, CLASSIC, RECIPE_COUNT } recipe_kind;

extern const char *const RECIPE_NAMES[RECIPE_COUNT];

/* NULL names the default. */
bool recipe_named(const char *name, recipe_kind *found, fontogen_error *error);
/* The recipe of a model or a dataset. */
bool recipe_read(const tensor_file *file, recipe_kind *found, fontogen_error *error);
/* Fails, naming the file, unless its recipe is the wanted one. */
bool recipe_check(const char *path, recipe_kind found, recipe_kind wanted, fontogen_error *error);

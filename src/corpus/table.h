/* CSV files, through libcsv. */
#pragma once

#include "base/error.h"

#include <jansson.h>

/* An array with an object of strings for each row, keyed by the header's names in lower case.
 * `required` lists the columns that must be there, and ends with NULL. */
json_t *table_read(const char *path, const char *const *required, fontogen_error *error);

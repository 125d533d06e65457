/* Building a dataset, for the commands dataset and train. */
#pragma once

#include "fontogen.h"

#include <stdio.h>

/* Reports skipped fonts and progress, and writes a line to `summary_stream`. Returns an exit
 * status. */
int build_dataset(const char *folder, const char *output, fontogen_dataset_options options,
                  FILE *summary_stream);

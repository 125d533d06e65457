/* A run's losses: a JSON array of [stage, step, loss, validation loss or null], and its two files.
 */
#pragma once

#include "model/model.h"

bool loss_log_add(json_t *log, network stage, int step, double loss, double validation);
bool loss_log_write(const json_t *log, const char *csv_path, const char *svg_path,
                    fontogen_error *error);

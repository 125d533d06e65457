/* The rows of a flag table that fill in a fontogen_save_options. */
#pragma once

#include "arguments.h"

// clang-format off
#define ATLAS_FLAGS(options)                                                                       \
    {"atlas-size", INTEGER, &(options)->atlas_size, "PIXELS",                                      \
     "a .fnt's em; 0 for a pixel font's own, or else 48"},                                         \
    {"sdf", SWITCH, &(options)->atlas_sdf, "", "a .fnt of signed distances, not coverage"},        \
    {"sdf-spread", INTEGER, &(options)->atlas_spread, "PIXELS", "how far from an edge they reach"}
// clang-format on

/* The files of page/, which the build puts into the program. */
#pragma once

#include "fontogen.h"

extern const fontogen_file PAGE_FILES[]; /* the last has no name */

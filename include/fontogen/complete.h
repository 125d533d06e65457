/* Making fonts from glyphs that are already drawn. */
#pragma once

#include "generate.h"

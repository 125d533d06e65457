/* Putting marks on letters. */
#pragma once

#include "assembly/fount.h"

/* Adds the composite of a base and a mark; NULL where the fount lacks either. */
sort *compose(fount *font, sort_key key, spelling parts);
/* Adds a composite of one sort, moved; NULL where the fount lacks it. */
sort *add_moved(fount *font, sort_key key, char32_t source, point shift);

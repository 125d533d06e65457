/* Writing a completed font as the user's own file with additions, so that all else in it stays. */
#pragma once

#include "complete/merge.h"
#include "complete/sources.h"

/* `tables` receives the font file's, with the new glyphs, their kerning and our notices. */
void extend_tables(const sources *read, const additions *added, bool renamed, sfnt *tables);

/* The same for the files of the UFO, in place. */
bool extend_ufo(sources *read, const additions *added, bool renamed, fontogen_error *error);

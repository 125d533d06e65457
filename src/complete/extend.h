/* Writing a completed font as the user's own file with additions, so that all else in it stays. */
#pragma once

#include "complete/merge.h"
#include "complete/sources.h"

/* `tables` receives the font file's, with the new glyphs, their kerning and our notices. */
void extend_tables(const sources *read, const additions *added, bool renamed, sfnt *tables);

/* `tables` receives a font written afresh, in which the donor's glyphs have their hints. */
void write_with_hints(const sources *read, const additions *added, sfnt *tables);

/* As extend_tables, for the files of the UFO, in place. */
bool extend_ufo(sources *read, const additions *added, bool renamed, fontogen_error *error);

/* What a generated font records of its making, as JSON. docs/usage.md lists the fields. */
#pragma once

#include "make/design.h"

/* `look` is the font's own style, after the controls. */
void record_write(const design *chosen, const style *look, buffer *record);

/* Reads what drawing more glyphs takes: the style, the effects, the kind, and the spacing control
 * if it was set. False if the record is not one of ours. */
bool record_read(const buffer *record, design *read, double *spacing);

/* Adds that these characters were drawn again, with the options' seed. */
void record_redrawing(buffer *record, const fontogen_options *options);

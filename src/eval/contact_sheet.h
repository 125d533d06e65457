/* Many fonts on one page, each under its prompt. */
#pragma once

#include "fontogen.h"
#include "formats/pictures/canvas.h"

/* `page` starts zeroed. */
bool contact_sheet_add(canvas *page, const fontogen_font *font, const char *prompt,
                       fontogen_error *error);
bool contact_sheet_save(const canvas *page, const char *path, fontogen_error *error);

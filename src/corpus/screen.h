/* Keeping glyphs out of a dataset when they are not what their character says. */
#pragma once

#include "font/face.h"

/* Drops placeholders, and capitals that stand in for lowercase letters. */
void face_screen(face *screened);

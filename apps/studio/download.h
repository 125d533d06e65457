/* Fonts and families as files to download. What takes several files comes as a zip. */
#pragma once

#include "answer.h"

/* `format` is an extension without its dot. */
bool download_check_format(const char *format, fontogen_error *error);
bool download_font(const fontogen_font *font, const char *format,
                   const fontogen_save_options *options, answer *given, fontogen_error *error);
bool download_family(const fontogen_family *family, const char *formats,
                     const fontogen_save_options *options, answer *given, fontogen_error *error);

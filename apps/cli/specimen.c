#include "arguments.h"
#include "atlas_flags.h"
#include "commands.h"

#include <stdio.h>

int command_specimen(int count, char **arguments) {
    text_list outputs = {0};
    fontogen_save_options options = fontogen_default_save_options();
    flag flags[] = {
        {"output", TEXTS, &outputs, "FILE",
         "a specimen (.png, .html), a glyph sheet (.svg) or any other format; may be repeated"},
        ATLAS_FLAGS(&options),
        {0}};
    command_line line = {"specimen FONT -o PNG",
                         "Draws a TTF, OTF, WOFF or WOFF2 font's characters, and text set in it.",
                         "FONT", flags};
    int status;
    if (!parse_arguments(&line, count, arguments, &status))
        return status;
    fontogen_error error;
    for (int i = 0; i < outputs.count; i++)
        if (!fontogen_check_output(outputs.items[i], &options, &error) ||
            !fontogen_check_distinct(line.input, outputs.items[i], &error))
            return report_error(&error);
    fontogen_font *font = fontogen_font_open(line.input, &error);
    bool ok = font != NULL;
    for (int i = 0; ok && i < outputs.count; i++) {
        ok = fontogen_font_save_with(font, outputs.items[i], &options, &error);
        if (ok)
            printf("%s\n", outputs.items[i]);
    }
    fontogen_font_destroy(font);
    return ok ? 0 : report_error(&error);
}

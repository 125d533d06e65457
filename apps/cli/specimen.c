#include "arguments.h"
#include "commands.h"

#include <stdio.h>

int command_specimen(int count, char **arguments) {
    const char *output = NULL;
    flag flags[] = {{"output", TEXT, &output, "PNG", "the picture to write"}, {0}};
    command_line line = {"specimen FONT -o PNG",
                         "Draws a TTF, OTF, WOFF or WOFF2 font's characters, and text set in it.",
                         "FONT", flags};
    int status;
    if (!parse_arguments(&line, count, arguments, &status))
        return status;
    if (!output_ends_in(output, ".png"))
        return EXIT_USAGE;
    fontogen_error error;
    fontogen_font *font = fontogen_font_open(line.input, &error);
    bool ok = font && fontogen_font_save(font, output, &error);
    fontogen_font_destroy(font);
    if (!ok)
        return report_error(&error);
    printf("%s\n", output);
    return 0;
}

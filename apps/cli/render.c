#include "arguments.h"
#include "commands.h"

#include <stdio.h>

int command_render(int count, char **arguments) {
    text_list outputs = {0};
    fontogen_render_options options = fontogen_default_render_options();
    flag flags[] = {
        {"output", TEXTS, &outputs, "FILE", "an .svg or .png to write; may be repeated"},
        {"size", INTEGER, &options.size, "PIXELS", "the size of the em"},
        {"color", TEXT, &options.colour, "RRGGBB", "the colour of the text (default: black)"},
        {"transparent", SWITCH, &options.transparent, "", "give a PNG no white background"},
        {"features", TEXT, &options.features, "LIST", "OpenType features, such as tnum,-liga"},
        {"language", TEXT, &options.language, "TAG", "the text's language, such as tr"},
        {0}};
    command_line line = {"render FONT \"TEXT\" -o logo.svg [options]",
                         "Sets text in a TTF, OTF, WOFF or WOFF2 font, as outlines or pixels.",
                         "FONT", flags, .several_inputs = true};
    int status;
    if (!parse_arguments(&line, count, arguments, &status))
        return status;
    if (line.input_count < 2)
        return usage_error("the text is missing; usage: fontogen %s", line.usage);
    if (line.input_count > 2)
        return usage_error("unexpected argument \"%s\"; put the text in quotes if it has spaces",
                           line.inputs[2]);
    fontogen_error error;
    fontogen_font *font = fontogen_font_open(line.input, &error);
    bool ok = font != NULL;
    for (int i = 0; ok && i < outputs.count; i++) {
        ok = fontogen_render(font, line.inputs[1], outputs.items[i], &options, &error);
        if (ok)
            printf("%s\n", outputs.items[i]);
    }
    fontogen_font_destroy(font);
    return ok ? 0 : report_error(&error);
}

/* The fontogen command. */
#include "arguments.h"
#include "commands.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name, *summary;
    int (*run)(int count, char **arguments);
} COMMANDS[] = {
    {"generate", "make a font from a description", command_generate},
    {"serve", "open the studio in a browser, and serve its JSON API", command_serve},
    {"redraw", "draw some glyphs of a generated font again", command_redraw},
    {"complete", "make a whole font from a few glyphs", command_complete},
    {"suggest", "propose the next segments of an unfinished contour", command_suggest},
    {"inspect", "print a font's names, coverage and style", command_inspect},
    {"render", "set text in a font, as SVG or PNG", command_render},
    {"specimen", "draw a font as a PNG", command_specimen},
    {"dataset", "prepare a folder of fonts for training", command_dataset},
    {"train", "train a model on a dataset", command_train},
    {"eval", "measure a model on a dataset's validation fonts", command_eval},
};
enum { COMMAND_COUNT = sizeof COMMANDS / sizeof *COMMANDS };

static void print_help(void) {
    printf("Usage: fontogen COMMAND ...\n\nDescribe a font in words, get a font file:\n"
           "  fontogen generate \"bold, sans\" -o bold-sans.ttf\n\n");
    for (int i = 0; i < COMMAND_COUNT; i++)
        printf("  %-10s%s\n", COMMANDS[i].name, COMMANDS[i].summary);
    printf("\n`fontogen COMMAND --help` lists a command's options.\n");
}

int main(int count, char **arguments) {
    const char *name = count > 1 ? arguments[1] : "";
    for (int i = 0; i < COMMAND_COUNT; i++)
        if (strcmp(name, COMMANDS[i].name) == 0)
            return COMMANDS[i].run(count - 1, arguments + 1);
    if (strcmp(name, "--version") == 0)
        printf("fontogen %s\n", FONTOGEN_VERSION);
    else if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0)
        print_help();
    else if (*name)
        return usage_error("unknown command \"%s\"; see fontogen --help", name);
    else
        return usage_error("a command is missing; see fontogen --help");
    return 0;
}

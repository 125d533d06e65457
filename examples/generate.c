/* Makes a font: generate "bold, sans" 7 bold-sans.ttf
 * Build: cc generate.c -o generate $(pkg-config --cflags --libs fontogen) */
#include <fontogen.h>

#include <stdio.h>
#include <stdlib.h>

int main(int count, char **arguments) {
    if (count != 4 && count != 5) {
        fprintf(stderr, "usage: generate PROMPT SEED FONT.ttf [CHARACTERS]\n");
        return 2;
    }
    fontogen_options options = fontogen_default_options();
    options.seed = strtoull(arguments[2], NULL, 10);
    options.glyphs = arguments[4]; /* NULL, for all, if it was not given */

    fontogen_error error;
    fontogen_model *model = fontogen_model_open(NULL, &error);
    fontogen_font *font = model ? fontogen_generate(model, arguments[1], &options, &error) : NULL;
    bool saved = font && fontogen_font_save(font, arguments[3], &error);
    if (saved)
        printf("%s\n", fontogen_font_name(font));
    else
        fprintf(stderr, "%s\n", error.message);
    fontogen_font_destroy(font);
    fontogen_model_destroy(model);
    return saved ? 0 : 1;
}

#include "arguments.h"
#include "commands.h"

#include <jansson.h>
#include <math.h>
#include <stdio.h>

static void print_table(const fontogen_evaluation *result) {
    printf("%-16s%9s%10s\n", "", "model", "baseline");
    for (const fontogen_figure *f = result->figures; f < result->figures + result->count; f++) {
        char baseline[32] = "";
        if (!isnan(f->baseline))
            snprintf(baseline, sizeof baseline, "%.4g", f->baseline);
        printf("%-16s%9.4g%10s  %s\n", f->name, f->value, baseline, f->meaning);
    }
    printf("\nUnless a line says otherwise, the baseline is the held-out fonts themselves.\n");
}

static void print_json(const fontogen_evaluation *result) {
    json_t *all = json_object();
    for (const fontogen_figure *f = result->figures; f < result->figures + result->count; f++)
        json_object_set_new(all, f->name,
                            json_pack("{so? so? ss}", "value", json_real(f->value), "baseline",
                                      json_real(f->baseline), "meaning", f->meaning));
    json_dumpf(all, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    printf("\n");
    json_decref(all);
}

int command_eval(int count, char **arguments) {
    fontogen_evaluate_options options = fontogen_default_evaluate_options();
    const char *model_path = NULL, *device = NULL;
    bool json = false;
    flag flags[] = {
        {"output", TEXT, &options.sheet, "SHEET.png", "draw the fonts on a contact sheet"},
        {"model", TEXT, &model_path, "FILE", "a model or checkpoint (default: the built-in one)"},
        {"fonts", INTEGER, &options.fonts, "N", "how many fonts to make"},
        {"seed", SEED, &options.seed, "N", "of the first font (default 0)"},
        {"test", SWITCH, &options.test, "", "use the test split, for final figures only"},
        {"json", SWITCH, &json, "", "print the figures as JSON"},
        {"device", TEXT, &device, "NAME", "cpu (the default) or cuda"},
        {"threads", INTEGER, &options.threads, "N", "0 for every core"},
        {0}};
    command_line line = {"eval DATASET [options]",
                         "Measures a model on the dataset's validation fonts.", "DATASET", flags,
                         .output_optional = true};
    int status;
    if (!parse_arguments(&line, count, arguments, &status))
        return status;
    fontogen_error error;
    fontogen_evaluation result;
    fontogen_model *model = fontogen_model_open_on(model_path, device, &error);
    bool ok = model && fontogen_evaluate(model, line.input, &options, &result, &error);
    fontogen_model_destroy(model);
    if (!ok)
        return report_error(&error);
    (json ? print_json : print_table)(&result);
    return 0;
}

#include "base/file.h"
#include "base/threads.h"
#include "eval/figures.h"

fontogen_evaluate_options fontogen_default_evaluate_options(void) {
    return (fontogen_evaluate_options){.fonts = 24};
}

static bool check_request(const char *dataset_path, const fontogen_evaluate_options *options,
                          fontogen_error *error) {
    const char *sheet = options->sheet;
    if (sheet && !has_suffix(sheet, ".png"))
        return fail(error, FONTOGEN_BAD_ARGUMENT, "the sheet %s must end in .png", sheet);
    return check_range("fonts", options->fonts, 1, FONTOGEN_MAX_EVALUATED, error) &&
           threads_check(options->threads, error) &&
           (!sheet ||
            (file_check_distinct(dataset_path, sheet, error) && file_check_writable(sheet, error)));
}

bool fontogen_evaluate(const fontogen_model *model, const char *dataset_path,
                       const fontogen_evaluate_options *options, fontogen_evaluation *result,
                       fontogen_error *error) {
    fontogen_evaluate_options defaults = fontogen_default_evaluate_options();
    options = options ? options : &defaults;
    if (!model || !dataset_path || !result)
        return fail(error, FONTOGEN_BAD_ARGUMENT, "the model, the dataset or the result is NULL");
    result->count = 0;
    if (!model_check_segment(model, "be evaluated here", error))
        return false;
    training_set set = {0};
    bool ok =
        check_request(dataset_path, options, error) &&
        training_set_open(&set, dataset_path, error) &&
        (!options->test || training_set_validate_on_test(&set, error)) &&
        (set.has_validation || fail(error, FONTOGEN_BAD_ARGUMENT, "%s has no face in its %s split",
                                    dataset_path, options->test ? "test" : "validation")) &&
        training_set_project(&set, &model->basis, error) &&
        evaluate_loss(model, &set, result, error);
    if (ok)
        evaluate_codec(&set, result);
    ok = ok && evaluate_prompts(model, &set, options, result, error) &&
         evaluate_completion(model, &set, options, result, error);
    training_set_release(&set);
    return ok;
}

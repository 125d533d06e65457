#include "model/recipe.h"

#include <string.h>

const char *const RECIPE_NAMES[RECIPE_COUNT] = {"segment", "classic"};

bool recipe_named(const char *name, recipe_kind *found, fontogen_error *error) {
    for (recipe_kind r = 0; r < RECIPE_COUNT; r++)
        if (!name || strcmp(name, RECIPE_NAMES[r]) == 0) {
            *found = r;
            return true;
        }
    return fail(error, FONTOGEN_BAD_ARGUMENT,
                "the recipe must be segment or classic, not \"%.60s\"", name);
}

bool recipe_read(const tensor_file *file, recipe_kind *found, fontogen_error *error) {
    const char *name = json_string_value(json_object_get(file->settings, "recipe"));
    return (name && recipe_named(name, found, NULL)) || tensor_file_fail(file, "recipe", error);
}

bool recipe_check(const char *path, recipe_kind found, recipe_kind wanted, fontogen_error *error) {
    return found == wanted ||
           fail(error, FONTOGEN_BAD_ARGUMENT, "%s is of the %s recipe, not %s; see --recipe", path,
                RECIPE_NAMES[found], RECIPE_NAMES[wanted]);
}

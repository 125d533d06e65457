#include "complete/json_path.h"

static const char VERBS[] = "MLQCZ"; /* by path_verb, then the one that closes */
enum { CLOSE = CUBIC_TO + 1, MOST_COMMANDS = 10000, FARTHEST = 32000 };

/* -1 for a malformed command. */
static int read_command(const json_t *command, point points[3]) {
    const char *name = json_string_value(json_array_get(command, 0));
    const char *found = name && strlen(name) == 1 ? strchr(VERBS, *name) : NULL;
    int verb = found ? (int)(found - VERBS) : -1;
    size_t numbers = verb == CLOSE ? 0 : 2 * (size_t)max_int(verb, 1);
    if (json_array_size(command) != numbers + 1)
        return -1;
    for (size_t i = 0; i < numbers; i++) {
        const json_t *number = json_array_get(command, i + 1);
        if (!json_is_number(number) || fabs(json_number_value(number)) > FARTHEST)
            return -1;
        *(i % 2 ? &points[i / 2].y : &points[i / 2].x) = (float)json_number_value(number);
    }
    return verb;
}

static void close_contour(buffer *path, point start) {
    if (path->size && distance(step_end(path_steps(path) + path_length(path) - 1), start) > 0)
        path_add(path, LINE_TO, &start);
}

bool path_from_json(const json_t *commands, buffer *path, bool *open, fontogen_error *error) {
    if (!json_is_array(commands) || json_array_size(commands) > MOST_COMMANDS)
        return fail(error, FONTOGEN_BAD_ARGUMENT, "a path must be a list of at most %d commands",
                    MOST_COMMANDS);
    point start = {0, 0};
    *open = false;
    for (size_t i = 0; i < json_array_size(commands); i++) {
        point points[3] = {0};
        int verb = read_command(json_array_get(commands, i), points);
        if (verb < 0)
            return fail(
                error, FONTOGEN_BAD_ARGUMENT,
                "command %zu of a path must be M or L with 2 numbers, Q with 4, C with 6, or Z, "
                "all within %d units",
                i + 1, FARTHEST);
        if (verb != MOVE_TO && !*open)
            return fail(error, FONTOGEN_BAD_ARGUMENT,
                        "command %zu of a path must be M, to start a contour", i + 1);
        if (*open && (verb == MOVE_TO || verb == CLOSE))
            close_contour(path, start);
        if (verb != CLOSE)
            path_add(path, verb, points);
        start = verb == MOVE_TO ? points[0] : start;
        *open = verb != CLOSE;
    }
    return !path->failed || fail_memory(error);
}

static json_t *coordinate(float value) {
    double hundredths = round(100.0 * value);
    return fmod(hundredths, 100) == 0 ? json_integer((json_int_t)(hundredths / 100))
                                      : json_real(hundredths / 100);
}

json_t *command_to_json(path_verb verb, const point *points) {
    json_t *command = json_pack("[s#]", &VERBS[verb], 1);
    for (int i = 0; i < max_int(verb, 1); i++) {
        json_array_append_new(command, coordinate(points[i].x));
        json_array_append_new(command, coordinate(points[i].y));
    }
    return command;
}

/* Which rows make a glyph. */
#include "codec/rows.h"

const int FIELD_SIZES[FIELD_COUNT] = {
    COMMAND_COUNT, GRID, GRID, ANGLE_CLASSES, ANGLE_CLASSES, TENSION_CLASSES, TENSION_CLASSES};

bool command_uses(command which, field part) {
    if (part == FIELD_X || part == FIELD_Y)
        return !is_closing(which);
    return part == FIELD_COMMAND || is_curve(which);
}

bool command_allowed(const row *rows, int count, command next) {
    /* The fewest rows that finish a glyph, counting the command's own. */
    static const int ROWS_NEEDED[COMMAND_COUNT] = {
        [HEADER] = 5,     [MOVE] = 4,        [LINE] = 3, [CURVE] = 3,
        [CLOSE_LINE] = 2, [CLOSE_CURVE] = 2, [END] = 1};
    if (count + ROWS_NEEDED[next] > MAX_ROWS)
        return false;
    if (count == 0)
        return next == HEADER;
    switch (rows[count - 1].field[FIELD_COMMAND]) {
    case HEADER:
        return next == MOVE;
    case MOVE:
        return next == LINE || next == CURVE;
    case LINE:
    case CURVE:
        return next == LINE || next == CURVE || is_closing(next);
    case CLOSE_LINE:
    case CLOSE_CURVE:
        return next == MOVE || next == END;
    default:
        return false;
    }
}

bool rows_valid(const row *rows, int count) {
    for (int i = 0; i < count; i++) {
        for (int f = 0; f < FIELD_COUNT; f++)
            if (rows[i].field[f] >= FIELD_SIZES[f])
                return false;
        if (!command_allowed(rows, i, rows[i].field[FIELD_COMMAND]))
            return false;
    }
    return count > 0 && rows[count - 1].field[FIELD_COMMAND] == END;
}

#include "effects/pixel_patterns.h"

typedef enum {
    OVER_SMALL,
    UNDER_BASELINE,
    BELOW_A_GAP,
    ON_BASELINE,
    HANGING,
    ON_AXIS,
    AT_TOP
} place;

/* Rows run from the top, with a space between them. A bold face smears the thin pattern by a cell,
 * unless there is a bold one. */
typedef struct {
    char32_t character;
    place where;
    const char *thin, *bold;
} pattern;

#define COPYRIGHT "..####.. .#....#. #..##..# #.#....# #.#....# #..##..# .#....#. ..####.."
#define REGISTERED ".######. #......# #.###..# #.#..#.# #.###..# #.#..#.# #......# .######."
#define TRADE_MARK "###.#...# .#..##.## .#..#.#.# .#..#...#"

static const pattern PATTERNS[] = {
    {U'´', OVER_SMALL, ".# #."},
    {'`', OVER_SMALL, "#. .#"},
    {U'ˆ', OVER_SMALL, ".#. #.#", ".####. ##..##"},
    {U'ˇ', OVER_SMALL, "#.# .#.", "##..## ..##.."},
    {U'˘', OVER_SMALL, "#...# .###.", "#....# .####."},
    {U'˜', OVER_SMALL, ".##.# #.##.", ".###.# #.###."},
    {U'¯', OVER_SMALL, "###", "####"},
    {U'˙', OVER_SMALL, "#"},
    {U'¨', OVER_SMALL, "#.#", "##..##"},
    {U'˚', OVER_SMALL, ".#. #.# .#.", ".##. #..# .##."},
    {U'˝', OVER_SMALL, ".#..# #..#.", ".##.## ##.##."},
    {U'¸', UNDER_BASELINE, ".#. ..# ##."},
    {U'˛', UNDER_BASELINE, ".#. #.. .##"},
    {U'\u0326', BELOW_A_GAP, ".# #."},
    {'.', ON_BASELINE, "#", "## ##"},
    {U'…', ON_BASELINE, "#.#.#", "##.##.## ##.##.##"},
    {':', ON_BASELINE, "# . . . #", "## ## .. ## ##"},
    {';', HANGING, ".# .. .. .. .# .# #.", ".## .## ... .## .## ##."},
    {',', HANGING, ".# .# #."},
    {U'‚', HANGING, ".# .# #."},
    {U'„', HANGING, ".#.# .#.# #.#.", ".##.## .##.## ##.##."},
    {'\'', AT_TOP, "# # #"},
    {'"', AT_TOP, "#.# #.# #.#", "##.## ##.## ##.##"},
    {U'’', AT_TOP, ".# .# #."},
    {U'‘', AT_TOP, ".# #. #."},
    {U'”', AT_TOP, ".#.# .#.# #.#.", ".##.## .##.## ##.##."},
    {U'“', AT_TOP, ".#.# #.#. #.#.", ".##.## ##.##. ##.##."},
    {'*', AT_TOP, "..#.. #.#.# .###. #.#.# ..#..", ".##.##. ..###.. ####### ..###.. .##.##."},
    {'^', AT_TOP, "..#.. .#.#. #...#"},
    {U'°', AT_TOP, ".##. #..# #..# .##.", ".###. ##.## ##.## .###."},
    {U'ª', AT_TOP, ".### #..# #..# .### .... ####", ".#### ##.## ##.## .#### ..... #####"},
    {U'º', AT_TOP, ".##. #..# #..# .##. .... ####", ".###. ##.## ##.## .###. ..... #####"},
    {U'™', AT_TOP, TRADE_MARK, TRADE_MARK},
    {U'©', ON_AXIS, COPYRIGHT, COPYRIGHT},
    {U'®', AT_TOP, REGISTERED, REGISTERED},
    {'+', ON_AXIS, "..#.. ..#.. ##### ..#.. ..#.."},
    {U'−', ON_AXIS, "#####"},
    {'=', ON_AXIS, "##### ..... #####"},
    {U'×', ON_AXIS, "#...# .#.#. ..#.. .#.#. #...#"},
    {U'÷', ON_AXIS, "..#.. ..... ##### ..... ..#.."},
    {'<', ON_AXIS, "...## .##.. #.... .##.. ...##"},
    {'>', ON_AXIS, "##... ..##. ....# ..##. ##..."},
    {'~', ON_AXIS, ".#... #.#.# ...#.", ".###.## ##.###."},
    {U'·', ON_AXIS, "#", "## ##"},
    {U'•', ON_AXIS, "### ### ###"},
    {U'‹', ON_AXIS, "..# .#. #.. .#. ..#"},
    {U'›', ON_AXIS, "#.. .#. ..# .#. #.."},
    {U'«', ON_AXIS, "..#.# .#.#. #.#.. .#.#. ..#.#", "..##.## .##.##. ##.##.. .##.##. ..##.##"},
    {U'»', ON_AXIS, "#.#.. .#.#. ..#.# .#.#. #.#..", "##.##.. .##.##. ..##.## .##.##. ##.##.."},
};

static bitmap read_rows(const char *rows, bool smeared) {
    int width = (int)strcspn(rows, " ");
    bitmap cells = {width + smeared, ((int)strlen(rows) + 1) / (width + 1)};
    for (int i = 0; rows[i]; i++) {
        bool *cell = &cells.ink[cells.height - i / (width + 1)][1 + i % (width + 1)];
        if (rows[i] == '#')
            cell[0] = cell[smeared] = true;
    }
    return cells;
}

static int bottom_row(const finish_plan *plan, place where, int height) {
    int small = nearest_int(plan->x_height / plan->hairline),
        capital = nearest_int(CAP_HEIGHT / plan->hairline);
    switch (where) {
    case OVER_SMALL:
        return small + 1;
    case UNDER_BASELINE:
        return -height;
    case BELOW_A_GAP:
        return -height - 1;
    case HANGING:
        return -1;
    case ON_AXIS:
        return max_int((capital - 1) / 2 - (height - 1) / 2, 0);
    case AT_TOP:
        return capital - height;
    default:
        return 0;
    }
}

bool pixel_pattern(const finish_plan *plan, char32_t character, int widest, bitmap *cells,
                   int *bottom) {
    const pattern *found = PATTERNS;
    while (found < PATTERNS + COUNT_OF(PATTERNS) && found->character != character)
        found++;
    if (found == PATTERNS + COUNT_OF(PATTERNS))
        return false;
    *cells = read_rows(found->bold ? found->bold : found->thin, !found->bold);
    if (plan->stem < 1.5f * plan->hairline || cells->width > widest)
        *cells = read_rows(found->thin, false);
    *bottom = bottom_row(plan, found->where, cells->height);
    return cells->width <= widest;
}

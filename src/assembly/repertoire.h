/* The characters of Latin Core: what each is made of, and what its glyph is called. */
#pragma once

#include "base/error.h"
#include "font/typeface.h"

enum { LATIN_CORE_COUNT = 319, NO_BREAK_SPACE = 0xA0 };

/* The combining marks. The last two are parts of letters, and no characters of Latin Core. */
enum {
    GRAVE = 0x300,
    ACUTE = 0x301,
    CIRCUMFLEX = 0x302,
    TILDE = 0x303,
    MACRON = 0x304,
    BREVE = 0x306,
    DOT_ABOVE = 0x307,
    DIERESIS = 0x308,
    RING = 0x30A,
    DOUBLE_ACUTE = 0x30B,
    CARON = 0x30C,
    COMMA_BELOW = 0x326,
    CEDILLA = 0x327,
    OGONEK = 0x328,
    TURNED_COMMA = 0x312, /* of ģ */
    SIDE_CARON = 0x315,   /* of ď, ľ, ť and Ľ */
};

typedef struct {
    char32_t combining;
    char32_t source;  /* the face's glyph that has its shape */
    anchor_kind hung; /* the anchor by which it hangs */
} mark_kind;

enum { MARK_COUNT = 16 };
extern const mark_kind MARKS[MARK_COUNT];
extern const char32_t ACCENTED_LETTERS[];

/* NULL for a character that is no combining mark. */
const mark_kind *mark_of(char32_t character);

typedef struct {
    char32_t base, mark;
} spelling;

/* The parts of an accented letter as type has them, where Unicode has ģ with a cedilla, ľ with a
 * caron and í with a dot. Any other character is its own base, with no mark. */
spelling spelling_of(char32_t character);

/* The capital of a small letter of Latin Core; any other character is itself. */
char32_t capital_of(char32_t character);

bool is_letter(char32_t character);
bool is_small(char32_t character);

typedef struct {
    int count;
    char32_t characters[LATIN_CORE_COUNT + 1]; /* ending in 0 */
} repertoire;

/* The characters of a UTF-8 text and the two spaces; all of Latin Core for NULL. */
bool repertoire_read(repertoire *read, const char *text, fontogen_error *error);

bool is_among(char32_t character, const char32_t *characters);

/* The name in the Adobe Glyph List For New Fonts, or else uniXXXX. */
void name_character(char32_t character, char name[GLYPH_NAME_SIZE]);

#include "font/stature.h"

#include "base/numbers.h"

#include <utf8proc.h>

static const struct {
    const char32_t *characters;
    stature usual;
} KINDS[] = {
    {U"BEFLPÞ", {0, 1, 0.68f, 1.05f}},
    {U"DHÐĐĦ", {0, 1, 0.82f, 1.05f}},
    {U"I", {0, 1, 0.26f, 1.05f}},
    {U"AKNRTVXYZŁ¥", {0, 1, 0.85f, 1.07f}},
    {U"MWÆŒ", {0, 1, 1.15f, 1.07f}},
    {U"CGOU", {-0.015f, 1.012f, 0.88f, 1.08f}},
    {U"S", {-0.015f, 1.015f, 0.7f, 1.08f}},
    {U"J", {-0.015f, 1, 0.48f, 1.35f, true}},
    {U"Q", {-0.18f, 1.015f, 0.92f, 1.25f, true}},
    {U"bdhkßđħð", {-0.005f, 1.05f, 0.65f, 1.15f}},
    {U"lł", {0, 1.05f, 0.24f, 1.15f}},
    {U"i", {0, 1.02f, 0.24f, 1.2f}},
    {U"f", {0, 1.06f, 0.46f, 1.45f, true}},
    {U"t", {-0.012f, 0.92f, 0.42f, 1.25f}},
    {U"j", {-0.29f, 1.02f, 0.3f, 1.25f, true}},
    {U"uvxz", {-0.003f, USUAL_X_HEIGHT, 0.64f, 1.28f}},
    {U"ı", {0, USUAL_X_HEIGHT, 0.24f, 1.28f}},
    {U"n", {0, 0.735f, 0.64f, 1.28f}},
    {U"r", {0, 0.735f, 0.43f, 1.28f}},
    {U"mwæœ", {0, 0.73f, 1.02f, 1.28f}},
    {U"aceos", {-0.015f, 0.735f, 0.61f, 1.28f}},
    {U"gpqy", {-0.29f, 0.73f, 0.66f, 1.28f, true}},
    {U"0235689&£€?", {-0.012f, 1, 0.66f, 1.3f}},
    {U"47#", {0, 1, 0.68f, 1.3f}},
    {U"1", {0, 1, 0.42f, 1.3f}},
    {U"!", {-0.01f, 1, 0.17f, 1.3f}},
    {U"%©®", {-0.01f, 1, 1.05f, 1.4f}},
    {U"@", {-0.2f, 0.98f, 1.15f, 1.4f}},
    {U"$§¶þ", {-0.13f, 1.1f, 0.66f, 1.4f, true}},
    {U"()[]{}/\\|", {-0.22f, 1.06f, 0.35f, 1.4f, true}},
    {U"¡¿ȷ", {-0.29f, 0.73f, 0.35f, 1.4f, true}},
    {U".", {-0.01f, 0.17f, 0.18f, 3}},
    {U"…", {-0.01f, 0.17f, 1, 3}},
    {U",‚„", {-0.2f, 0.17f, 0.2f, 3, true}},
    {U":", {-0.01f, 0.72f, 0.18f, 1.6f}},
    {U";", {-0.2f, 0.72f, 0.2f, 1.6f, true}},
    {U"'‘’", {0.66f, 1.02f, 0.17f, 3, true}},
    {U"\"“”*°^™ªº", {0.62f, 1.02f, 0.45f, 3, true}},
    {U"-–—−·•~", {0.33f, 0.44f, 0.5f, 6}},
    {U"_", {-0.2f, -0.11f, 0.7f, 6, true}},
    {U"+×÷<>=«»‹›", {0.14f, 0.74f, 0.62f, 2.5f}},
    {U"`´¨¯ˆˇ˘˙˚˜˝", {0.83f, 1.04f, 0.38f, 4}},
    {U"¸˛", {-0.3f, 0.01f, 0.28f, 3, true}},
};

stature usual_stature(char32_t character) {
    enum { BELOW = 220, ATTACHED_BELOW = 202 }; /* Unicode's combining classes */
    const float accent = 0.29f;
    utf8proc_int32_t parts[4] = {0};
    utf8proc_ssize_t count = utf8proc_decompose_char((utf8proc_int32_t)character, parts,
                                                     COUNT_OF(parts), UTF8PROC_DECOMPOSE, NULL);
    stature usual = {0, utf8proc_islower(parts[0]) ? USUAL_X_HEIGHT : 1, 0.7f, 1.6f};
    for (int k = 0; k < COUNT_OF(KINDS); k++)
        for (const char32_t *c = KINDS[k].characters; *c; c++)
            usual = *c == (char32_t)parts[0] ? KINDS[k].usual : usual;
    if (count < 2 || count > COUNT_OF(parts))
        return usual;
    int class = utf8proc_get_property(parts[1])->combining_class;
    usual.leeway = greater(usual.leeway, 1.3f);
    if (class == BELOW || class == ATTACHED_BELOW) {
        usual.bottom = lesser(usual.bottom, -accent);
        usual.hangs = true;
    } else if (parts[0] != 'i') {
        usual.top += accent;
    }
    return usual;
}

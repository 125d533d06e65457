#include "model/measured_words.h"

#include "model/words.h"

const measured_words MEASURED_WORDS[MEASURED_WORD_COUNT] = {
    {MEASURE_STEM, 0, 11, 0.9f, " thin thin hairline ultralight ultrathin "},
    {MEASURE_STEM, 8, 16, 0.7f, " extralight thin "},
    {MEASURE_STEM, 14, 23, 0.8f, " light "},
    {MEASURE_STEM, 25, 36, 0.15f, " regular normal "},
    {MEASURE_STEM, 36, 43, 0.4f, " medium "},
    {MEASURE_STEM, 42, 49, 0.7f, " semibold "},
    {MEASURE_STEM, 47, 63, 0.9f, " bold bold bold bold thick "},
    {MEASURE_STEM, 62, 76, 0.9f, " extrabold extrabold heavy thick ultrabold "},
    {MEASURE_STEM, 72, INFINITY, 0.9f, " black black heavy fat ultrablack "},
    {MEASURE_O_WIDTH, 0, 155, 0.9f, " condensed narrow "},
    {MEASURE_O_WIDTH, 0, 115, 0.5f, " compressed extracondensed ultracondensed "},
    {MEASURE_O_WIDTH, 155, 180, 0.15f, " semicondensed "},
    {MEASURE_O_WIDTH, 278, INFINITY, 0.9f, " wide wide extended expanded "},
    {MEASURE_SLANT, 0.11f, INFINITY, 0.92f, " italic italic italic slanted oblique "},
    {MEASURE_SLANT, -0.01f, 0.01f, 0.03f, " upright no-italic "},
    {MEASURE_MONOSPACED, 0.5f, 2, 0.9f, " monospaced "},
};

bool is_measured_word(const char *word) {
    for (int m = 0; m < MEASURED_WORD_COUNT; m++)
        if (words_contain(MEASURED_WORDS[m].words, word))
            return true;
    return false;
}

#include "bench.h"

const char *device;
fontogen_error problem;

int number_in(const char *word) {
    return (int)strtol(word, NULL, 10);
}

int main(int count, char **arguments) {
    static const struct {
        const char *name;
        int words;
        void (*run)(char **words);
    } MEASUREMENTS[] = {{"peak", 0, measure_peak},
                        {"training", 5, measure_training},
                        {"sampler", 3, measure_sampler},
                        {"fonts", 3, measure_fonts},
                        {"examples", 3, write_examples},
                        {"spacing", 1, write_spacing},
                        {"longest", 2, write_longest_fonts},
                        {"classic-training", 6, measure_classic_training},
                        {"classic-sampler", 3, measure_classic_sampler},
                        {"classic-example", 4, write_classic_example}};
    for (int i = 0; i < COUNT_OF(MEASUREMENTS); i++)
        if (count == 3 + MEASUREMENTS[i].words && strcmp(arguments[2], MEASUREMENTS[i].name) == 0) {
            device = arguments[1];
            must(device_ops(device, &problem));
            MEASUREMENTS[i].run(arguments + 3);
            return 0;
        }
    fprintf(stderr, "usage: fontogen_bench DEVICE MEASUREMENT WORD...; see bench/bench.h\n");
    return EXIT_FAILURE;
}

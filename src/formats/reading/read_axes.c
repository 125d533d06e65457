/* The axes of a variable font, from fvar. */
#include "formats/reading/read_typeface.h"

axis_range read_axis(const sfnt *tables, int index) {
    enum { AXIS_SIZE = 20 };
    byte_span fvar = sfnt_find(tables, "fvar");
    byte_span record = span_part(follow(fvar, 4), (size_t)index * AXIS_SIZE, AXIS_SIZE);
    axis_range axis = {0};
    if (index >= get16(fvar, 8) || !record.size)
        return axis;
    get_tag(axis.tag, record, 0);
    axis.low = get_fixed(record, 4);
    axis.usual = get_fixed(record, 8);
    axis.high = get_fixed(record, 12);
    return axis;
}

axis_range find_axis(const sfnt *tables, const char *tag) {
    for (int i = 0;; i++) {
        axis_range axis = read_axis(tables, i);
        if (!*axis.tag || strcmp(axis.tag, tag) == 0)
            return axis;
    }
}

#include "model/critic.h"

#include "outline/raster.h"

perceptron_shape critic_shape(void) {
    return (perceptron_shape){CRITIC_INPUTS, .width = 192,   .hidden = 256,
                              .depth = 2,    CRITIC_CLASSES, 0};
}

void critic_inputs(const polygon *shape, const float look[STYLE_INPUTS],
                   float inputs[CRITIC_INPUTS]) {
    box bounds = polygon_bounds(shape);
    point size = times(box_size(bounds), 1.f / CAP_HEIGHT);
    memset(inputs, 0, CRITIC_INPUTS * sizeof *inputs);
    rasterise(shape, bounds, CRITIC_SIDE, inputs);
    float ink = 0, holes = 0;
    for (int i = 0; i < CRITIC_PIXELS; i++)
        ink += inputs[i] / CRITIC_PIXELS;
    for (int c = 0; c < shape->contour_count; c++)
        holes += polygon_contour_area(shape, shape->contours[c]) < 0 ? 1.f : 0;
    standardise(inputs, CRITIC_PIXELS);
    for (int i = 0; i < CRITIC_PIXELS; i++)
        inputs[i] *= CRITIC_SIDE; /* to unit variance */
    const float facts[] = {1,
                           2 * size.x - 1,
                           logf(size.x + 0.05f) / 2,
                           logf(size.y + 0.05f) / 2,
                           3 * bounds.low.y / CAP_HEIGHT,
                           3 * bounds.high.y / CAP_HEIGHT - 2.5f,
                           3 * ink - 1.5f,
                           lesser(holes, 3) / 2,
                           lesser((float)shape->contour_count - holes, 4) / 2};
    for (int i = 0; i < COUNT_OF(facts); i++)
        inputs[CRITIC_PIXELS + i] = 4 * facts[i]; /* loud enough to be heard among the pixels */
    add_scaled(inputs + CRITIC_PIXELS + CRITIC_FACTS, look, 2, STYLE_INPUTS);
}

/* One Jacobi step of the heat equation on a grid with a fixed border. */
#define AT(x, y) ((y) * width + (x))

__kernel void heat_step(__global const float *restrict current, __global float *restrict next, const int width,
                        const int height, const float alpha) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    if (x >= width || y >= height) return;
    if (x == 0 || y == 0 || x == width - 1 || y == height - 1) {
        next[AT(x, y)] = current[AT(x, y)];
        return;
    }
    float centre = current[AT(x, y)];
    float around = current[AT(x - 1, y)] + current[AT(x + 1, y)] + current[AT(x, y - 1)] + current[AT(x, y + 1)];
    next[AT(x, y)] = centre + alpha * (around - 4.0f * centre);
}

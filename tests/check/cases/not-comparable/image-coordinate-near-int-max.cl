// not-comparable: image-coordinate
//@ image in 2x1 r int = 1 2
//@ buffer out int[1]
//@ run k(in, out) global 1
kernel void k(read_only image2d_t in, global int *out) {
    *out = read_imagei(in, CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST, (int2)(INT_MAX, INT_MIN)).x; // here
}

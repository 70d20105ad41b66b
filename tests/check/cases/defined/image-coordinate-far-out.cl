// defined: a float still holds it as an int
//@ image in 2x1 r int = 1 2
//@ buffer out int[1]
//@ run k(in, out) global 1
//@ expect out = 2
kernel void k(read_only image2d_t in, global int *out) {
    *out = read_imagei(in, CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST, (int2)(0x7fffff80, INT_MIN)).x;
}

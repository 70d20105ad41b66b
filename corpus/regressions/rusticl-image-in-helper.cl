// rusticl 26.2: crash: an image read in a helper function.
//@ case 1
//@ buffer out int[1]
//@ image in 1x1 rg short
//@ buffer out2 int[4]
//@ run k(out, in, out2) global 1x1x1 local 1x1x1
//@ expect out = 0
//@ expect in = 0
//@ expect out2 = 0 0 0 1
int f(__read_only image2d_t a, __global int4 *p) {
    p[get_global_id(0) + get_global_id(0) + get_global_id(0)] += read_imagei(a, (int2)(0));
    return 0;
}

__kernel void k(__global int *out, __read_only image2d_t in, __global int4 *out2) {
    out[0] = f(in, out2);
}

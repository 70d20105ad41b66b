// not comparable: address-dependent
//@ buffer out int[4]
//@ run k(out) global 1 local 1
__kernel void k(__global int *out) {
    out[1] = (__local int *)(size_t)out[0] == 0; // here
}

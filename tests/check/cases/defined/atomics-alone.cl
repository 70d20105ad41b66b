// defined: an atomic's result is fixed where nobody else updates the element
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 2
//@ expect out = 5 5 5 5 0 1 2 3
__kernel void k(__global int *out, __global const int *in) {
    size_t g = get_global_id(0);
    atomic_add(out + g, g);
    out[4 + g] = atomic_xchg(out + g, 5);
}

// defined: a result that is not read with these inputs, or only multiplied by zero
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 2
//@ expect out = 4 0 0 0 0 1 2 3
__kernel void k(__global int *out, __global const int *in) {
    int g = get_global_id(0), old = atomic_inc(out);
    if (in[0]) out[1] = old;
    out[4 + g] = g + old * in[0];
}

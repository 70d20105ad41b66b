// defined: lanes may be assigned in any order and nesting
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
//@ expect out = 3 2 9 0 7 7 2 3
__kernel void k(__global int *out, __global const int *in) {
    int4 v = vload4(0, in), w = v;
    v.wzyx = v;
    v.hi.x = 9;
    w.x = w.y = 7;
    vstore4(v, 0, out);
    ((__global int4 *)out)[1].odd = w.yw;
    ((__global int4 *)out)[1].even += w.xz;
}

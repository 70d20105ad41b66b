// pocl 7.1: wrong result: a store through a volatile pointer to a private variable.
//@ case 1
//@ buffer out uint[1]
//@ run k(out) global 1 local 1
//@ expect out = 1
__kernel void k(__global uint *out) {
    uint a = 0u;
    uint *volatile p = &a;
    p[0] = 1u;
    out[0] = p[0];
}

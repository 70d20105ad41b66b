// not comparable: endless-loop
// i stays even, so it never equals 1.
//@ case 1
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    uint i = 0;
    while (i != (uint)in[1]) i += 2; // here
    out[0] = i;
}

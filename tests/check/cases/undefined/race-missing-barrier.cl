// undefined: race-read-write
// The unset element is one that a neighbour has yet to write.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 4
__kernel void k(__global int *out, __global const int *in) {
    __local int t[4];
    int l = get_local_id(0);
    t[l] = l;
    out[l] = t[3 - l]; // here
}

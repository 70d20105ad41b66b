// undefined: race-write-write
// The counter is cleared with no barrier before its use.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 4
__kernel void k(__global int *out, __global const int *in) {
    __local int n;
    if (get_local_id(0) == 0) n = 0;
    atomic_inc(&n); // here
}

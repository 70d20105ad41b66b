// not comparable: race-vector-lanes
// Compilers store a lane by rewriting the vector.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 2 local 2
__kernel void k(__global int *out, __global const int *in) {
    __global int2 *v = (__global int2 *)out;
    if (get_global_id(0) == 0) v->x = 1;
    else v->y = 2; // here
}

// not comparable: atomic-order
// The result is read in another epoch.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 4
__kernel void k(__global int *out, __global const int *in) {
    __local int n;
    if (get_local_id(0) == 0) n = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    int old = atomic_inc(&n); // here
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_local_id(0)] = old;
}

// not comparable: evaluation-order
// The element may be read before or after the helper's barrier.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 4
int wait(void) { barrier(CLK_LOCAL_MEM_FENCE); return 0; }
__kernel void k(__global int *out, __global const int *in) {
    __local int t[4];
    int l = get_local_id(0);
    t[l] = l;
    out[l] = wait() + t[3 - l]; // here
}

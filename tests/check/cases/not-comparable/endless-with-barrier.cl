// not comparable: endless-loop
// The group waits for ever.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 4
__kernel void k(__global int *out, __global const int *in) {
    while (in[1]) barrier(CLK_LOCAL_MEM_FENCE); // here
}

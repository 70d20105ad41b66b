// undefined: race-write-write
// A program-scope variable is shared like a buffer.
//@ options -cl-std=CL3.0
//@ buffer out int[2]
//@ run k(out) global 2 local 1
__global int last;
__kernel void k(__global int *out) {
    last = get_global_id(0); // here
}

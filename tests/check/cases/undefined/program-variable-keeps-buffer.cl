// undefined: dangling-pointer
// A buffer may have moved since the launch that kept its address.
//@ options -cl-std=CL3.0
//@ buffer out int[2]
//@ run k(out) global 1
//@ run k(out) global 1
__global int *__global kept;
__kernel void k(__global int *out) {
    if (kept) *kept = 1; // here
    kept = out;
}

// undefined: barrier-flags
//@ buffer out int[4]
//@ run k(out) global 1 local 1
kernel void k(global int *out) {
    mem_fence(77); // here
}

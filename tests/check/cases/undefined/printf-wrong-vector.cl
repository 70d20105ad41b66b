// undefined: printf-argument
// 6.12.13.2: the vector must have the type that the conversion names.
//@ buffer out int[2]
//@ run k(out) global 2 local 1
__kernel void k(__global int *out) {
    printf("%v2hx", (uint2)(1)); // here
}

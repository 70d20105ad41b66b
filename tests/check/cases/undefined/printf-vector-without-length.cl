// undefined: printf-format
// 6.12.13.2: a vector specifier needs a length modifier.
//@ buffer out int[2]
//@ run k(out) global 2 local 1
__kernel void k(__global int *out) {
    printf("%v2d", (int2)(1)); // here
}

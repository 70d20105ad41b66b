// undefined: printf-argument
// 6.12.13: there are too few arguments.
//@ buffer out int[2]
//@ run k(out) global 2 local 1
__kernel void k(__global int *out) {
    printf("%d %d", 1); // here
}

// undefined: printf-format
// 6.12.13.2: the flag # does not go with d.
//@ buffer out int[2]
//@ run k(out) global 2 local 1
__kernel void k(__global int *out) {
    printf("%#d", 1); // here
}

// undefined: printf-argument
// 6.12.13.2: an id is no int.
//@ buffer out int[2]
//@ run k(out) global 2 local 1
__kernel void k(__global int *out) {
    printf("%d", get_global_id(0)); // here
}

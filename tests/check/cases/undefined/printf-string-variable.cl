// undefined: printf-argument
// 6.12.13.2: %s takes only a literal.
//@ buffer out int[2]
//@ run k(out) global 2 local 1
__kernel void k(__global int *out) {
    printf("%s", &"abc"[1]); // here
}

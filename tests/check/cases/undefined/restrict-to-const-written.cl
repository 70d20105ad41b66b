// undefined: restrict
//@ buffer out int[4]
//@ run k(out) global 1 local 1
void f(global const int *restrict p) {
    *(global int *)p = 1; // here
}
kernel void k(global int *out) {
    f(out);
}

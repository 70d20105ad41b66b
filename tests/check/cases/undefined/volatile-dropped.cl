// undefined: volatile-dropped
//@ buffer out int[4]
//@ run k(out) global 1 local 1
kernel void k(global int *out) {
    volatile int v = 1;
    out[0] = *(int *)&v; // here
}

// undefined: strict-aliasing
//@ buffer out int[4]
//@ run k(out) global 1 local 1
kernel void k(global int *out) {
    int x = 1, *p = &x;
    void *q = *(void **)&p; // here
    out[0] = *(int *)q;
}

// undefined: strict-aliasing
//@ buffer out int[4]
//@ run k(out) global 1 local 1
kernel void k(global int *out) {
    float x = 1;
    int *p;
    *(float **)&p = &x; // here
}

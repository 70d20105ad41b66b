// undefined: restrict
//@ buffer out int[4]
//@ run k(out) global 1 local 1
kernel void k(global int *out) {
    global int *restrict p;
    p = out;
    *p = 1;
    out[1] = out[0]; // here
}

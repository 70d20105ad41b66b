// undefined: uninitialised-global
//@ buffer out int[4] noinit
//@ run k(out) global 1 local 1
kernel void k(global int *out) {
    out[0] = out[1]; // here
}

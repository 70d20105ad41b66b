// undefined: read-of-write-only
//@ buffer out int[4] writeonly
//@ run k(out) global 1 local 1
kernel void k(global int *out) {
    out[0] += 1; // here
}

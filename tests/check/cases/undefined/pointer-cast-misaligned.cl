// undefined: misaligned-access
//@ buffer out int[4]
//@ run k(out) global 1 local 1
kernel void k(global int *out) {
    global int4 *p = (global int4 *)(out + 1); // here
    out[0] = p != 0;
}

// defined: what is left unwritten may hold anything
//@ buffer out int[4] writeonly noinit
//@ run k(out) global 1 local 1
//@ expect out = 1 7 7 7
kernel void k(global int *out) {
    out[0] = 1;
}

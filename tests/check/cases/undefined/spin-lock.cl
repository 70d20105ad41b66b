// undefined: waits-for-work-item
//@ buffer out int[4]
//@ run k(out) global 2 local 2
kernel void k(global int *out) {
    while (atom_xchg(out, 1) != 0) {} // here
    out[1] += 1;
    atom_xchg(out, 0);
}

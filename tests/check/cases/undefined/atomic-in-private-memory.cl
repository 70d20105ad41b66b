// undefined: wrong-address-space
//@ options -cl-std=CL3.0
//@ buffer out int[2]
//@ run k(out) global 1 local 1
kernel void k(global int *out) {
    // "Restrictions" of the atomic functions
    int own = 0;
    int *pointer = *out ? (int *)out : &own;
    *out = atomic_load((atomic_int *)pointer); // here
}

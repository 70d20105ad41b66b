// undefined: wrong-address-space
//@ options -cl-std=CL3.0
//@ buffer out int[2]
//@ run k(out) global 1 local 1
kernel void k(global int *out) {
    // "Address Space Conversions"
    local int shared;
    int own;
    int *pointers[] = {out, &shared, &own};
    *(global int *)pointers[1] = 1; // here
}

// defined: each goes back to its own space
//@ options -cl-std=CL3.0
//@ buffer out int[2]
//@ run k(out) global 1 local 1
//@ expect out = 5 0
kernel void k(global int *out) {
    local int shared;
    int own;
    int *pointers[] = {out, &shared, &own};
    *to_local(pointers[1]) = 2;
    *(private int *)pointers[2] = 3;
    *to_global(pointers[0]) = shared + own;
}

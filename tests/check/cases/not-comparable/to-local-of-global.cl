// not-comparable: implementation-defined
//@ options -cl-std=CL3.0
//@ buffer out int[2]
//@ run k(out) global 1 local 1
kernel void k(global int *out) {
    local int shared;
    int own;
    int *pointers[] = {out, &shared, &own};
    *out = !to_local(pointers[0]); // here
}

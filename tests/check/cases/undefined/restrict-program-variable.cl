// undefined: restrict
// A helper reaches the variable by its name too.
//@ options -cl-std=CL2.0
//@ buffer out int[1]
//@ run k(out) global 1 local 1
global int total;
int set(global int *restrict p) {
    *p = 1;
    total = 2; // here
    return *p;
}
kernel void k(global int *out) { out[0] = set(&total); }

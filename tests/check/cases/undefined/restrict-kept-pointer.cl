// undefined: restrict
// A program-scope pointer is a second way to the buffer.
//@ options -cl-std=CL2.0
//@ buffer out int[1]
//@ run k(out) global 1 local 1
global int *kept;
void set(global int *restrict p) {
    *p = 1;
    *kept = 2; // here
}
kernel void k(global int *out) {
    kept = out;
    set(out);
}

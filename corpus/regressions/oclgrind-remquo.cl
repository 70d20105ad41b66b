// oclgrind 21.10: wrong result: remquo keeps three bits of the quotient, not seven.
//@ case 1
//@ buffer out int[1]
//@ run k(out) global 1 local 1
//@ expect out = 10
__kernel void k(__global int *out) {
    int a = 0;
    remquo(10.0f, 1.0f, &a);
    out[0] = a;
}

// nvidia 580.178: wrong result: the negated abs of 0 compares as less than -1.
//@ case 1
//@ buffer out uint[1]
//@ run k(out, int(0)) global 1 local 1
//@ expect out = 0
__kernel void k(__global uint *out, int a) {
    out[0] = (int)-abs(a) < -1;
}

// rusticl 22.3: wrong result: add_sat on constant uchars.
//@ case 1
//@ buffer out uchar[1]
//@ run k(out) global 1 local 1
//@ expect out = 255
__kernel void k(__global uchar *out) {
    out[0] = add_sat((uchar)254, (uchar)2);
}

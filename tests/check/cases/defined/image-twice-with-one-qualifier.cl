// defined
//@ image picture 2x1 r int = 3 4
//@ buffer out int[1]
//@ run k(out, picture, picture) global 1 local 1
//@ expect out = 7
kernel void k(global int *out, read_only image2d_t a, read_only image2d_t b) {
    out[0] = read_imagei(a, (int2)(0, 0)).x + read_imagei(b, (int2)(1, 0)).x;
}

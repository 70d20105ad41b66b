// undefined: image-type
//@ image in 1x1 r unorm_int8 readonly
//@ buffer out int[1]
//@ run k(in, out) global 1
kernel void k(read_only image2d_t in, global int *out) {
    *out = read_imageui(in, (int2)(0)).x; // here
}

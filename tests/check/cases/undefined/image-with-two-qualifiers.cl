// undefined: image-access
//@ options -cl-std=CL2.0
//@ image picture 2x1 rgba int
//@ run k(picture, picture) global 1 local 1 // here
kernel void k(read_write image2d_t source, write_only image2d_t target) {
    write_imagei(target, (int2)(0, 0), read_imagei(source, (int2)(1, 0)));
}

// not-comparable: image-rounding
//@ image picture 1x1 r unorm_int8
//@ run k(picture) global 1
kernel void k(write_only image2d_t picture) {
    write_imagef(picture, (int2)(0), (float4)(0.5f)); // here
}

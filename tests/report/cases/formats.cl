// Channels that may be stored as either of two values: normalised integers near a tie, and halves.
//@ image source 2x1 rgba unorm_int8 readonly = 10 20 30 40 50 60 70 80
//@ image bytes 2x1 rgba snorm_int8
//@ image halves 2x1 rgba half
//@ run spread(source, bytes, halves) global 2
__kernel void spread(__read_only image2d_t source, __write_only image2d_t bytes, __write_only image2d_t halves) {
    int2 at = (int2)(get_global_id(0), 0);
    write_imagef(halves, at, -read_imagef(source, at));
    write_imagef(bytes, at, (float4)(0.5f, -0.5f, -2.0f, 1.0f));
}

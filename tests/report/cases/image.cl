// Images in and out, with a sampler as an argument.
//@ image source 4x2 rgba uint readonly = iota
//@ image target 4x2 r float = 7
//@ run halve(source, target, sampler(clamp_to_edge, nearest)) global 4x2
__kernel void halve(__read_only image2d_t source, __write_only image2d_t target, sampler_t sampler) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imagef(target, at, (float4)(read_imageui(source, sampler, at + 1).y * 0.5f));
}

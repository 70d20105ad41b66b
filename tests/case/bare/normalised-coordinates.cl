// exit 0: defined
kernel void edge(read_only image2d_t mask, write_only image2d_t out, float2 inverse_size) {
    const sampler_t wrap = CLK_NORMALIZED_COORDS_TRUE | CLK_FILTER_NEAREST | CLK_ADDRESS_REPEAT;
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    float2 centre = (convert_float2(at) + 0.5f) * inverse_size;
    write_imageui(out, at, read_imageui(mask, wrap, centre) ^ read_imageui(mask, wrap, centre + inverse_size));
}

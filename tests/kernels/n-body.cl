/* Gravity between all pairs; w holds a body's mass. */
static float3 pull(float4 self, float4 other, float softening) {
    float3 d = other.xyz - self.xyz;
    float inverse = rsqrt(dot(d, d) + softening);
    return d * (other.w * inverse * inverse * inverse);
}

__kernel void integrate(__global const float4 *position, __global float4 *new_position, __global float4 *velocity,
                        __local float4 *cache, int bodies, float dt, float softening) {
    size_t me = get_global_id(0), lane = get_local_id(0), lanes = get_local_size(0);
    float4 self = position[me];
    float3 acceleration = (float3)(0.0f);
    for (size_t tile = 0; tile * lanes < bodies; ++tile) {
        cache[lane] = position[tile * lanes + lane];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (size_t j = 0; j < lanes; ++j) acceleration += pull(self, cache[j], softening);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    float4 v = velocity[me];
    v.xyz += acceleration * dt;
    velocity[me] = v;
    new_position[me] = (float4)(self.xyz + v.xyz * dt, self.w);
}

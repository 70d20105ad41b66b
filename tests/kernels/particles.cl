// Moves particles in a box, then adds up the energy of each group. Two kernels share one header of types.
#include "particles.inc"

kernel void advance(global Particle *particles, Box box, float dt) {
    global Particle *p = particles + get_global_id(0);
    if (p->state == DEAD) return;
    p->position += p->velocity * dt;
    switch (p->state) {
    case FREE:
        if (++p->age > box.lifetime) p->state = DEAD;
        break;
    default: p->velocity *= box.drag;
    }
    p->position = clamp(p->position, (float2)(0), box.size);
}

kernel void energy(global const Particle *particles, global float *totals, local float *partial) {
    const uint lid = get_local_id(0);
    Particle p = particles[get_global_id(0)];
    partial[lid] = 0.5f * dot(p.velocity, p.velocity);
    for (uint span = get_local_size(0) / 2; span > 0; span /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lid < span) partial[lid] += partial[lid + span];
    }
    if (!lid) totals[get_group_id(0)] = partial[0];
}

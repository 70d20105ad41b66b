// rusticl 22.3: crash: an assertion on a helper with a sampler parameter.
//@ case 1
//@ run k(sampler(unnormalized, clamp_to_edge, nearest)) global 1 local 1
void f(sampler_t smp) {}

__kernel void k(sampler_t smp2) {}

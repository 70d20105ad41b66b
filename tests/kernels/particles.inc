#ifndef PARTICLES_INC
#define PARTICLES_INC

enum State { DEAD, FREE, STUCK };

typedef struct {
    float2 position, velocity;
    int age;
    uchar state;
} Particle;

typedef struct {
    float2 size;
    float drag;
    int lifetime;
} Box;

#endif

/* Added 2D images. */
#pragma once

#include "generators/kit/kit.h"

typedef struct {
    Var *parameter;
    Scalar channel; /* as the kernel sees it: float, int or uint */
    bool normalised;
    size_t width, height;
} KitImage;

/* A filled image of a random format, and a parameter for it. */
KitImage kit_image(Kit *kit, size_t width, size_t height, const Type *type);
/* The int2 of the pixel with this index, counted row by row. */
Node *kit_image_pixel(Kit *kit, const KitImage *image, Node *index);
/* Four channels to write. */
Node *kit_image_colour(Kit *kit, const KitImage *image);
/* Given read_imagef or write_imagef, the one of its kin that suits the image. */
Builtin kit_image_builtin(const KitImage *image, Builtin for_floats);
/* Its size or its format. */
Node *kit_image_query(Kit *kit, const KitImage *image);

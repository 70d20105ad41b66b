/* Added 2D images. */
#pragma once

#include "generators/kit/kit.h"

typedef struct {
    Var *parameter;
    Scalar channel;
    size_t width, height;
} KitImage;

/* A filled image of a random format, and a parameter for it. */
KitImage kit_image(Kit *kit, size_t width, size_t height, bool writable);
/* Given read_imagef or write_imagef, the one of its kin that suits the image. */
Builtin kit_image_builtin(const KitImage *image, Builtin for_floats);
/* Its size or its format. */
Node *kit_image_query(Kit *kit, const KitImage *image);

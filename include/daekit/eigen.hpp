// Eigen, as daekit was compiled with it.
#pragma once

#include <Eigen/Geometry>

// daekit's pkg-config files and Meson dependencies define this.
#ifdef DAEKIT_EIGEN_ALIGNMENT
static_assert(
    EIGEN_MAX_STATIC_ALIGN_BYTES == DAEKIT_EIGEN_ALIGNMENT,
    "Eigen's types are aligned otherwise than in daekit. Compile both with the same -march and -mavx flags.");
#endif

// Precompiled for the targets that use the generated COLLADA classes and Eigen.
#include <daekit/bindings/collada.hpp>

#include "pch/eigen.hpp"

#include "formats/urdf/urdf_engine.hpp"

extern "C" const void* daekit::daekit_urdf_engine() { return nullptr; }

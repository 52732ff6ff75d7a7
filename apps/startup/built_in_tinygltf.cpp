// The compiled part of TinyGLTF, of which Debian has only a shared library.
#define TINYGLTF_IMPLEMENTATION
#include <tiny_gltf.h>

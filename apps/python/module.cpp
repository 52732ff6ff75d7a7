#include "call.hpp"
#include "parts.hpp"

PYBIND11_MODULE(_native, module) {
  using namespace daekit::python;
  module.attr("version") = DAEKIT_VERSION;
  define_conversions(module);
  define_call(module);
  define_schemas(module);
  define_files(module);
  define_documents(module);
  define_scenes(module);
}

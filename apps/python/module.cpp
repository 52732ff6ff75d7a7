#include <pybind11/pybind11.h>

#include <daekit/document/validate.hpp>

PYBIND11_MODULE(_native, module) {
  module.attr("version") = DAEKIT_VERSION;
  module.def("is_valid", [](const std::string& path) { return daekit::validate(path).valid(); });
}

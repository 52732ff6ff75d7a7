// The parts of the module `daekit._native`. daekit/_native.pyi states what each adds to it.
#pragma once

#include "conversions.hpp"

namespace daekit::python {

void define_files(py::module_& module);
void define_schemas(py::module_& module);
void define_documents(py::module_& module);
void define_scenes(py::module_& module);

}  // namespace daekit::python

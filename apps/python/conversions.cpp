#include "conversions.hpp"

#include <daekit/diagnostics/render.hpp>
#include <daekit/diagnostics/repairs.hpp>
#include <sstream>

namespace daekit::python {
namespace {

PyObject* as_array = nullptr;  // `numpy.asarray`, for as long as the process lasts.

template <class Object>
Object checked(PyObject* made) {
  if (made == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<Object>(made);
}

py::dict array_interface_of(const Memory& memory) {
  static constexpr double nothing = 0;  // NumPy takes a null address for no address.
  const auto address = reinterpret_cast<std::uintptr_t>(memory.data != nullptr ? memory.data : &nothing);
  return py::dict(py::arg("version") = 3, py::arg("typestr") = memory.type,
                  py::arg("shape") = py::tuple(to_list(memory.shape, std::identity())),
                  py::arg("data") = py::make_tuple(address, !memory.is_writable));
}

Severity severity_from(const std::string& name) {
  return name == "note" ? Severity::note : name == "warning" ? Severity::warning : Severity::error;
}

}  // namespace

py::str to_text(std::string_view text) {
  return checked<py::str>(
      PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "surrogateescape"));
}

std::string text_from(py::handle text) {
  if (py::isinstance<py::bytes>(text)) return text.cast<std::string>();
  if (!py::isinstance<py::str>(text))
    throw py::type_error("expected a str, not " + text_from(py::type::handle_of(text).attr("__name__")));
  return checked<py::bytes>(PyUnicode_AsEncodedString(text.ptr(), "utf-8", "surrogateescape"));
}

std::vector<std::string> texts_from(py::handle texts) {
  if (py::isinstance<py::str>(texts)) return {text_from(texts)};
  std::vector<std::string> all;
  for (const py::handle text : texts) all.push_back(text_from(text));
  return all;
}

py::list to_python(const Diagnostics& diagnostics) {
  return to_list(diagnostics, [](const Diagnostic& found) {
    const Location& place = found.location;
    return py::make_tuple(found.code, to_string(found.severity), to_text(found.message), to_text(place.file),
                          place.line, place.column, to_text(place.element), to_text(found.hint),
                          to_text(found.excerpt), found.excerpt_column);
  });
}

Diagnostics diagnostics_from(const py::iterable& diagnostics) {
  Diagnostics all;
  for (const py::handle found : diagnostics) {
    const auto text = [&](const char* field) { return text_from(found.attr(field)); };
    const auto count = [&](const char* field) { return found.attr(field).cast<std::size_t>(); };
    all.push_back({text("code"),
                   severity_from(text("severity")),
                   text("message"),
                   {text("file"), count("line"), count("column"), text("element")},
                   text("hint"),
                   text("excerpt"),
                   count("excerpt_column")});
  }
  return all;
}

py::tuple to_python(const Verdict& verdict) {
  return py::make_tuple(to_text(verdict.collada_version), verdict.well_formed, verdict.schema_valid,
                        to_python(verdict.diagnostics));
}

py::dict to_python(const OutputFiles& files) {
  py::dict by_path;
  for (const OutputFile& file : files) by_path[to_text(file.path)] = py::bytes(file.bytes);
  return by_path;
}

py::tuple to_outcome(const Result<void>& result) {
  return py::make_tuple(result ? py::object(py::bool_(true)) : py::none(), to_python(result.diagnostics()));
}

py::object to_array(Memory memory) { return py::handle(as_array)(std::move(memory)); }

py::object to_array(std::vector<double> numbers, std::vector<std::size_t> shape) {
  const auto owner = std::make_shared<std::vector<double>>(std::move(numbers));
  return view_of(owner, owner->data(), std::move(shape));
}

py::object to_array(std::vector<double> numbers) {
  const std::size_t size = numbers.size();
  return to_array(std::move(numbers), {size});
}

py::object to_array(const Eigen::Vector3d& vector) {
  return to_array(std::vector(vector.begin(), vector.end()));
}

py::object to_array(const Eigen::Matrix4d& matrix) {
  std::vector<double> numbers;
  append_rows(numbers, matrix);
  return to_array(std::move(numbers), {4, 4});
}

void append_rows(std::vector<double>& numbers, const Eigen::Matrix4d& matrix) {
  const Eigen::Matrix4d transposed = matrix.transpose();
  numbers.insert(numbers.end(), transposed.data(), transposed.data() + transposed.size());
}

void define_conversions(py::module_& module) {
  as_array = py::object(py::module_::import("numpy").attr("asarray")).release().ptr();
  py::class_<Memory>(module, "Memory").def_property_readonly("__array_interface__", array_interface_of);

  module.def("render_line", [](const py::object& diagnostic) {
    std::ostringstream line;
    line << diagnostics_from(py::make_tuple(diagnostic)).front();
    return to_text(line.str());
  });
  module.def("render_text", [](const py::iterable& diagnostics, bool fold) {
    return to_text(render_text(diagnostics_from(diagnostics), {.fold = fold}));
  });
  module.def("without_harmless_repairs", [](const py::iterable& diagnostics) {
    return to_python(HarmlessRepairs().take_from(diagnostics_from(diagnostics)));
  });
}

}  // namespace daekit::python

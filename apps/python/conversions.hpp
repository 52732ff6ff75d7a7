// Between the values of Python and those of daekit. Each function needs the GIL.
#pragma once

#include <pybind11/pybind11.h>

#include <Eigen/Geometry>
#include <daekit/diagnostics/result.hpp>
#include <daekit/document/validate.hpp>
#include <daekit/io/output.hpp>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace daekit::python {

namespace py = pybind11;

/// Bytes that are not UTF-8 become lone surrogates, as they do in Python's file names.
[[nodiscard]] py::str to_text(std::string_view text);
/// The inverse, which also takes `bytes`. Throws a TypeError for anything else.
[[nodiscard]] std::string text_from(py::handle text);
[[nodiscard]] std::vector<std::string> texts_from(py::handle texts);

/// A list of what `convert` makes of each item.
template <class Range, class Convert>
[[nodiscard]] py::list to_list(const Range& items, Convert convert) {
  py::list list;
  for (const auto& item : items) list.append(convert(item));
  return list;
}

/// Tuples of the fields of a `daekit.Diagnostic`.
[[nodiscard]] py::list to_python(const Diagnostics& diagnostics);
[[nodiscard]] Diagnostics diagnostics_from(const py::iterable& diagnostics);
/// The fields of a `daekit.Verdict`.
[[nodiscard]] py::tuple to_python(const Verdict& verdict);
/// The bytes by their paths.
[[nodiscard]] py::dict to_python(const OutputFiles& files);

/// What `convert` makes of the value, or else None; and the diagnostics.
template <class T, class Convert>
[[nodiscard]] py::tuple to_outcome(Result<T> result, Convert convert) {
  return py::make_tuple(result ? py::object(convert(std::move(*result))) : py::none(),
                        to_python(result.diagnostics()));
}
/// True in the place of a value.
[[nodiscard]] py::tuple to_outcome(const Result<void>& result);

/// Memory that NumPy can show without a copy. An array keeps it, and it keeps `owner`.
struct Memory {
  std::shared_ptr<const void> owner;
  const void* data;
  std::string type;  ///< NumPy's name for it.
  std::vector<std::size_t> shape;
  bool is_writable;
};

[[nodiscard]] py::object to_array(Memory memory);

/// A NumPy array of `data`, in C's order.
template <class T>
[[nodiscard]] py::object view_of(std::shared_ptr<const void> owner, const T* data,
                                 std::vector<std::size_t> shape, bool is_writable = false) {
  const char* kind = std::is_floating_point_v<T> ? "=f" : std::is_signed_v<T> ? "=i" : "=u";
  return to_array({std::move(owner), data, kind + std::to_string(sizeof(T)), std::move(shape), is_writable});
}

/// A read-only array that owns the numbers.
[[nodiscard]] py::object to_array(std::vector<double> numbers, std::vector<std::size_t> shape);
[[nodiscard]] py::object to_array(std::vector<double> numbers);
[[nodiscard]] py::object to_array(const Eigen::Vector3d& vector);
[[nodiscard]] py::object to_array(const Eigen::Matrix4d& matrix);
void append_rows(std::vector<double>& numbers, const Eigen::Matrix4d& matrix);

/// A copy of the items of an array. Throws a TypeError unless they are of this type and lie in a row.
template <class T>
[[nodiscard]] std::vector<T> items_from(py::handle array) {
  const py::buffer_info buffer = array.cast<py::buffer>().request();
  if (!py::detail::compare_buffer_info<T>::compare(buffer) || !PyBuffer_IsContiguous(buffer.view(), 'C'))
    throw py::type_error("expected a contiguous array of another type");
  const auto* first = static_cast<const T*>(buffer.ptr);
  return {first, first + buffer.size};
}

void define_conversions(py::module_& module);

}  // namespace daekit::python

// The calls that take a file, and keep nothing of it.
#include <daekit/recipe/recipe.hpp>

#include "call.hpp"
#include "options.hpp"
#include "parts.hpp"

namespace daekit::python {
namespace {

py::tuple validate_file(const Call& call, const py::tuple& source, const py::dict& options) {
  return to_python(
      without_gil([input = input_from(source), how = validate_options_from(options, call.read())] {
        return validate(input, how);
      }));
}

/// Calls `fix` with the input and the options, without the GIL.
template <class Fix>
auto fixing(const Call& call, const py::tuple& source, const py::dict& options, Fix fix) {
  return without_gil([&, input = input_from(source), how = fix_options_from(options, call.read())] {
    return fix(input, how);
  });
}

py::tuple fix_on_disk(const Call& call, const py::tuple& source, const std::string& output,
                      const py::dict& options) {
  return to_outcome(fixing(call, source, options, [&](const Input& input, const FixOptions& how) {
    return fix_file(input, output, how);
  }));
}

py::tuple fix_in_memory(const Call& call, const py::tuple& source, const std::string& name,
                        const py::dict& options) {
  const auto fix = [&](const Input& input, const FixOptions& how) { return fix_to_memory(input, name, how); };
  return to_outcome(fixing(call, source, options, fix),
                    [](const OutputFiles& files) { return to_python(files); });
}

py::tuple diff_of_fix(const Call& call, const py::tuple& source, const py::dict& options) {
  return to_outcome(fixing(call, source, options, fix_to_diff), to_text);
}

py::tuple recipes_in(const Call& call, const py::tuple& source) {
  const auto recipes =
      without_gil([&, input = input_from(source)] { return list_recipes(input, call.read()); });
  return to_outcome(recipes, [&](const auto&) { return to_text(render_recipes_json(recipes)); });
}

py::tuple entity_of(const Call& call, const py::tuple& source, const py::dict& options) {
  const auto entity =
      without_gil([&, input = input_from(source), choice = load_options_from(options).recipe] {
        return run_recipe(input, choice, call.read());
      });
  return to_outcome(entity, [&](const auto&) { return to_text(render_entity_json(entity)); });
}

}  // namespace

void define_files(py::module_& module) {
  module.def("validate", validate_file);
  module.def("fix", fix_on_disk);
  module.def("fix_to_memory", fix_in_memory);
  module.def("fix_to_diff", diff_of_fix);
  module.def("list_recipes", recipes_in);
  module.def("run_recipe", entity_of);
}

}  // namespace daekit::python

// Loading and writing scenes.
#include "scenes.hpp"

#include <daekit/formats/reports.hpp>
#include <daekit/pipeline/convert.hpp>

#include "call.hpp"
#include "options.hpp"
#include "parts.hpp"

namespace daekit::python {
namespace {

py::tuple load_scene_from(const Call& call, const py::tuple& source, const py::dict& options) {
  const auto load = [&, input = input_from(source), setup = setup_from(options),
                     how = load_options_from(options)] { return load_posed(input, setup, how, call.read()); };
  return to_outcome<Scene>(without_gil(load), share);
}

py::tuple write_to_disk(const Scene& scene, const Call& call, const std::string& path,
                        const py::dict& options) {
  const ConvertOptions how = convert_options_from(options);
  return to_outcome(without_gil([&] { return write_linkage(scene, path, how, call.read()); }));
}

py::tuple write_to_memory(const Scene& scene, const Call& call, const std::string& name,
                          const py::dict& options) {
  const ConvertOptions how = convert_options_from(options);
  return to_outcome(without_gil([&] { return write_linkage_to_memory(scene, name, how, call.read()); }),
                    [](const OutputFiles& files) { return to_python(files); });
}

}  // namespace

py::object share(Scene scene) {
  scene.provenance = nullptr;  // No command line gives what a script goes on to do.
  return py::cast(std::move(scene));
}

void define_scenes(py::module_& module) {
  SceneClass scene_class(module, "Scene");
  scene_class.def("write", write_to_disk)
      .def("write_to_memory", write_to_memory)
      .def("render_tree",
           [](const Scene& scene) { return to_text(without_gil([&] { return render_tree(scene); })); })
      .def("render_json",
           [](const Scene& scene) { return to_text(without_gil([&] { return render_json(scene); })); });
  define_contents(module, scene_class);
  define_motion(module, scene_class);
  module.def("load", load_scene_from);
  module.def("check_output_format",
             [](const std::string& path) { return to_outcome(check_output_format(path)); });
  module.def("has_viewer", has_viewer);
}

}  // namespace daekit::python

// Posing and sweeping a scene, and its forward kinematics.
#include <daekit/formats/sweep.hpp>

#include "call.hpp"
#include "options.hpp"
#include "scenes.hpp"

namespace daekit::python {
namespace {

py::list contacts_in(const std::vector<Contact>& contacts) {
  return to_list(contacts, [](const Contact& contact) {
    return py::make_tuple(contact.first.index, contact.second.index, contact.depth, to_array(contact.point));
  });
}

py::tuple posed_copy(const Scene& scene, const Call&, const py::dict& options) {
  Scene copy;
  const auto posed = without_gil([&, posing = posing_from(options), moment = moment_from(options)] {
    copy = scene;
    return pose_linkage(copy, posing, moment);
  });
  if (!posed) return to_outcome(posed);
  const auto& [solve, efforts, contacts] = posed.measured;
  const bool reached = !solve || std::ranges::all_of(solve->reach, &NamedResidual::met);
  return py::make_tuple(
      py::make_tuple(share(std::move(copy)), reached, efforts ? to_array(*efforts) : py::none(),
                     contacts ? py::object(contacts_in(*contacts)) : py::none()),
      to_python(posed.diagnostics()));
}

/// For each of `count` rows of `values`, which replace those at `columns` of the scene's own, the poses of
/// `links`.
py::object poses_for(const Scene& scene, const Call& call, std::size_t count, const py::buffer& values,
                     const py::buffer& columns, const py::buffer& links) {
  const auto rows = items_from<double>(values);
  const auto places = items_from<std::uint32_t>(columns);
  const auto wanted = items_from<std::uint32_t>(links);
  if (std::ranges::any_of(wanted, [&](std::uint32_t link) { return link >= scene.linkage.links().size(); }))
    throw py::index_error("there is no such link");
  const auto poses = std::make_shared<std::vector<double>>();
  without_gil([&] {
    poses->reserve(count * wanted.size() * 16);
    ForwardKinematics kinematics(scene.linkage);
    std::vector<double> all = all_values(scene.linkage);
    for (std::size_t row = 0; row < count && !call.is_stopped(); ++row) {
      for (std::size_t k = 0; k < places.size(); ++k) all.at(places[k]) = rows.at(row * places.size() + k);
      const Poses& world = kinematics.update(all);
      for (const std::uint32_t link : wanted) append_rows(*poses, world[{link}].matrix());
      call.report("posing", row + 1, count);
    }
  });
  return view_of(poses, poses->data(), {poses->size()}, true);
}

/// A sweep with the scene that it is of.
struct Swept {
  Scene scene;
  Sweep sweep;

  /// One row for each sample, of the numbers that `add` appends.
  template <class Add>
  [[nodiscard]] py::object table(Add add) const {
    std::vector<double> numbers;
    for (const SweepSample& sample : sweep.samples) add(numbers, sample);
    const std::size_t width = numbers.size() / sweep.samples.size();
    return to_array(std::move(numbers), {sweep.samples.size(), width});
  }

  [[nodiscard]] py::tuple tables() const {
    const std::size_t dofs = value_offsets(scene.linkage).back();
    const auto append = [dofs](std::vector<double>& numbers, const std::vector<double>& row) {
      const std::size_t end = numbers.size() + dofs;
      numbers.insert(numbers.end(), row.begin(), row.end());
      numbers.resize(end, unset);
    };
    const auto states = [](std::vector<double>& numbers, const SweepSample& sample) {
      numbers.insert(numbers.end(), {sample.value, sample.assembled ? 1.0 : 0.0,
                                     !sample.reached || sample.reached->met ? 1.0 : 0.0});
    };
    const auto tracks = [](std::vector<double>& numbers, const SweepSample& sample) {
      for (const Pose& pose : sample.tracks) append_rows(numbers, pose.matrix());
    };
    return py::make_tuple(
        table(states),
        table([&](auto& numbers, const SweepSample& sample) { append(numbers, sample.values); }),
        table(tracks),
        sweep.request.efforts
            ? table([&](auto& numbers, const SweepSample& sample) { append(numbers, sample.efforts); })
            : py::none());
  }
};

py::tuple swept_along(const Scene& scene, const Call& call, NamedSweep request, const py::dict& options) {
  request.tracks = texts_from(options["track"]);
  request.posing = posing_from(options);
  std::vector<SweepSample> samples;
  request.on_sample = [&](const SweepRequest& resolved, const SweepSample& sample) {
    samples.push_back(sample);
    call.report("sweeping", samples.size(), resolved.samples());
  };
  return to_outcome(without_gil([&] { return sweep_linkage(scene.linkage, request, call.read()); }),
                    [&](Sweep sweep) {
                      sweep.samples = std::move(samples);
                      return py::cast(Swept{scene, std::move(sweep)});
                    });
}

py::tuple sweep_range(const Scene& scene, const Call& call, const py::object& joint, double from, double to,
                      std::size_t steps, const py::dict& options) {
  return swept_along(scene, call, {NamedRange{text_from(joint), from, to, steps}}, options);
}

py::tuple sweep_path(const Scene& scene, const Call& call, const py::object& frame,
                     const py::iterable& points, const py::dict& options) {
  NamedPath path{text_from(frame)};
  for (const py::handle point : points) path.given.push_back(point_from(items_from<double>(point)));
  return swept_along(scene, call, {std::move(path)}, options);
}

}  // namespace

void define_motion(py::module_& module, SceneClass& scene_class) {
  py::class_<Swept>(module, "Sweep")
      .def("tables", &Swept::tables)
      .def("render_csv",
           [](const Swept& swept) {
             return to_text(render_csv({{swept.scene.linkage, swept.sweep}}));
           })
      .def("render_svg",
           [](const Swept& swept) {
             return to_text(render_svg({{swept.scene.linkage, swept.sweep}}));
           })
      .def("animate", [](const Swept& swept, double seconds) {
        return share(without_gil([&] { return animate_sweep(swept.scene, swept.sweep, seconds); }));
      });
  scene_class.def("posed", posed_copy)
      .def("forward_kinematics", poses_for)
      .def("sweep", sweep_range)
      .def("follow", sweep_path);
}

}  // namespace daekit::python

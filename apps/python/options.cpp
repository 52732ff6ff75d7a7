#include "options.hpp"

#include <daekit/diagnostics/catalogue.hpp>
#include <daekit/live/languages.hpp>

namespace daekit::python {
namespace {

/// None if it is absent.
py::object option(const py::dict& options, const char* name) { return options.attr("get")(name); }

template <class T>
void take(const py::dict& options, const char* name, T& target) {
  const py::object given = option(options, name);
  if (given.is_none()) return;
  if constexpr (std::is_same_v<T, std::string>) {
    target = text_from(given);
  } else if constexpr (std::is_same_v<T, std::vector<std::string>>) {
    target = texts_from(given);
  } else if constexpr (std::is_same_v<T, std::vector<std::filesystem::path>>) {
    for (const std::string& path : texts_from(given)) target.emplace_back(path);
  } else {
    try {
      target = given.cast<T>();
    } catch (const py::cast_error&) {
      const char* wanted = std::is_same_v<T, bool> ? "True or False"
                           : std::is_integral_v<T> ? "a whole number from 0 up"
                                                   : "a number";
      throw py::value_error(std::string(name) + " takes " + wanted + ", not " + text_from(py::repr(given)));
    }
  }
}

template <class T>
void take(const py::dict& options, const char* name, T& target,
          std::initializer_list<std::pair<std::string_view, T>> choices) {
  const py::object given = option(options, name);
  if (given.is_none()) return;
  std::string words;
  for (const auto& [word, value] : choices) {
    if (given.equal(to_text(word))) {
      target = value;
      return;
    }
    words.append(words.empty() ? "'" : ", '").append(word).append("'");
  }
  throw py::value_error(std::string(name) + " takes one of " + words + ", not " + text_from(py::repr(given)));
}

/// Of a mapping.
std::vector<std::pair<std::string, py::object>> entries_of(const py::dict& options, const char* name) {
  std::vector<std::pair<std::string, py::object>> entries;
  const py::object given = option(options, name);
  if (given.is_none()) return entries;
  for (const auto& [key, value] : py::dict(given))
    entries.emplace_back(text_from(key), py::reinterpret_borrow<py::object>(value));
  return entries;
}

/// Of a number, or of a sequence of them.
std::vector<double> numbers_from(const py::object& numbers) {
  return items_from<double>(py::module_::import("numpy").attr("ascontiguousarray")(numbers, "float64"));
}

ColourSpace colours_from(const py::dict& options) {
  ColourSpace colours = ColourSpace::unspecified;
  take(options, "colours", colours, {{"srgb", ColourSpace::srgb}, {"linear", ColourSpace::linear}});
  return colours;
}

NamedClosure closure_from(py::handle given) {
  const std::vector<std::string> parts = texts_from(given);
  const std::optional<JointType> type = parts.size() == 3 ? parse_joint_type(parts[2]) : JointType::spherical;
  if (parts.size() < 2 || parts.size() > 3 || (!type && parts[2] != "fixed"))
    throw py::value_error("a closure is two links and may have a joint type, unlike " +
                          text_from(py::repr(given)));
  return {parts[0], parts[1], type ? Mobility(*type) : Mobility()};
}

SimulationOptions simulation_from(const py::dict& options) {
  SimulationOptions simulation;
  take(options, "base", simulation.base, {{"fixed", Base::fixed}, {"free", Base::free}});
  take(options, "floor", simulation.floor);
  take(options, "actuators", simulation.actuators,
       {{"position", Actuators::position}, {"motor", Actuators::motor}, {"none", Actuators::none}});
  take(options, "passive", simulation.passive);
  for (const auto& [joint, given] : entries_of(options, "gains")) {
    const std::vector<double> gains = numbers_from(given);
    if (gains.empty() || gains.size() > 2) throw py::value_error("a gain is kp, or the pair of kp and kv");
    simulation.gains.push_back({joint, gains[0], gains.size() == 2 ? std::optional(gains[1]) : std::nullopt});
  }
  return simulation;
}

}  // namespace

Input input_from(const py::tuple& source) {
  const std::string name = text_from(source[0]);
  return source[1].is_none() ? Input(name) : Input::memory(source[1].cast<py::bytes>(), name);
}

ReadOptions read_options_from(const py::dict& options) {
  bool confine = false;
  take(options, "confine", confine);
  ReadOptions read{.external_files = true, .nearby_folders = !confine, .search_images = true};
  take(options, "strict", read.strict);
  take(options, "search_paths", read.search_paths);
  take(options, "package_paths", read.package_paths);
  take(options, "threads", read.threads);
  take(options, "max_bytes", read.max_bytes);
  take(options, "max_depth", read.max_depth);
  return with_scripts(std::move(read));
}

ValidateOptions validate_options_from(const py::dict& options, ReadOptions read) {
  ValidateOptions validating{std::move(read)};
  take(options, "schema_only", validating.schema_only);
  take(options, "pedantic", validating.pedantic);
  take(options, "loadable", validating.loadable);
  take(options, "werror", validating.werror);
  take(options, "ignore", validating.ignore);
  take(options, "profiles", validating.profiles);
  for (const std::string& code : validating.ignore) {
    if (find_code(code) == nullptr)
      throw py::value_error("there is no code " + text_from(py::repr(to_text(code))));
  }
  return validating;
}

FixOptions fix_options_from(const py::dict& options, ReadOptions read) {
  FixOptions fixing{std::move(read)};
  take(options, "upgrade", fixing.upgrade);
  take(options, "reformat", fixing.reformat);
  return fixing;
}

LoadOptions load_options_from(const py::dict& options) {
  LoadOptions load{.colours = colours_from(options)};
  take(options, "root", load.root);
  take(options, "geometry", load.geometry);
  take(options, "keep_going", load.keep_going);
  take(options, "non_rigid", load.non_rigid, {{"bake", NonRigid::bake}, {"identity", NonRigid::identity}});
  take(options, "load_from", load.from,
       {{"auto", LoadFrom::automatic},
        {"scene", LoadFrom::scene},
        {"kinematics", LoadFrom::kinematics},
        {"physics", LoadFrom::physics}});
  take(options, "max_links", load.max_links);
  take(options, "transparency", load.transparency,
       {{"auto", Transparency::automatic},
        {"spec", Transparency::spec},
        {"inverted", Transparency::inverted}});
  take(options, "recipe", load.recipe.name);
  take(options, "seed", load.recipe.seed);
  for (const auto& [adapter, value] : entries_of(options, "inputs"))
    load.recipe.with.emplace_back(adapter, text_from(value));
  return load;
}

SceneSetup setup_from(const py::dict& options) {
  SceneSetup setup;
  take(options, "animations", setup.animations);
  for (const py::handle closure : options.attr("get")("close", py::tuple()))
    setup.closures.push_back(closure_from(closure));
  if (const py::object given = option(options, "gravity"); !given.is_none()) {
    const std::vector<double> gravity = numbers_from(given);
    if (gravity.size() != 3 || !Eigen::Vector3d(gravity.data()).allFinite())
      throw py::value_error("gravity takes three finite numbers");
    setup.gravity.emplace(gravity.data());
  }
  return setup;
}

Reach point_from(std::span<const double> numbers) {
  if (numbers.size() != 3 && numbers.size() != 7)
    throw py::value_error("a place is x, y, z, and may go on with qw, qx, qy, qz");
  Reach point{.position = Eigen::Vector3d(numbers.data())};
  if (numbers.size() == 7) point.orientation.emplace(numbers[3], numbers[4], numbers[5], numbers[6]);
  return point;
}

Posing posing_from(const py::dict& options) {
  Posing posing;
  for (const auto& [joint, values] : entries_of(options, "set"))
    posing.set.push_back({joint, numbers_from(values)});
  for (const auto& [frame, place] : entries_of(options, "reach")) {
    const Reach point = point_from(numbers_from(place));
    posing.reach.push_back({frame, point.position, point.orientation});
  }
  take(options, "solve", posing.solve);
  take(options, "restarts", posing.restarts);
  take(options, "settle", posing.settle);
  take(options, "efforts", posing.efforts);
  take(options, "contacts", posing.contacts);
  return posing;
}

std::optional<Moment> moment_from(const py::dict& options) {
  if (option(options, "clip").is_none() && option(options, "time").is_none()) return std::nullopt;
  Moment moment;
  take(options, "clip", moment.clip);
  take(options, "time", moment.time);
  return moment;
}

ColladaVersion version_from(const py::dict& options) {
  ColladaVersion version = ColladaVersion::automatic;
  take(options, "collada", version, {{"1.4", ColladaVersion::v1_4}, {"1.5", ColladaVersion::v1_5}});
  return version;
}

ConvertOptions convert_options_from(const py::dict& options) {
  ConvertOptions convert{.collada = version_from(options),
                         .simulation = simulation_from(options),
                         .colours = colours_from(options)};
  take(options, "up_axis", convert.up,
       {{"keep", OutputUp::keep}, {"x", OutputUp::x}, {"y", OutputUp::y}, {"z", OutputUp::z}});
  take(options, "flatten", convert.flatten);
  take(options, "title", convert.title);
  take(options, "kinematics", convert.kinematics);
  convert.diagnostics = diagnostics_from(options.attr("get")("diagnostics", py::tuple()));
  return convert;
}

}  // namespace daekit::python

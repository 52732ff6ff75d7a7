#include "values.hpp"

#include <CLI/StringTools.hpp>
#include <cmath>

namespace daekit::cli {
namespace {

struct NamedNumbers {
  std::string name;
  std::vector<double> numbers;  ///< Empty if the text is not of the form.
};

NamedNumbers split_named_numbers(const std::string& text, char separator) {
  const std::size_t equals = text.rfind('=');
  if (equals == 0 || equals == std::string_view::npos) return {};
  NamedNumbers parts{text.substr(0, equals)};
  for (const std::string& word : items_in(text.substr(equals + 1), separator)) {
    const std::optional<double> number = number_in<double>(word);
    if (!number || !std::isfinite(*number)) return {};
    parts.numbers.push_back(*number);
  }
  return parts;
}

[[noreturn]] void refuse_value(const std::string& expected, std::string_view text,
                               const std::string& example) {
  throw UsageError(expected + ", not " + in_quotes(text), "For example: " + example);
}

Posing parse_posing(const Arguments& arguments) {
  Posing posing{.solve = arguments.solve,
                .restarts = arguments.restarts,
                .settle = arguments.settle,
                .efforts = arguments.efforts,
                .contacts = arguments.contacts};
  for (const std::string& text : arguments.set) {
    auto [joint, values] = split_named_numbers(text, ',');
    if (values.empty())
      refuse_value("--set takes JOINT=V[,V...] with finite numbers", text, "--set elbow=0.5");
    posing.set.push_back({std::move(joint), std::move(values)});
  }
  for (const std::string& text : arguments.reach) {
    auto [frame, values] = split_named_numbers(text, ',');
    if (values.size() != 3 && values.size() != 7) {
      refuse_value("--reach takes LINK=X,Y,Z[,QW,QX,QY,QZ] with finite numbers", text,
                   "--reach hand=0.4,0,0.6");
    }
    NamedReach reach{std::move(frame), {values[0], values[1], values[2]}};
    if (values.size() == 7) reach.orientation.emplace(values[3], values[4], values[5], values[6]);
    posing.reach.push_back(std::move(reach));
  }
  return posing;
}

std::vector<NamedClosure> parse_closures(const Arguments& arguments) {
  std::vector<NamedClosure> closures;
  for (const std::string& text : arguments.close) {
    const std::vector<std::string> ends = items_in(text, '=');
    if (ends.size() != 2 || ends[0].empty() || ends[1].empty())
      refuse_value("--close takes LINK_A=LINK_B[:TYPE]", text, "--close coupler_end=rocker_end:revolute");
    NamedClosure& closure = closures.emplace_back(NamedClosure{ends[0], ends[1]});
    const std::size_t colon = ends[1].rfind(':');
    const std::string word = colon == std::string::npos ? "" : ends[1].substr(colon + 1);
    const std::optional<JointType> type = parse_joint_type(word);
    if (!type && word != "fixed") continue;
    closure.mobility = type ? Mobility(*type) : Mobility();
    closure.child.resize(colon);
  }
  return closures;
}

std::optional<Eigen::Vector3d> parse_gravity(const Arguments& arguments) {
  if (arguments.gravity.empty()) return std::nullopt;
  const std::vector<double> numbers = split_named_numbers("gravity=" + arguments.gravity, ',').numbers;
  if (numbers.size() != 3)
    refuse_value("--gravity takes X,Y,Z with finite numbers", arguments.gravity, "--gravity 0,0,-9.81");
  return Eigen::Vector3d(numbers.data());
}

std::optional<Moment> parse_moment(const Arguments& arguments) {
  if (arguments.time.empty() && arguments.clip.empty()) return std::nullopt;
  const std::optional<double> time = arguments.time.empty() ? 0 : number_in<double>(arguments.time);
  if (!time || !std::isfinite(*time))
    refuse_value("--time takes a finite number of seconds", arguments.time, "--time 0.5");
  return Moment{arguments.clip, *time};
}

}  // namespace

std::vector<std::string> items_in(const std::string& list, char separator) {
  return CLI::detail::split(list + separator, separator);  // It drops an empty last piece.
}

SceneSetup parse_setup(const Arguments& arguments) {
  return {parse_closures(arguments),
          parse_gravity(arguments),
          parse_moment(arguments),
          parse_posing(arguments),
          {arguments.animations.begin(), arguments.animations.end()}};
}

double parse_duration(const Arguments& arguments) {
  const double seconds = number_in<double>(arguments.duration).value_or(-1);
  if (!(seconds >= 0 && seconds <= 86'400))
    refuse_value("--for takes a number of seconds from 0 to 86400", arguments.duration, "--for 2.5");
  return seconds;
}

std::vector<Gain> parse_gains(const Arguments& arguments) {
  std::vector<Gain> gains;
  for (const std::string& text : arguments.gains) {
    const bool is_named = text.find('=') != std::string::npos;
    const auto [joint, numbers] = split_named_numbers(is_named ? text : "all=" + text, ',');
    if (numbers.empty() || numbers.size() > 2 || numbers.front() <= 0 || numbers.back() < 0)
      refuse_value("--gain takes [JOINT=]KP[,KV], with KP above 0 and KV from 0 up", text,
                   "--gain knee=80,2");
    gains.push_back(
        {is_named ? joint : "", numbers[0], numbers.size() == 2 ? std::optional(numbers[1]) : std::nullopt});
  }
  return gains;
}

ConditionOptions parse_steps(const Arguments& arguments) {
  ConditionOptions options = arguments.condition;
  if (!arguments.simplify.empty()) {
    options.simplify = number_in<double>(arguments.simplify).value_or(0);
    if (!(options.simplify > 0 && options.simplify <= 1))
      refuse_value("--simplify takes a number above 0 and at most 1", arguments.simplify, "--simplify 0.25");
  } else if (!options.triangulate && !options.weld && !options.normals && !options.reorder &&
             !options.strips) {
    throw UsageError("no step was given",
                     "Give --triangulate, --weld, --normals, --reorder, --strips or --simplify RATIO.");
  }
  return options;
}

NamedSweep parse_sweep(const Arguments& arguments) {
  if (!arguments.follow.empty()) {
    const std::size_t equals = arguments.follow.find('=');
    if (equals == 0 || equals == std::string::npos || equals + 1 == arguments.follow.size())
      refuse_value("--follow takes LINK=POINTS.csv", arguments.follow, "--follow hand=points.csv");
    const std::string frame = arguments.follow.substr(0, equals);
    return {NamedPath{frame, arguments.follow.substr(equals + 1)},
            arguments.tracks.empty() ? std::vector{frame} : arguments.tracks, parse_posing(arguments)};
  }
  if (arguments.vary.empty())
    throw UsageError("--vary is required, or --follow", "For example: --vary drive=0:6.2832:360");
  if (!arguments.plot.empty() && arguments.tracks.empty())
    throw UsageError("--plot requires --track", "For example: --track coupler");
  auto [joint, range] = split_named_numbers(arguments.vary, ':');
  if (range.size() != 3 || range[2] < 1 || range[2] > 1e6 || range[2] != std::floor(range[2])) {
    refuse_value("--vary takes JOINT=FROM:TO:STEPS with 1 to 1000000 steps", arguments.vary,
                 "--vary drive=0:6.2832:360");
  }
  return {NamedRange{std::move(joint), range[0], range[1], static_cast<std::size_t>(range[2])},
          arguments.tracks, parse_posing(arguments)};
}

std::pair<std::string, std::string> parse_recipe_input(const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == 0 || equals == std::string::npos)
    throw UsageError("--with takes ADAPTER=VALUE, not " + in_quotes(text));
  return {text.substr(0, equals), text.substr(equals + 1)};
}

std::vector<std::string> parse_overlay(const Arguments& arguments) {
  const std::size_t equals = arguments.overlay.find('=');
  if (equals == 0 || equals == std::string::npos || equals + 1 == arguments.overlay.size())
    throw UsageError("--overlay takes ADAPTER=V,V..., not " + in_quotes(arguments.overlay));
  std::vector<std::string> inputs = items_in(arguments.overlay.substr(equals + 1), ',');
  for (std::string& input : inputs) input.insert(0, arguments.overlay, 0, equals + 1);
  return inputs;
}

std::vector<ProfileSchema> parse_profiles(const Arguments& arguments) {
  std::vector<ProfileSchema> schemas;
  for (const std::string& text : arguments.profiles) {
    const std::size_t equals = text.find('=');
    if (equals == 0 || equals == std::string::npos || equals + 1 == text.size()) {
      refuse_value("--profile takes NAME=XSD", text, "--profile Paint=paint.xsd");
    }
    schemas.push_back({text.substr(0, equals), text.substr(equals + 1)});
  }
  return schemas;
}

}  // namespace daekit::cli

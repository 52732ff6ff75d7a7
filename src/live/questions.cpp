#include "live/questions.hpp"

#include <fmt/format.h>

#include <charconv>

#include "formats/common/wording.hpp"
#include "linkage/internal/shape_sizes.hpp"
#include "live/world_state.hpp"
#include "support/lasting.hpp"

namespace daekit::live {
namespace {

using Answer = std::optional<AtlasValue>;
using Values = std::span<const AtlasValue>;
using Eigen::Vector3d;

Answer whole(std::int64_t number) { return AtlasValue{number}; }
AtlasValue triple(const Vector3d& vector) { return list_of({vector.data(), 3}); }

/// The numbers, whether they are given one by one or in lists.
std::vector<double> numbers_in(Values values) {
  std::vector<double> numbers;
  for (const AtlasValue& value : values) {
    if (const auto* integer = std::get_if<std::int64_t>(&value.content)) {
      numbers.push_back(static_cast<double>(*integer));
    } else if (const auto* real = std::get_if<double>(&value.content)) {
      numbers.push_back(*real);
    } else if (const auto* list = std::get_if<AtlasValue::List>(&value.content)) {
      for (const double number : numbers_in(*list)) numbers.push_back(number);
    } else {
      const auto* text = std::get_if<std::string>(&value.content);
      refuse("a number is expected, not " + (text ? "the string " + quote(*text) : "a table with names"));
    }
  }
  return numbers;
}

std::vector<double> numbers_in(Values values, std::size_t count) {
  std::vector<double> numbers = numbers_in(values);
  if (numbers.size() != count)
    refuse(fmt::format("it takes {}, not {}", counted(count, "number"), numbers.size()));
  return numbers;
}

double number_in(Values values) { return numbers_in(values, 1).front(); }
Vector3d vector_in(Values values) { return Vector3d(numbers_in(values, 3).data()); }

/// A position, which leaves the turn of `pose` as it is, or a position and a quaternion.
Pose pose_in(Values values, Pose pose) {
  const std::vector<double> numbers = numbers_in(values);
  if (numbers.size() != 3 && numbers.size() != 7) refuse("a pose is x, y, z, or those and qw, qx, qy, qz");
  pose.translation() = Vector3d(numbers.data());
  if (numbers.size() == 3) return pose;
  const Eigen::Quaterniond turn(numbers[3], numbers[4], numbers[5], numbers[6]);
  if (!std::isnormal(turn.norm())) refuse("the quaternion has no length");
  pose.linear() = turn.normalized().toRotationMatrix();
  return pose;
}

/// Three linear numbers, or as in CSS `#rrggbb` or a name.
Vector3d colour_in(Values values) {
  const auto* text = values.size() == 1 ? std::get_if<std::string>(&values[0].content) : nullptr;
  if (!text) return vector_in(values);
  constexpr std::pair<std::string_view, std::uint32_t> named[] = {
      {"black", 0x000000}, {"blue", 0x0000ff},   {"gray", 0x808080},   {"green", 0x008000},
      {"grey", 0x808080},  {"orange", 0xffa500}, {"purple", 0x800080}, {"red", 0xff0000},
      {"white", 0xffffff}, {"yellow", 0xffff00}};
  const auto* found = std::find_if(std::begin(named), std::end(named),
                                   [&](const auto& entry) { return entry.first == ascii_lower(*text); });
  std::uint32_t code = found == std::end(named) ? 0 : found->second;
  const char* const end = text->data() + text->size();
  if (found == std::end(named) && (text->size() != 7 || text->front() != '#' ||
                                   std::from_chars(text->data() + 1, end, code, 16).ptr != end))
    refuse(quote(*text) + " is no colour; give three numbers, '#rrggbb', or a name such as 'red'");
  const auto linear = [&](unsigned shift) {
    const double shown = ((code >> shift) & 255U) / 255.0;
    return shown <= 0.04045 ? shown / 12.92 : std::pow((shown + 0.055) / 1.055, 2.4);
  };
  return {linear(16), linear(8), linear(0)};
}

/// One call of a script.
struct Call {
  World::State& world;
  Objects& objects;
  std::size_t file;
  ObjectId object;
  Values rest;

  [[nodiscard]] LinkId link() const { return objects.link_of(object); }
  [[nodiscard]] Pose pose() const {
    return link() ? objects.linkage().carrier_from_link(link()) : Pose::Identity();
  }

  /// Takes the next argument if it is a string.
  std::optional<std::string> text() {
    const auto* found = rest.empty() ? nullptr : std::get_if<std::string>(&rest.front().content);
    if (found) rest = rest.subspan(1);
    return found ? std::optional(*found) : std::nullopt;
  }

  std::string name() {
    std::optional<std::string> found = text();
    if (!found) refuse("it takes a name");
    return *found;
  }

  /// Takes the next argument if it is a number, and gives it less 1.
  std::size_t index() {
    if (rest.empty() || std::holds_alternative<AtlasValue::Map>(rest.front().content)) return 0;
    const double number = number_in(std::exchange(rest, rest.subspan(1)).first(1));
    if (number < 1 || number > 1e9) refuse("they are counted from 1");
    return static_cast<std::size_t>(number) - 1;
  }

  /// The one argument that is left, by its keys.
  [[nodiscard]] std::map<std::string_view, Values> table(Names keys) const {
    const auto* map = rest.size() == 1 ? std::get_if<AtlasValue::Map>(&rest[0].content) : nullptr;
    const std::string expected =
        fmt::format("it takes a table with any of {}", fmt::join(split_words(keys), ", "));
    if (!map) refuse(expected);
    std::map<std::string_view, Values> given;
    for (const auto& [key, value] : *map) {
      if (!is_one_of(key, keys)) refuse(expected + ", and not " + quote(key));
      given[key] = {&value, 1};
    }
    return given;
  }
};

template <class Read>
auto member(const std::map<std::string_view, Values>& table, std::string_view key, Read read) {
  return table.contains(key) ? std::optional(read(table.at(key))) : std::nullopt;
}

Answer first_state(Call& call) {
  AtlasValue::List variables;
  for (const behaviour::Definition* definition : call.world.definitions_of(call.object)) {
    for (const behaviour::Variable& variable : definition->variables)
      variables.push_back(
          {AtlasValue::List{{variable.name}, variable.value, {std::int64_t{variable.is_truth}}}});
  }
  return AtlasValue{std::move(variables)};
}

Answer children(Call& call) {
  AtlasValue::List ids;
  for (const ObjectId child : call.objects.children(call.object)) ids.push_back({std::int64_t{child}});
  return AtlasValue{std::move(ids)};
}

Answer turn(Call& call) {
  const std::vector<double> numbers = numbers_in(call.rest, 4);
  const Vector3d axis(numbers.data());
  if (!std::isnormal(axis.norm())) refuse("the axis has no direction");
  Pose pose = call.pose();
  pose.linear() = (Eigen::AngleAxisd(numbers[3], axis.normalized()) * Eigen::Quaterniond(pose.linear()))
                      .normalized()
                      .toRotationMatrix();
  return whole(call.objects.set_pose(call.object, pose));
}

Answer material(Call& call) {
  std::size_t index = call.index();
  for (const Widget& widget :
       call.link() ? call.objects.linkage().widgets(call.link()) : std::span<const Widget>()) {
    for (const auto& one : widget.materials) {
      if (index-- > 0) continue;
      return AtlasValue{AtlasValue::Map{{"diffuse", triple(one->diffuse.head<3>())},
                                        {"emission", triple(one->emission.head<3>())},
                                        {"specular", triple(one->specular.head<3>())},
                                        {"shininess", {one->shininess}},
                                        {"opacity", {one->opacity}}}};
    }
  }
  return std::nullopt;
}

Answer set_material(Call& call) {
  const auto given = call.table("diffuse emission specular shininess opacity");
  call.world.set_material(call.object,
                          {member(given, "diffuse", colour_in), member(given, "emission", colour_in),
                           member(given, "specular", colour_in), member(given, "shininess", number_in),
                           member(given, "opacity", number_in)});
  return std::nullopt;
}

Answer shape(Call& call) {
  const std::optional<CollisionShape> found = call.objects.shape(call.object, call.index());
  if (!found) return std::nullopt;
  AtlasValue::Map map{{"kind", {std::string(to_string(found->kind))}}};
  if (found->kind == ShapeKind::box || has_mesh(found->kind)) map.emplace_back("size", triple(found->size));
  if (has_radius(found->kind)) map.push_back({"radius", {found->radius}});
  if (has_length(found->kind)) map.push_back({"length", {found->length}});
  return AtlasValue{std::move(map)};
}

Answer set_shape(Call& call) {
  const std::size_t index = call.index();
  const auto given = call.table("size radius length kind");
  call.objects.set_shape(call.object, index,
                         {member(given, "size", vector_in), member(given, "radius", number_in),
                          member(given, "length", number_in)});
  call.world.note({"shape", call.object});
  return std::nullopt;
}

template <bool repeats>
Answer set_timer(Call& call) {
  const double seconds = number_in(call.rest.first(std::min<std::size_t>(call.rest.size(), 1)));
  call.rest = call.rest.subspan(1);
  call.world.timers.set(call.object, call.rest.empty() ? "" : call.name(), call.world.time, seconds, repeats);
  return std::nullopt;
}

using Questions = std::map<std::string_view, Answer (*)(Call&)>;

Questions readings() {
  return {
      {"name",
       [](Call& call) -> Answer { return {{call.link() ? call.objects.linkage().name(call.link()) : ""}}; }},
      {"path", [](Call& call) -> Answer { return {{call.objects.path(call.object)}}; }},
      {"parent",
       [](Call& call) {
         return call.link() ? whole(call.objects.id_of(call.objects.linkage().carrier(call.link())))
                            : Answer();
       }},
      {"children", children},
      {"state", first_state},
      {"time", [](Call& call) -> Answer { return {{call.world.time}}; }},
      {"find",
       [](Call& call) {
         const std::optional<ObjectId> found = call.objects.find(call.name(), call.object);
         return found ? whole(*found) : Answer();
       }},
      {"pose", [](Call& call) -> Answer { return list_of(pose_numbers(call.pose())); }},
      {"world_pose",
       [](Call& call) -> Answer { return list_of(pose_numbers(call.objects.world_pose(call.object))); }},
      {"joint",
       [](Call& call) -> Answer {
         return {
             {call.objects.linkage()[call.objects.find_dof(call.text().value_or(""), call.object)].value}};
       }},
      {"material", material},
      {"shape", shape},
  };
}

Questions changes() {
  return {
      {"set_pose",
       [](Call& call) { return whole(call.objects.set_pose(call.object, pose_in(call.rest, call.pose()))); }},
      {"move",
       [](Call& call) {
         return whole(
             call.objects.set_pose(call.object, Eigen::Translation3d(vector_in(call.rest)) * call.pose()));
       }},
      {"turn", turn},
      {"set_joint",
       [](Call& call) {
         const DofId dof = call.objects.find_dof(call.text().value_or(""), call.object);
         return whole(call.objects.set_joint(dof, number_in(call.rest)));
       }},
      {"paint",
       [](Call& call) {
         call.world.set_material(call.object, {colour_in(call.rest)});
         return Answer();
       }},
      {"set_material", set_material},
      {"set_shape", set_shape},
      {"after", set_timer<false>},
      {"every", set_timer<true>},
      {"cancel",
       [](Call& call) {
         call.world.timers.cancel(call.object, call.text().value_or(""));
         return Answer();
       }},
      {"message",
       [](Call& call) {
         call.world.note({"message", {}, script::printed(call.name())});
         return Answer();
       }},
      {"load",
       [](Call& call) {
         const std::string path = call.name();
         const Pose pose = call.rest.empty() ? Pose::Identity() : pose_in(call.rest, Pose::Identity());
         return whole(call.world.load(path, call.file, call.object, pose));
       }},
      {"delete",
       [](Call& call) {
         call.world.remove(call.object);
         return Answer();
       }},
  };
}

}  // namespace

AtlasValue list_of(std::span<const double> numbers) {
  AtlasValue::List list;
  for (const double number : numbers) list.push_back({number});
  return {std::move(list)};
}

std::optional<AtlasValue> answer(World::State& world, std::size_t file, std::string_view question,
                                 std::span<const AtlasValue> arguments) {
  const Questions& questions = lasting([] {
    Questions all = readings();
    all.merge(changes());
    return all;
  });
  const auto object = static_cast<ObjectId>(std::get<std::int64_t>(arguments.front().content));
  static_cast<void>(world.objects.link_of(object));
  Call call{world, world.objects, file, object, arguments.subspan(1)};
  return questions.at(question)(call);
}

}  // namespace daekit::live

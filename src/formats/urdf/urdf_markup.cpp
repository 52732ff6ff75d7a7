#include "formats/urdf/urdf_markup.hpp"

#include <fmt/format.h>

#include <array>
#include <set>

#include "diagnostics/codes/formats.hpp"
#include "diagnostics/codes/mapping.hpp"
#include "diagnostics/codes/schema.hpp"
#include "formats/urdf/urdf_values.hpp"

namespace daekit {
namespace {

struct UrdfElementRule {
  std::string_view name;
  Names attributes;
  Names single{};    ///< Children of which only the first is read.
  Names repeated{};  ///< Children that may repeat.
  Names unread{};    ///< Attributes of URDF, or of a common dialect, that a linkage does not hold.
};

constexpr auto urdf_element_rules = std::to_array<UrdfElementRule>({
    {"robot", "name version", "", "link joint material daekit_closure daekit_value"},
    {"link", "name", "inertial", "visual collision", "type concave"},
    {"inertial", "", "origin mass inertia"},
    {"mass", "value"},
    {"inertia", "ixx ixy ixz iyy iyz izz"},
    {"origin", "xyz rpy quat_xyzw"},
    {"visual", "name", "origin geometry material", "", "group"},
    {"collision", "name", "origin geometry", "", "group mask concave"},
    {"geometry", "name", "box sphere cylinder capsule plane mesh"},
    {"box", "size"},
    {"sphere", "radius"},
    {"cylinder", "radius length"},
    {"capsule", "radius length"},
    {"plane", "normal"},
    {"mesh", "filename scale"},
    {"material", "name", "color texture"},
    {"color", "rgba"},
    {"texture", "filename"},
    {"joint", "name type", "parent child origin axis mimic limit dynamics", "", "dont_collapse"},
    {"parent", "link"},
    {"child", "link"},
    {"axis", "xyz"},
    {"mimic", "joint multiplier offset"},
    {"limit", "lower upper effort velocity", "", "", "acceleration deceleration jerk"},
    {"dynamics", "damping friction", "", "",
     "D K mu_coulomb mu_viscous coulomb_friction spring_reference spring_stiffness"},
    {"daekit_closure", "name type parent child inverted lower upper lock"},
    {"daekit_value", "joint value"},
});

class UrdfMarkupCheck {
 public:
  UrdfMarkupCheck(const UrdfSource& source, Reporter& reporter) : source_(source), reporter_(reporter) {}

  void run() {
    const xml::Element& robot = source_.robot;
    if (urdf_version(robot) == UrdfVersion::unknown)
      reporter_.add(source_.policy.of_clear_intent, codes::unknown_urdf_version, robot,
                    fmt::format("the URDF version {} is not known, so what it adds is not read",
                                quote(robot.attribute("version"))));
    if (source_.lint && robot.attribute("name").empty())
      reporter_.add(codes::invalid_urdf, robot, "the <robot> has no name", "Name it, or ROS refuses it.");
    check(robot);
    std::vector<std::string> counts;
    counts.reserve(left_out_.size());
    for (const auto& [name, count] : left_out_) counts.push_back(fmt::format("{} ({})", name, count));
    if (!counts.empty() && !source_.lint)
      reporter_.add(codes::left_out, robot,
                    fmt::format("left out of the linkage: {}", fmt::join(counts, ", ")),
                    "daekit reads links, joints and materials.");
  }

 private:
  /// The element has a rule. The rules hold no cycle, so the recursion is shallow.
  void check(const xml::Element& element) {
    const UrdfElementRule& rule =
        *std::find_if(urdf_element_rules.begin(), urdf_element_rules.end(),
                      [&](const UrdfElementRule& other) { return element.is(other.name); });
    check_attributes(element, rule);
    const bool has_many_axes =
        element.is("joint") && is_one_of(element.attribute("type"), "planar floating spherical");
    std::set<std::string_view> seen;
    for (const xml::Element& child : element.children()) {
      const bool is_single = is_one_of(child.name(), rule.single);
      if (!is_urdf(child)) {
        ++left_out_[fmt::format("<{}:{}>", child.full_name().prefix, child.name())];
      } else if (has_many_axes && is_one_of(child.name(), "limit dynamics")) {
        ++left_out_[fmt::format("<{}>", child.name())];
      } else if (!is_single && !is_one_of(child.name(), rule.repeated)) {
        pass_over(child, rule);
      } else if (is_single && !seen.insert(element.is("geometry") ? "shape" : child.name()).second) {
        reporter_.add(Severity::warning, codes::surplus_element, child,
                      fmt::format("{} is one too many, and is left out", urdf_label(child)),
                      "Only the first is read, in ROS too.");
      } else if (source_.geometry || !is_one_of(child.name(), "visual material")) {
        check(child);
      }
    }
  }

  void check_attributes(const xml::Element& element, const UrdfElementRule& rule) {
    for (const xml::Attribute& attribute : element.attributes()) {
      const std::string_view name = attribute.name->local;
      if (!attribute.name->prefix.empty() || is_one_of(name, rule.attributes)) continue;
      if (is_one_of(name, rule.unread)) {
        ++left_out_[fmt::format("<{} {}>", element.name(), name)];
        continue;
      }
      std::string hint = fmt::format("<{}> takes no attributes.", element.name());
      if (const std::string_view meant = source_.meant(name, rule.attributes); !meant.empty()) {
        hint = fmt::format("Did you mean '{}'?", meant);
      } else if (!rule.attributes.empty()) {
        hint = fmt::format("<{}> takes {}.", element.name(), fmt::join(split_words(rule.attributes), ", "));
      }
      reporter_.add(
          Severity::warning, codes::unknown_attribute, element,
          fmt::format("{} has the unknown attribute {}, which is left out", urdf_label(element), quote(name)),
          std::move(hint));
    }
  }

  /// URDF is open to any element, so only a slip for one of its own is a fault.
  void pass_over(const xml::Element& element, const UrdfElementRule& owner) {
    // The reader itself refuses an unknown shape.
    if (owner.name == "geometry" && urdf_child(*element.parent()) == &element) return;
    std::string_view meant = source_.meant(element.name(), owner.single);
    if (meant.empty()) meant = source_.meant(element.name(), owner.repeated);
    if (meant.empty()) {
      const std::string where =
          is_one_of(owner.name, "robot link joint") ? "" : fmt::format(" in <{}>", owner.name);
      ++left_out_[fmt::format("<{}>{}", element.name(), where)];
    } else {
      reporter_.add(Severity::warning, codes::unknown_element, element,
                    fmt::format("{} is not known, and is left out", urdf_label(element)),
                    fmt::format("Did you mean <{}>?", meant));
    }
  }

  const UrdfSource& source_;
  Reporter& reporter_;
  std::map<std::string, std::size_t> left_out_;
};

}  // namespace

/// Expanded files keep the namespace's declaration, and plugins have macros of their own.
bool refuse_xacro(const xml::Element& robot, Reporter& reporter) {
  std::string macro;
  const xml::Element* place = nullptr;
  xml::walk(robot, [&](const xml::Element& element) {
    if (place || element.is("gazebo")) return false;
    if (element.full_name().prefix == "xacro") macro = fmt::format("<xacro:{}>", element.name());
    for (const xml::Attribute& attribute : element.attributes()) {
      const bool expands = attribute.value.find("${") != std::string_view::npos ||
                           attribute.value.find("$(") != std::string_view::npos;
      if (expands && macro.empty()) macro = quote(attribute.value);
    }
    if (!macro.empty()) place = &element;
    return &element == &robot || element.parent() != &robot ||
           is_one_of(element.name(), "link joint material");
  });
  if (place) reporter.add(codes::unexpanded_xacro, *place, macro + " is xacro, which has not been expanded");
  return place != nullptr;
}

void check_urdf_markup(const UrdfSource& source, Reporter& reporter) {
  UrdfMarkupCheck(source, reporter).run();
}

}  // namespace daekit

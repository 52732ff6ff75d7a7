#include <fmt/format.h>

#include <algorithm>
#include <daekit/formats/reports.hpp>
#include <daekit/linkage/solve.hpp>
#include <ostream>

#include "formats/common/wording.hpp"
#include "linkage/internal/measure.hpp"
#include "scene/deform.hpp"
#include "support/string_stream.hpp"
#include "support/text.hpp"
#include "support/text_cursor.hpp"

namespace daekit {
namespace {

/// Rows below this depth state their depth instead of indenting further, which keeps the output linear.
constexpr std::size_t max_indent = 32;
constexpr std::size_t max_name_column = 60;
constexpr std::size_t indent_width = 3;

enum class AnsiStyle : std::uint8_t {
  bold = 1,
  faint = 2,
  red = 31,
  green = 32,
  yellow = 33,
  magenta = 35,
  cyan = 36
};

/// A link, or a closure under its parent link.
struct TreeRow {
  LinkId link;
  JointId closure;
  std::size_t depth = 0;
  bool last = false;  ///< Among its siblings.
};

std::vector<TreeRow> tree_rows(const Linkage& linkage) {
  std::vector<TreeRow> rows;
  std::vector<TreeRow> waiting;
  const auto queue_children = [&](LinkId parent, std::size_t depth) {
    const std::size_t first = waiting.size();
    for (const JointId closure : linkage.closures(parent)) waiting.push_back({{}, closure, depth});
    for (const LinkId child : linkage.children(parent)) waiting.push_back({child, {}, depth});
    if (waiting.size() > first) waiting.back().last = true;
    std::reverse(waiting.begin() + static_cast<std::ptrdiff_t>(first), waiting.end());
  };
  queue_children({}, 0);
  while (!waiting.empty()) {
    const TreeRow row = rows.emplace_back(waiting.back());
    waiting.pop_back();
    if (row.link) queue_children(row.link, row.depth + 1);
  }
  return rows;
}

class TreePrinter {
 public:
  TreePrinter(const Linkage& linkage, const TextStyle& style, const Measurements& measured)
      : linkage_(linkage),
        measured_(measured),
        offsets_(value_offsets(linkage)),
        poses_(world_poses(linkage)),
        summary_(linkage::measure(linkage, poses_, linkage::Area::skipped)),
        unit_(unit_symbol(linkage.meter)),
        color_(style.color) {}

  void print(std::ostream& out) const {
    const std::vector<TreeRow> rows = tree_rows(linkage_);
    std::size_t column = 0;
    for (const TreeRow& row : rows) {
      const std::size_t width = label_end(row, label(row));
      if (width <= max_name_column) column = std::max(column, width);
    }
    std::array<bool, max_indent + 1> continues{};
    std::string line;
    for (const TreeRow& row : rows) {
      const std::size_t indent = std::min(row.depth, max_indent);
      continues[indent] = !row.last;
      line.clear();
      for (std::size_t level = 1; level < indent; ++level) line += continues[level] ? "│  " : "   ";
      if (indent > 0) line += row.last ? "└─ " : "├─ ";
      const std::string name = label(row);
      line = paint(AnsiStyle::faint, line) + paint(row.link ? AnsiStyle::bold : AnsiStyle::magenta, name);
      const std::string details = row.link ? link_details(row.link) : closure_details(row.closure);
      if (!details.empty()) line.append(column - std::min(column, label_end(row, name)), ' ').append(details);
      out << line << '\n';
    }
    out << (rows.empty() ? "" : "\n") << mechanism_summary() << '\n' << body_summary() << '\n';
    if (measured_.contacts) print_contacts(out, *measured_.contacts);
  }

 private:
  void print_contacts(std::ostream& out, const std::vector<Contact>& contacts) const {
    out << paint(contacts.empty() ? AnsiStyle::green : AnsiStyle::red,
                 grouped_count(contacts.size(), "contact"))
        << '\n';
    for (const Contact& contact : contacts) {
      out << fmt::format("  {} touches {}, {} {} deep\n", printable(linkage_.path(contact.first)),
                         printable(linkage_.path(contact.second)), rounded(contact.depth), unit_);
    }
  }

  std::string paint(AnsiStyle style, std::string text) const {
    if (!color_ || text.empty()) return text;
    return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(style), text);
  }

  std::string label(const TreeRow& row) const {
    std::string text = row.link ? linkage_.name(row.link) : "↺ " + linkage_.path(linkage_.child(row.closure));
    return printable(row.depth > max_indent ? fmt::format("[{}] {}", row.depth, text) : text);
  }

  static std::size_t label_end(const TreeRow& row, std::string_view text) {
    return indent_width * std::min(row.depth, max_indent) + measure(text, ' ').columns;
  }

  std::string dof_details(DofId id, Component component) const {
    const Dof& dof = linkage_[id];
    std::string text = fmt::format("{} {}", rounded(dof.value), is_angle(component) ? "rad" : unit_);
    if (is_set(dof.lower) || is_set(dof.upper)) {
      const bool outside = dof.value < dof.lower - 1e-9 || dof.value > dof.upper + 1e-9;
      text += paint(outside ? AnsiStyle::red : AnsiStyle::faint,
                    fmt::format(" {} [{}, {}]", outside ? "outside" : "in",
                                is_set(dof.lower) ? rounded(dof.lower) : "-∞",
                                is_set(dof.upper) ? rounded(dof.upper) : "∞"));
    }
    if (const Expression* formula = linkage_.coupling(id)) {
      return text + paint(AnsiStyle::yellow, " = " + printable(formula_text(linkage_, *formula)));
    }
    if (is_set(dof.lock)) {
      const std::string lock = rounded(dof.lock);
      text += paint(AnsiStyle::yellow, lock == rounded(dof.value) ? " locked" : " locked at " + lock);
    }
    if (is_set(dof.target)) text += paint(AnsiStyle::yellow, " target " + rounded(dof.target));
    if (const auto efforts = efforts_of(measured_, offsets_, id.joint);
        !efforts.empty() && is_set(efforts[id.index])) {
      const double effort = efforts[id.index];
      text += paint(std::abs(effort) > dof.effort_limit ? AnsiStyle::red : AnsiStyle::green,
                    fmt::format(" effort {} {}", rounded(effort), is_angle(component) ? "N·m" : "N"));
    }
    return text;
  }

  std::string joint_details(JointId id) const {
    const Joint& joint = linkage_[id];
    if (is_weld(linkage_, id) && !linkage_.is_closure(id)) return paint(AnsiStyle::faint, "  fixed");
    std::string text = fmt::format("  {}: {}{}", paint(AnsiStyle::cyan, printable(linkage_.name(id))),
                                   joint.inverted ? "inverted " : "", to_string(joint.mobility.type()));
    const auto moved = components(joint.mobility.type());
    for (std::uint32_t index = 0; index < moved.size(); ++index) {
      text += index == 0 ? " " : ", ";
      if (moved.size() > 1) text += paint(AnsiStyle::faint, std::string(to_string(moved[index]))) + ' ';
      text += dof_details({id, index}, moved[index]);
    }
    for (const std::string_view flag : flag_names(joint.flags)) text.append(", ").append(flag);
    return text;
  }

  std::string link_details(LinkId link) const {
    const JointId joint = linkage_.parent_joint(link);
    std::string text = joint ? joint_details(joint) : "";
    if (const SublinkageId inner = linkage_.sublinkage_of(link); inner && linkage_.ground(inner) == link) {
      text += paint(AnsiStyle::magenta,
                    fmt::format("  ▸ {} sublinkage {}", to_string(linkage_[inner].disposition),
                                printable(linkage_.name(inner))));
    }
    std::vector<std::string> notes;
    if (!joint && linkage_.carrier(link)) notes.emplace_back("no joint");
    if (const auto& properties = linkage_[link].mass_properties; properties && properties->mass) {
      notes.push_back(rounded(*properties->mass) + " kg");
    }
    std::size_t triangles = 0;
    for (const Widget& widget : linkage_.widgets(link)) triangles += count_triangles(*widget.mesh);
    if (!linkage_.widgets(link).empty()) notes.push_back(grouped_count(triangles, "triangle"));
    if (!linkage_.shapes(link).empty()) notes.push_back(grouped_count(linkage_.shapes(link).size(), "shape"));
    for (const Subframe& subframe : linkage_.subframes(link)) notes.push_back(':' + printable(subframe.name));
    for (const std::string_view flag : flag_names(linkage_[link].flags)) notes.emplace_back(flag);
    if (!notes.empty()) text += paint(AnsiStyle::faint, fmt::format("  ({})", fmt::join(notes, ", ")));
    return text;
  }

  std::string closure_details(JointId closure) const {
    const PoseError error = joint_error(linkage_, poses_, closure);
    const double reach = poses_[linkage_.child(closure)].translation().norm() +
                         linkage_[closure].child_to_mobility.translation().norm() +
                         linkage_[closure].mobility_to_parent.translation().norm();
    const bool shut =
        error.translation <= 1e-5 * std::max(reach, 1e-3 / linkage_.meter) && error.rotation <= 1e-5;
    const std::string gap =
        fmt::format("  open by {} {}, {} rad", rounded(error.translation), unit_, rounded(error.rotation));
    return joint_details(closure) + (shut ? paint(AnsiStyle::green, "  shut") : paint(AnsiStyle::red, gap));
  }

  std::string mechanism_summary() const {
    std::string text = grouped_count(summary_.links, "link") + ", " + grouped_count(summary_.joints, "joint");
    if (summary_.closures > 0) text += fmt::format(" ({})", grouped_count(summary_.closures, "closure"));
    if (!linkage_.sublinkages().empty())
      text += ", " + grouped_count(linkage_.sublinkages().size(), "sublinkage");
    return text + ", " + paint(AnsiStyle::bold, grouped_count(count_freedoms(linkage_), "freedom"));
  }

  std::string body_summary() const {
    std::vector<std::string> facts;
    if (!summary_.bounds.isEmpty()) {
      const Eigen::Vector3d size = summary_.bounds.sizes();
      facts.push_back(grouped_count(summary_.triangles, "triangle") + " in " +
                      grouped_count(summary_.widgets, "widget"));
      facts.push_back(
          fmt::format("{} × {} × {} {}", rounded(size.x()), rounded(size.y()), rounded(size.z()), unit_));
    }
    if (summary_.shapes > 0) facts.push_back(grouped_count(summary_.shapes, "collision shape"));
    if (summary_.mass > 0) facts.push_back(rounded(summary_.mass) + " kg");
    if (unit_ == "units") facts.push_back(fmt::format("1 unit is {:.6g} m", linkage_.meter));
    facts.push_back(fmt::format("{} up", to_string(linkage_.up_axis).front()));
    return fmt::format("{}", fmt::join(facts, ", "));
  }

  const Linkage& linkage_;
  const Measurements& measured_;
  std::vector<std::size_t> offsets_;
  Poses poses_;
  Summary summary_;
  std::string_view unit_;
  bool color_;
};

}  // namespace

std::string render_tree(const Scene& scene, const TextStyle& style, const Measurements& measured) {
  StringStream out;
  TreePrinter(scene.linkage, style, measured).print(out);
  const auto [skins, morphs] = count_deformers(scene);
  std::vector<std::string> facts;
  for (const auto& [count, noun] : {std::pair{skins, "skin"},
                                    {morphs, "morph"},
                                    {scene.cameras.size(), "camera"},
                                    {scene.lights.size(), "light"}}) {
    if (count > 0) facts.push_back(grouped_count(count, noun));
  }
  if (!facts.empty()) out << fmt::format("{}\n", fmt::join(facts, ", "));
  for (const Clip& clip : scene.clips)
    out << fmt::format("clip {}: {} s, {}\n", printable(clip.name), rounded(clip.end - clip.start),
                       grouped_count(clip.channels.size(), "channel"));
  return std::move(out).str();
}

}  // namespace daekit

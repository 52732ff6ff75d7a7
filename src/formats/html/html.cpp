#include "contact/solids.hpp"
#include "diagnostics/json_writer.hpp"
#include "formats/common/encoders.hpp"
#include "formats/common/losses.hpp"
#include "formats/common/wording.hpp"
#include "formats/gltf/glb.hpp"
#include "formats/html/findings.hpp"
#include "formats/html/packing.hpp"
#include "formats/html/page.hpp"
#include "scene/extent.hpp"
#include "scene/nodes.hpp"
#include "scene/provenance.hpp"
#include "support/numbers.hpp"
#include "support/string_stream.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

/// Appends `bytes` in base 64, inside a script element that browsers do not run.
void append_data_block(std::string& page, std::string_view id, std::string_view bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  page.append(R"(<script type="application/octet-stream" id=")").append(id).append("\">");
  for (std::size_t first = 0; first < bytes.size(); first += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - first);
    std::uint32_t group = 0;
    for (std::size_t i = 0; i < count; ++i)
      group |= std::uint32_t{static_cast<std::uint8_t>(bytes[first + i])} << (16 - 8 * i);
    for (std::size_t i = 0; i < 4; ++i) page += i <= count ? digits[(group >> (18 - 6 * i)) & 63U] : '=';
  }
  page += "</script>\n";
}

/// The triangles of the collision shapes, as x y z of each corner in metres. A mesh that several have is
/// there once.
class ColliderBlock {
 public:
  explicit ColliderBlock(const Linkage& linkage) : linkage_(linkage) {}

  std::vector<float> numbers;

  /// Where the shape's numbers start and end.
  std::pair<std::size_t, std::size_t> add(const CollisionShape& shape) {
    if (shape.kind == ShapeKind::plane && plane_size_ == 0)
      plane_size_ = 2 * size_of(rough_bounds(linkage_, world_poses(linkage_)), linkage_);
    const auto [entry, is_new] =
        ranges_.try_emplace(solids_.mesh_of(shape, plane_size_), numbers.size(), numbers.size());
    if (!is_new) return entry->second;
    for (const MeshPart& part : entry->first->parts) {
      for (const std::uint32_t corner : part.triangles) {
        for (const float number : entry->first->positions[corner])
          numbers.push_back(number * static_cast<float>(linkage_.meter));
      }
    }
    entry->second.second = numbers.size();
    return entry->second;
  }

 private:
  const Linkage& linkage_;
  Solids solids_;
  double plane_size_ = 0;
  std::map<std::shared_ptr<const Mesh>, std::pair<std::size_t, std::size_t>> ranges_;
};

template <class Number>
std::string_view bytes_of_numbers(const std::vector<Number>& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

/// Writes what the page says of a linkage, as apps/viewer/src/model.js declares it.
class PageModel {
 public:
  PageModel(std::ostream& out, const Scene& scene, const PackingOrder& order, ColliderBlock& colliders)
      : json_(out), colliders_(colliders), scene_(scene), linkage_(scene.linkage), order_(order) {}

  void write(std::span<const Diagnostic> diagnostics, std::span<const std::string> arguments) {
    json_.object().field("meter", linkage_.meter).field("unit", unit_symbol(linkage_.meter));
    pose("turn", output_turn(linkage_, OutputUp::y, OutputUp::y));
    json_.field("diagnostics", diagnostics).key("links").array();
    for (const LinkId id : order_.links) link(id);
    json_.end().key("joints").array();
    for (const JointId id : order_.joints) joint(id);
    json_.end().field("values", values_).key("clips").array();
    for (const Clip& shown : scene_.clips) clip(shown);
    json_.end().key("arguments").array();
    for (const std::string& word : arguments) json_.value(word);
    json_.end().end();
  }

 private:
  void pose(std::string_view key, Pose value) {
    value.translation() *= linkage_.meter;
    json_.field(key, pose_numbers(value));
  }

  void clip(const Clip& shown) {
    const auto sets = [&](Animated what) {
      return std::any_of(shown.channels.begin(), shown.channels.end(),
                         [&](const Channel& channel) { return channel.what == what; });
    };
    json_.object().field("name", shown.name).field("seconds", shown.end - shown.start);
    json_.field("movesNodes", sets(Animated::transform)).field("movesJoints", sets(Animated::joint));
    json_.key("nodeJoints").array();
    for (const auto& [link, channels] : channels_by_link(shown, Animated::transform)) {
      const JointId joint = linkage_.parent_joint(link);
      if (joint && !is_weld(linkage_, joint)) json_.value(order_.place(joint));
    }
    json_.end().end();
  }

  void flags(const Flags& value) {
    json_.key("flags").array();
    for (const std::string_view name : flag_names(value)) json_.value(name);
    json_.end();
  }

  void link(LinkId id) {
    json_.object().field("name", linkage_.name(id)).field("path", linkage_.path(id));
    json_.field("carrier", order_.place(linkage_.carrier(id)))
        .field("joint", order_.place(linkage_.parent_joint(id)));
    flags(linkage_[id].flags);
    json_.key("subframes").array();
    for (const Subframe& subframe : linkage_.subframes(id)) {
      const Eigen::Vector3d origin = subframe.pose.translation() * linkage_.meter;
      json_.value(std::span<const double>(origin.data(), 3));
    }
    json_.end().key("colliders").array();
    for (const CollisionShape& shape : linkage_.shapes(id)) {
      const auto [start, end] = colliders_.add(shape);
      json_.object().field("start", start).field("end", end);
      pose("pose", shape.link_from_shape);
      json_.end();
    }
    json_.end();
    if (const auto& mass = linkage_[id].mass_properties) {
      const Eigen::Vector3d centre = mass->com * linkage_.meter;
      json_.key("mass").object().field("kilograms", mass->mass.value_or(0));
      json_.field("centre", std::span<const double>(centre.data(), 3)).field("scale", mass->com_widget_scale);
      json_.field("shown", mass->com_widget_enabled)
          .field("subtreeShown", mass->subtree_com_widget_enabled)
          .end();
    }
    json_.end();
  }

  void joint(JointId id) {
    const Joint& shown = linkage_[id];
    const bool weld = is_weld(linkage_, id);
    json_.object().field("name", linkage_.name(id)).field("path", linkage_.path(id));
    json_.field("type", weld ? "fixed" : to_string(shown.mobility.type()))
        .field("closure", linkage_.is_closure(id));
    json_.field("parent", order_.place(linkage_.parent(id))).field("child", order_.place(linkage_.child(id)));
    json_.field("inverted", shown.inverted).field("sprung", shown.springs == Springs::enabled);
    flags(shown.flags);
    pose("inParent", shown.mobility_to_parent);
    pose("inChild", shown.child_to_mobility.inverse());
    json_.key("dofs").array();
    for (std::uint32_t index = 0; !weld && index < shown.mobility.size(); ++index) dof({id, index});
    json_.end().end();
    values_ += shown.mobility.size();
  }

  void dof(DofId id) {
    const Dof& shown = linkage_[id];
    json_.object().field("component", to_string(components(linkage_[id.joint].mobility.type())[id.index]));
    json_.field("slot", values_ + id.index).field("lower", shown.lower).field("upper", shown.upper);
    json_.field("locked", is_held(linkage_, id)).field("aimed", is_set(shown.target));
    if (const Expression* formula = linkage_.coupling(id)) {
      json_.field("formula", formula_text(linkage_, *formula));
    }
    json_.end();
  }

  JsonWriter json_;
  ColliderBlock& colliders_;
  const Scene& scene_;
  const Linkage& linkage_;
  const PackingOrder& order_;
  std::size_t values_ = 0;  ///< Of the joints written so far.
};

/// The words after `daekit tree` that give the scene's pose. None if they are not known.
std::vector<std::string> arguments_for(const Scene& scene) {
  const Linkage& linkage = scene.linkage;
  if (!scene.provenance || scene.provenance->values.size() != value_offsets(linkage).back()) return {};
  std::vector<std::string> words = scene.provenance->arguments;
  auto loaded = scene.provenance->values.begin();
  for (const JointId joint : linkage.joints()) {
    const Mobility& mobility = linkage[joint].mobility;
    for (DofId dof{joint}; dof.index < mobility.size(); ++dof.index, ++loaded) {
      if (linkage[dof].value == *loaded || linkage.is_closure(joint) || linkage.coupling(dof)) continue;
      const std::string component =
          mobility.size() == 1 ? "" : ':' + std::string(to_string(components(mobility.type())[dof.index]));
      words.insert(words.end(),
                   {"--set", linkage.path(joint) + component + '=' + format_number(linkage[dof].value)});
    }
  }
  return words;
}

}  // namespace

bool has_viewer() { return !viewer_page().empty(); }

std::string encode_html(const Scene& scene, const ConvertOptions& options, Output& output) {
  if (!has_viewer()) {
    output.report(codes::viewer_not_built, "this build of daekit has no viewer, so it cannot write HTML");
    return {};
  }
  const PackingOrder order(scene.linkage);
  const std::string shapes = puppet_glb(scene, order.links, output);
  const std::vector<double> kinematics = pack_kinematics(scene.linkage, scene.clips, order);
  if (!scene.lights.empty()) {
    output.note(codes::not_in_format,
                "the page leaves out " + grouped_count(scene.lights.size(), "light") + ", as it has its own",
                "Convert to .glb to keep them.");
  }
  if (const std::size_t behaving = count_behaving(scene.linkage); behaving > 0) {
    output.note(codes::not_in_format,
                "the page leaves out the behaviours of " + grouped_count(behaving, "object"),
                "'daekit serve' runs them behind the same page.");
  }
  if (const std::size_t extras = count_foreign_extras(scene); extras > 0) {
    output.note(codes::not_in_format, "the page leaves out " + grouped_count(extras, "foreign extra"),
                "Convert to .dae to keep everything.");
  }

  Diagnostics listed = output.diagnostics();
  listed.insert(listed.begin(), options.diagnostics.begin(), options.diagnostics.end());
  StringStream model;
  ColliderBlock colliders(scene.linkage);
  PageModel(model, scene, order, colliders)
      .write(without_folders(std::move(listed), scene.linkage), arguments_for(scene));

  constexpr std::string_view marker = "<!--data-->";
  const std::size_t gap = viewer_page().find(marker);
  std::string page(viewer_page().substr(0, gap));
  append_xml_text(page.append("<title>"), options.title.empty() ? output.stem() : options.title);
  page.append("</title>\n<script type=\"application/json\" id=\"model\">")
      .append(model.view())
      .append("</script>\n");
  append_data_block(page, "shapes", shapes);
  append_data_block(page, "kinematics", bytes_of_numbers(kinematics));
  append_data_block(page, "colliders", bytes_of_numbers(colliders.numbers));
  page.append(viewer_page().substr(gap + marker.size()));
  return page;
}

}  // namespace daekit

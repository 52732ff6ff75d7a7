#include "pipeline/urdf.hpp"

#include <fmt/format.h>

#include "diagnostics/codes/formats.hpp"
#include "diagnostics/codes/mapping.hpp"
#include "diagnostics/codes/rules.hpp"
#include "formats/urdf/urdf_reader.hpp"
#include "linkage/overflow.hpp"
#include "mapping/open_loops.hpp"
#include "pipeline/mesh_files.hpp"
#include "pipeline/urdf_dialects.hpp"
#include "semantics/elements.hpp"
#include "xml/serialise.hpp"

namespace daekit {
namespace {

/// urdfdom frees a chain of links by recursion.
constexpr std::size_t most_urdf_links = 10'000;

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

UrdfElement outline_of(const xml::Element& element, int levels) {
  UrdfElement outline{std::string(element.name()), {}, {}, [&element] { return xml::locate(element); }};
  for (const xml::Attribute& attribute : element.attributes())
    outline.attributes.emplace(attribute.name->local, attribute.value);
  for (const xml::Element& child : element.children()) {
    if (levels > 0 && child.full_name().prefix.empty())
      outline.children.push_back(outline_of(child, levels - 1));
  }
  return outline;
}

}  // namespace

std::optional<Linkage> load_urdf(xml::Tree& tree, const Origin& origin, const Context& context,
                                 const LoadOptions& options, Reporter& reporter) {
  context.reach(Stage::mapping);
  xml::Element& robot = *tree.root;
  if (refuse_xacro(robot, reporter)) return std::nullopt;
  if (!options.root.empty())
    reporter.add(codes::invalid_root, robot, "a root chooses part of a COLLADA scene, and none of URDF",
                 "Leave out --root.");
  const std::size_t most_links = std::min(options.max_links, most_urdf_links);
  if (collect(robot, [&](const xml::Element& element) {
        return element.is("link") && element.parent() == &robot;
      }).size() > most_links)
    reporter.add(codes::too_many_links, robot, fmt::format("the robot has more than {} links", most_links),
                 "URDF is read up to 10,000 links.");
  if (reporter.has_errors()) return std::nullopt;

  constexpr int levels_to_a_mesh = 4;
  UrdfSource source{outline_of(robot, levels_to_a_mesh),
                    {},
                    options.geometry,
                    options.keep_going && !options.strict ? Severity::warning : Severity::error,
                    options.strict ? Severity::error : Severity::warning};
  rewrite_for_urdfdom(robot, options.geometry, source.of_tolerated, reporter);
  source.text = xml::serialise(tree);
  MeshFiles files(origin, context, options, source.of_missing, reporter);
  const auto url_of = [](const UrdfElement& element) {
    return std::string(trim(element.attribute("filename")));
  };
  source.meshes = [&](const UrdfElement& mesh) { return files.mesh(url_of(mesh), mesh.location); };
  source.images = [&](const UrdfElement& texture) { return files.image(url_of(texture), locate(texture)); };
  Linkage linkage = read_urdf(source, reporter);
  if (const LinkId link = find_overflow(linkage))
    reporter.add(Severity::error, codes::not_finite, robot,
                 "the numbers that place the link " + quote(linkage.name(link)) + " overflow");
  if (reporter.has_errors()) return std::nullopt;
  if (const std::string open = describe_open_loops(linkage); !open.empty())
    reporter.add(codes::open_loop, robot, open);
  context.reach(Stage::mapping, 1, 1);
  return linkage;
}

}  // namespace daekit

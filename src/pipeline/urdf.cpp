#include "pipeline/urdf.hpp"

#include <fmt/format.h>

#include "diagnostics/codes/formats.hpp"
#include "diagnostics/codes/mapping.hpp"
#include "diagnostics/codes/rules.hpp"
#include "diagnostics/codes/schema.hpp"
#include "diagnostics/findings.hpp"
#include "formats/urdf/urdf_reader.hpp"
#include "linkage/internal/overflow.hpp"
#include "pipeline/mesh_files.hpp"
#include "posing/open_loops.hpp"
#include "schema/spelling.hpp"

namespace daekit {
namespace {

std::string_view name_meant(std::string_view written, Names known) {
  schema::Guess guess(written);
  for (const std::string_view name : split_words(known)) guess.offer(name);
  return guess.certain();
}

/// The files must outlive the source's use.
void supply_files(UrdfSource& source, MeshFiles& files) {
  const auto url_in = [](const xml::Element& element) {
    return std::string(trim(element.attribute("filename")));
  };
  source.meshes = [&files, url_in](const xml::Element& mesh) {
    return files.mesh(url_in(mesh), [&mesh] { return xml::locate(mesh); });
  };
  source.images = [&files, url_in, count = std::size_t{0}](const xml::Element& texture) mutable {
    return files.image(url_in(texture), xml::locate_one_of_many(texture, count++));
  };
}

/// Nothing after an error.
std::optional<Linkage> read_robot(const UrdfSource& source, std::size_t max_links, Reporter& reporter) {
  if (urdf_children(source.robot, "link").size() > max_links) {
    reporter.add(codes::too_many_links, source.robot,
                 fmt::format("the robot has more than {} links", max_links),
                 "Raise the limit with --max-links.");
    return std::nullopt;
  }
  Linkage linkage = read_urdf(source, reporter);
  if (const LinkId link = find_overflow(linkage))
    reporter.add(Severity::error, codes::not_finite, source.robot,
                 "the numbers that place the link " + quote(linkage.name(link)) + " overflow");
  if (reporter.has_errors()) return std::nullopt;
  if (const std::string open = describe_open_loops(linkage); !open.empty())
    reporter.add(codes::open_loop, source.robot, open);
  return linkage;
}

/// It reads no other file.
UrdfSource source_to_lint(const xml::Tree& tree) {
  return {.robot = *tree.root,
          .lint = true,
          .policy = {Severity::error, Severity::error},
          .meshes = [](const xml::Element& /*mesh*/) { return nullptr; },
          .images = [](const xml::Element& /*texture*/) { return nullptr; },
          .meant = name_meant};
}

Diagnostics lint(const UrdfSource& source) {
  Reporter reporter;
  read_robot(source, LoadOptions().max_links, reporter);
  return reporter.take();
}

Diagnostics against_grammar(Diagnostics findings) {
  std::erase_if(findings, [](const Diagnostic& finding) {
    return !is_one_of(finding.code,
                      {codes::invalid_urdf.name, codes::unknown_urdf_version.name,
                       codes::unexpanded_xacro.name, codes::unknown_attribute.name,
                       codes::unknown_element.name, codes::surplus_element.name, codes::too_many_links.name});
  });
  return findings;
}

}  // namespace

std::optional<Linkage> load_urdf(const ParsedFile& file, const Context& context, const LoadOptions& options,
                                 Reporter& reporter) {
  context.reach(Stage::mapping);
  if (!options.root.empty()) {
    reporter.add(codes::invalid_root, file.root(), "a root chooses part of a COLLADA scene, and none of URDF",
                 "Leave out --root.");
    return std::nullopt;
  }
  UrdfSource source{.robot = file.root(),
                    .geometry = options.geometry,
                    .policy = fault_policy(context.strict, options.keep_going),
                    .meant = name_meant};
  MeshFiles files(file.source->origin(), context, options, source.policy, reporter,
                  {.colours = ColourSpace::srgb});
  supply_files(source, files);
  std::optional<Linkage> linkage = read_robot(source, options.max_links, reporter);
  if (!linkage) return linkage;
  linkage->colours = ColourSpace::srgb;
  context.reach(Stage::mapping, 1, 1);
  return linkage;
}

bool fits_urdf_grammar(const xml::Tree& tree) {
  return !has_errors(against_grammar(lint(source_to_lint(tree))));
}

bool judge_urdf(const ParsedFile& file, bool schema_only, const Context& context, Diagnostics& found) {
  context.reach(Stage::checking);
  // COLLADA meshes are loaded leniently, as `validate` can judge those by themselves.
  const LoadOptions options;
  UrdfSource source = source_to_lint(*file.parsed.tree);
  Reporter of_files;
  MeshFiles files(file.source->origin(), context, options, source.policy, of_files);
  if (!schema_only) supply_files(source, files);
  Diagnostics faults = lint(source);
  const Diagnostics of_grammar = against_grammar(faults);
  for (Diagnostic& finding : of_files.take()) faults.push_back(std::move(finding));
  merge(found, schema_only ? of_grammar : faults);
  return !has_errors(of_grammar);
}

}  // namespace daekit

#include "pipeline/urdf.hpp"

#include <fmt/format.h>

#include "diagnostics/codes/formats.hpp"
#include "diagnostics/codes/mapping.hpp"
#include "diagnostics/codes/rules.hpp"
#include "diagnostics/codes/schema.hpp"
#include "formats/urdf/urdf_reader.hpp"
#include "io/file_kinds.hpp"
#include "linkage/overflow.hpp"
#include "mapping/open_loops.hpp"
#include "pipeline/mesh_files.hpp"
#include "pipeline/packages.hpp"
#include "schema/spelling.hpp"

namespace daekit {
namespace {

std::string_view name_meant(std::string_view written, Names known) {
  model::Guess guess(written);
  for (const std::string_view name : split_words(known)) guess.offer(name);
  return guess.certain();
}

/// Gives a source the files that its robot names. It must outlive the source's use.
class UrdfFiles {
 public:
  UrdfFiles(UrdfSource& source, const Origin& origin, const Context& context, const LoadOptions& options,
            Reporter& reporter)
      : origin_(origin),
        packages_(origin, context),
        files_(origin, context, options, source.of_missing, reporter) {
    source.meshes = [this](const xml::Element& mesh) {
      return files_.mesh(url_in(mesh), [&mesh] { return xml::locate(mesh); });
    };
    source.images = [this](const xml::Element& texture) {
      return files_.image(url_in(texture), xml::locate_one_of_many(texture, textures_++));
    };
  }

 private:
  std::string url_in(const xml::Element& element) {
    constexpr std::string_view scheme = "file://";
    const std::string_view url = trim(element.attribute("filename"));
    const std::string_view path = url.substr(url.starts_with(scheme) ? scheme.size() : 0);
    if (!path.starts_with('/') || origin_.find(url).access == Access::found) return std::string(url);
    return packages_.url_of(percent_decode(path)).value_or(std::string(url));
  }

  const Origin& origin_;
  Packages packages_;
  MeshFiles files_;
  std::size_t textures_ = 0;
};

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
          .of_tolerated = Severity::error,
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

/// Meshes are loaded leniently, so that one fault hides no other. This undoes the leniency, except for the
/// faults inside a COLLADA mesh, which `validate` can judge by itself.
void judge_by_catalogue(Diagnostic& finding, const std::string& robot_file) {
  const bool is_in_robot = finding.location.file == robot_file;
  const bool is_missing = finding.code == codes::missing_mesh.name;
  const Code* code = find_code(finding.code);
  if (code && (is_in_robot || (!is_missing && kind_of_name(finding.location.file))))
    finding.severity = std::max(finding.severity, code->severity);
  if (!is_in_robot || !is_missing) return;
  constexpr std::string_view outcome = "; it is left out";
  if (finding.message.ends_with(outcome)) finding.message.resize(finding.message.size() - outcome.size());
  if (const std::size_t at = finding.hint.find(", or go on without it"); at != std::string::npos)
    finding.hint.replace(at, std::string::npos, ".");
}

}  // namespace

std::optional<Linkage> load_urdf(const xml::Tree& tree, const Origin& origin, const Context& context,
                                 const LoadOptions& options, Reporter& reporter) {
  context.reach(Stage::mapping);
  if (!options.root.empty()) {
    reporter.add(codes::invalid_root, *tree.root, "a root chooses part of a COLLADA scene, and none of URDF",
                 "Leave out --root.");
    return std::nullopt;
  }
  UrdfSource source{.robot = *tree.root,
                    .geometry = options.geometry,
                    .of_missing = options.keep_going && !options.strict ? Severity::warning : Severity::error,
                    .of_tolerated = options.strict ? Severity::error : Severity::warning,
                    .meant = name_meant};
  UrdfFiles files(source, origin, context, options, reporter);
  std::optional<Linkage> linkage = read_robot(source, options.max_links, reporter);
  if (linkage) context.reach(Stage::mapping, 1, 1);
  return linkage;
}

bool fits_urdf_grammar(const xml::Tree& tree) {
  return !has_errors(against_grammar(lint(source_to_lint(tree))));
}

bool judge_urdf(Reading& reading, bool schema_only) {
  const Origin& origin = reading.source()->origin();
  const Context& context = reading.context();
  context.reach(Stage::checking);
  const LoadOptions options{.monitor = context.monitor};
  UrdfSource source = source_to_lint(*reading.parsed().tree);
  Reporter of_files;
  std::optional<UrdfFiles> files;
  if (!schema_only) files.emplace(source, origin, context, options, of_files);
  Diagnostics found = lint(source);
  const Diagnostics of_grammar = against_grammar(found);
  for (Diagnostic& finding : of_files.take()) {
    judge_by_catalogue(finding, origin.name);
    found.push_back(std::move(finding));
  }
  reading.add(schema_only ? of_grammar : found);
  return !has_errors(of_grammar);
}

}  // namespace daekit

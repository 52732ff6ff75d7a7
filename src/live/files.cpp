#include "live/files.hpp"

#include <daekit/live/languages.hpp>

#include "diagnostics/fault_policy.hpp"
#include "diagnostics/findings.hpp"
#include "live/objects.hpp"
#include "pipeline/loading.hpp"
#include "semantics/behaviours.hpp"
#include "semantics/files.hpp"
#include "support/string_stream.hpp"

namespace daekit::live {

ModelFiles::ModelFiles(const WorldOptions& options)
    : load_(options.load), context_(with_scripts(options.read)) {}

std::size_t ModelFiles::index_of(const std::string& name) {
  const auto found =
      std::find_if(files_.begin(), files_.end(), [&](const File& file) { return file.name == name; });
  if (found != files_.end()) return static_cast<std::size_t>(found - files_.begin());
  files_.push_back({name});
  return files_.size() - 1;
}

std::optional<Linkage> ModelFiles::read(ParsedFile& file, const LoadOptions& options, const Context& context,
                                        Diagnostics& found) {
  std::optional<Linkage> linkage = load_parsed(file, options, context, found);
  std::vector<const xml::Element*> elements;
  const auto collect = [&](const std::shared_ptr<const Behaviours>& behaviours) {
    if (!behaviours) return;
    for (const auto& tree : behaviours->techniques) {
      if (!techniques_.try_emplace(tree.get(), Technique{tree}).second) continue;
      for (const xml::Element& element : std::as_const(*tree->root).children()) elements.push_back(&element);
    }
  };
  if (linkage) {
    collect(linkage->behaviours);
    for (const LinkId link : linkage->links()) collect((*linkage)[link].behaviours);
  }
  Reporter reporter;
  for (behaviour::Definition& definition : behaviour::read_definitions(elements, &file, reporter)) {
    const xml::Tree& tree = definition.element->tree();
    for (script::Chunk& chunk : definition.scripts) chunk.file = index_of(tree.file);
    techniques_.at(&tree).definitions.push_back(std::move(definition));
  }
  const bool is_fatal = fault_policy(context.strict, options.keep_going).of_missing_data == Severity::error;
  merge(found, is_fatal ? reporter.take() : as_warnings(reporter.take()));
  found = in_order(std::move(found), file);
  return has_errors(found) ? std::nullopt : std::move(linkage);
}

std::optional<Linkage> ModelFiles::open(const Input& input, Diagnostics& found) {
  ParsedFile parsed = parse_for_loading(open_text(input, context_, found), context_, found);
  is_recipe_ = extension_for(parsed, context_) != nullptr;
  std::string name = parsed.source ? parsed.source->origin().name : input.name;
  return read(files_.emplace_back(File{std::move(name), std::move(parsed)}).xml, load_, context_, found);
}

const Linkage& ModelFiles::load(const std::string& path, std::size_t from) {
  const Origin& origin = files_[files_.at(from).xml.source ? from : 0].xml.source->origin();
  const Origin::Place place = origin.find_path(path);
  if (place.access == Access::missing) refuse(quote(path) + " does not exist");
  if (place.access == Access::disabled)
    refuse(quote(path) + " is not read, as this world reads no other files");
  if (place.access == Access::outside)
    refuse(
        std::string(trim(quote(path) + " is outside the allowed folders. " + how_to_allow(origin, place))));
  const Origin other = origin.at(place);
  File& file = files_[index_of(other.name)];
  if (file.linkage) return *file.linkage;
  LoadOptions options = load_;
  options.root.clear();
  options.from = LoadFrom::automatic;
  options.recipe = {.seed = load_.recipe.seed};
  const Context nested(context_.nested());
  Diagnostics found;
  ParsedFile parsed = parse_for_loading(open_text(other, found), nested, found);
  file.linkage = read(parsed, options, nested, found);
  if (!file.linkage) {
    StringStream first;
    first << first_error(found);
    refuse(first.str());
  }
  if (!file.xml.source) file.xml = std::move(parsed);
  return *file.linkage;
}

std::vector<const behaviour::Definition*> ModelFiles::definitions(const Behaviours* behaviours) const {
  std::vector<const behaviour::Definition*> found;
  if (behaviours == nullptr) return found;
  for (const auto& tree : behaviours->techniques) {
    for (const behaviour::Definition& definition : techniques_.at(tree.get()).definitions)
      found.push_back(&definition);
  }
  return found;
}

Location ModelFiles::locate(script::Line line) const {
  const File& file = files_.at(line.file);
  if (!file.xml.source || line.number == 0) return {file.name, line.number, line.number == 0 ? 0U : 1U};
  return script::locate_line(*file.xml.source, line.number);
}

void ModelFiles::annotate(Diagnostics& diagnostics) const {
  for (const File& file : files_) {
    if (file.xml.source) file.xml.source->annotate(diagnostics, file.xml.parsed.tags);
  }
}

std::string ModelFiles::name() const {
  return std::filesystem::path(files_.front().name).filename().string();
}

}  // namespace daekit::live

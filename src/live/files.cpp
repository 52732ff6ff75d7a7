#include "live/files.hpp"

#include "diagnostics/findings.hpp"
#include "live/objects.hpp"
#include "semantics/behaviours.hpp"
#include "semantics/files.hpp"
#include "support/string_stream.hpp"

namespace daekit::live {

ModelFiles::ModelFiles(const WorldOptions& options) : load_(options.load) {
  ReadOptions read = options.read;
  agree(load_, read);
  first_context_.emplace(with_recipes(read, options.recipe));
  later_context_.emplace(with_recipes(first_context_->nested(), {.seed = options.recipe.seed}));
}

std::size_t ModelFiles::index_of(const std::string& name) {
  const auto found =
      std::find_if(files_.begin(), files_.end(), [&](const File& file) { return file.name == name; });
  if (found != files_.end()) return static_cast<std::size_t>(found - files_.begin());
  files_.push_back({name});
  return files_.size() - 1;
}

std::optional<Linkage> ModelFiles::read(Reading& reading, const LoadOptions& options, Diagnostics& found) {
  std::optional<Linkage> linkage = load_reading(reading, options);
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
  for (behaviour::Definition& definition : behaviour::read_definitions(elements, &reading, reporter)) {
    const xml::Tree& tree = definition.element->tree();
    for (script::Chunk& chunk : definition.scripts) chunk.file = index_of(tree.file);
    techniques_.at(&tree).definitions.push_back(std::move(definition));
  }
  reading.add(options.keep_going && !options.strict ? as_warnings(reporter.take()) : reporter.take());
  found = reading.take();
  return has_errors(found) ? std::nullopt : std::move(linkage);
}

std::optional<Linkage> ModelFiles::open(const Input& input, Diagnostics& found) {
  auto reading = std::make_unique<Reading>(input, context());
  File& file = files_.emplace_back(File{reading->source() ? reading->source()->origin().name : input.name});
  file.reading = std::move(reading);
  std::optional<Linkage> linkage = read(*file.reading, load_, found);
  is_recipe_ = file.reading->extension() != nullptr;
  return linkage;
}

const Linkage& ModelFiles::load(const std::string& path, std::size_t from) {
  const Origin& origin = files_[files_.at(from).reading ? from : 0].reading->source()->origin();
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
  auto reading = std::make_unique<Reading>(other, later_context_.value());
  LoadOptions options = load_;
  options.root.clear();
  options.from = LoadFrom::automatic;
  options.monitor = later_context_.value().monitor;
  Diagnostics found;
  file.linkage = read(*reading, options, found);
  if (!file.linkage) {
    StringStream first;
    first << first_error(found);
    refuse(first.str());
  }
  if (!file.reading) file.reading = std::move(reading);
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
  if (!file.reading || line.number == 0) return {file.name, line.number, line.number == 0 ? 0U : 1U};
  return script::locate_line(*file.reading->source(), line.number);
}

void ModelFiles::annotate(Diagnostics& diagnostics) const {
  for (const File& file : files_) {
    if (file.reading) file.reading->source()->annotate(diagnostics, file.reading->parsed().tags);
  }
}

std::string ModelFiles::name() const {
  return std::filesystem::path(files_.front().name).filename().string();
}

}  // namespace daekit::live

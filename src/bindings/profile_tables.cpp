#include "bindings/profile_tables.hpp"

#include <shared_mutex>
#include <typeindex>
#include <unordered_map>

#include "support/lasting.hpp"
#include "xml/parser/xerces.hpp"

namespace daekit {
namespace {

struct KnownClasses {
  std::shared_mutex mutex;
  std::unordered_multimap<std::type_index, KnownClass> by_id;  ///< Two plugins may hold the same bindings.
};

KnownClasses& known_classes() {
  return lasting([] { return KnownClasses(); });
}

template <class Map>
typename Map::mapped_type entry_or_null(const Map& entries, std::string_view uri, std::string_view name) {
  const auto found = entries.find({uri, name});
  return found == entries.end() ? nullptr : found->second;
}

}  // namespace

ProfileGrammar::ProfileGrammar(const xs::detail::ProfileTables& tables) {
  SchemaTexts texts;
  for (const xs::detail::SchemaFile& file : tables.files) texts.emplace(file.name, file.text);
  with_bad_alloc([&] {
    const auto pool = read_grammars(tables.imports_built_in ? xml::collada_both_bytes() : xml::batch_bytes());
    prepare_built_in_types();
    for (const xs::detail::SchemaFile& file : tables.files) {
      if (file.root_of && !find_grammar(*pool, file.root_of))
        load_schema(*pool, file.name, nullptr, errors_, &texts);
    }
    if (errors_.empty()) grammar_.emplace(serialised_ = serialise_grammars(*pool));
  });
}

Bindings::State(const ProfileTables& given) : tables(given) {
  for (const ProfileElement& entry : tables.elements) elements_.emplace(Key(entry.uri, entry.name), &entry);
  for (const ProfileClass& entry : tables.classes) classes_.emplace(Key(entry.uri, entry.name), &entry);
}

const xs::detail::ProfileElement* Bindings::element(std::string_view uri, std::string_view name) const {
  return entry_or_null(elements_, uri, name);
}

const xs::detail::ProfileClass* Bindings::complex_type(std::string_view uri, std::string_view name) const {
  return name.empty() ? nullptr : entry_or_null(classes_, uri, name);
}

std::shared_ptr<const ProfileGrammar> Bindings::grammar() const {
  const std::scoped_lock lock(mutex_);
  if (!grammar_) grammar_ = std::make_shared<ProfileGrammar>(tables);
  return grammar_;
}

xs::detail::ProfileBindings::ProfileBindings(const ProfileTables& tables)
    : state_(std::make_unique<State>(tables)) {
  const std::scoped_lock lock(known_classes().mutex);
  for (const ProfileClass& entry : tables.classes)
    known_classes().by_id.emplace(*entry.handle->id, KnownClass{state_.get(), &entry});
}

xs::detail::ProfileBindings::~ProfileBindings() {
  const std::scoped_lock lock(known_classes().mutex);
  std::erase_if(known_classes().by_id,
                [&](const auto& known) { return known.second.bindings == state_.get(); });
}

KnownClass find_profile_class(const std::type_info& id) {
  const std::shared_lock lock(known_classes().mutex);
  if (known_classes().by_id.empty()) return {};
  const auto found = known_classes().by_id.find(id);
  return found == known_classes().by_id.end() ? KnownClass() : found->second;
}

bool is_same_or_base(const std::type_info& id, const std::type_info& derived) {
  if (id == derived) return true;
  const KnownClass known = find_profile_class(derived);
  return known.entry && is_same_or_base(id, *known.entry->base);
}

}  // namespace daekit

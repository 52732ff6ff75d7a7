#include "document/document_state.hpp"

#include <daekit/bindings/collada.hpp>

#include "diagnostics/codes/reading.hpp"
#include "xml/version.hpp"

namespace daekit {
namespace {

SourcePlace source_place(const xml::Element& element) {
  return {element.line, element.column, std::string(element.name())};
}

}  // namespace

Document::State::State(Origin where, ReadOptions read_with)
    : origin(std::move(where)), options(std::move(read_with)) {
  options.monitor = nullptr;
  others = std::make_shared<OtherDocuments>(options);
  origin.attachments =
      std::make_shared<Attachments>(origin.attachments ? *origin.attachments : Attachments());
}

std::unique_ptr<Document::State> Document::State::without_root() const {
  auto copy = std::make_unique<State>(origin, options);
  copy->source_version = source_version;
  copy->originals = originals;
  copy->comments = comments;
  copy->damage = damage;
  copy->cloned_ids = cloned_ids;
  return copy;
}

Index::Opener Document::State::opener() const {
  return [documents = others](const Origin& other) { return documents->open(other); };
}

ReadOptions Document::State::options_for(const ReadOptions& call) const {
  ReadOptions later = options;
  later.strict = call.strict;
  if (call.threads != 0) later.threads = call.threads;
  later.monitor = call.monitor;
  later.protect = call.protect;
  return later;
}

std::multimap<SourcePlace, Diagnostic> lasting_damage(const xml::Tree& tree) {
  std::multimap<SourcePlace, Diagnostic> damage;
  for (const xml::Damage& found : tree.damage) {
    const xml::Element* holder = found.holder;
    while (holder && !holder->bound) holder = holder->parent();
    if (holder) damage.emplace(source_place(*holder), found.finding);
  }
  return damage;
}

std::unique_ptr<xml::Tree> mirror(const Document& document, BulkLists lists, Reporter& reporter) {
  auto tree = std::make_unique<xml::Tree>();
  tree->file = state_of(document).origin.name;
  const Serialised written = to_tree(*tree, collada_1_5_namespace, "COLLADA", lists,
                                     [&](xercesc::DOMElement& dom) { dom << document.root(); });
  tree->root = written.root;
  tree->root->bound = &document.root();
  if (written.failure) reporter.add(codes::cannot_bind, *written.failure->element, written.failure->message);
  if (const auto& damage = state_of(document).damage; !damage.empty()) {
    xml::for_each_element(*tree->root, [&](const xml::Element& element) {
      for (auto [found, end] = damage.equal_range(source_place(element)); found != end; ++found)
        tree->damage.push_back({&element, found->second});
    });
  }
  return tree;
}

void take_places(xml::Tree& tree, const xml::Tree& written) {
  std::vector<const xml::Element*> originals;
  xml::walk(*written.root, [&](const xml::Element& element) { return originals.emplace_back(&element); });
  std::unordered_map<const xml::Element*, const xml::Element*> twins;
  xml::walk(*tree.root, [&](xml::Element& element) {
    const xml::Element* original = originals.at(twins.size());
    element.line = original->line;
    element.column = original->column;
    return twins.emplace(original, &element).second;
  });
  for (const xml::Damage& damage : written.damage)
    tree.damage.push_back({twins.at(damage.holder), damage.finding});
}

}  // namespace daekit

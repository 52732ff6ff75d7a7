#include "semantics/index.hpp"

#include <limits>
#include <mutex>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "diagnostics/codes/rules.hpp"
#include "semantics/elements.hpp"
#include "semantics/files.hpp"
#include "semantics/ids.hpp"
#include "semantics/sid_atlas.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

/// One document and its ids.
struct Directory {
  Directory(const xml::Tree& indexed, const Origin& where) : tree(indexed), origin(where), ids(*tree.root) {}

  const xml::Tree& tree;
  const Origin& origin;
  IdTable<const xml::Element> ids;
};

struct AtDepth {
  const xml::Element* element = nullptr;
  std::size_t depth = std::numeric_limits<std::size_t>::max();
};

/// A breadth-first search below one element, which goes on from where it stopped.
struct SidSearch {
  std::vector<AtDepth> parents;  ///< Whose children are still to be seen, from `next` on.
  std::size_t next = 0;
  std::unordered_set<const xml::Element*> entered_targets;
  std::unordered_map<std::string_view, AtDepth> found;
};

const xml::Element* instance_target(const Index& index, const xml::Element& element) {
  if (instanced_kind(element).empty()) return nullptr;
  return index.follow(element.attribute("url"), element).element;
}

struct OtherDocument {
  std::shared_ptr<const ParsedDocument> parsed;
  std::unique_ptr<Directory> directory;
};

}  // namespace

struct Index::State {
  State(const xml::Tree& tree, const Origin& origin, Opener open)
      : first(tree, origin), opener(std::move(open)) {}

  const Directory& directory_of(const xml::Element& element) {
    if (&element.tree() == &first.tree) return first;
    const std::scoped_lock lock(mutex);
    return *by_tree.at(&element.tree());
  }

  /// Null if the document cannot be read.
  const Directory* open(const Origin& from, const Origin::Place& place) {
    if (from.archive == first.origin.archive && place.member == first.origin.member) return &first;
    const std::scoped_lock lock(mutex);
    const auto [entry, is_new] = others.try_emplace({from.archive.get(), place.member});
    OtherDocument& other = entry->second;
    if (is_new && opener) other.parsed = opener(from.at(place));
    if (is_new && other.parsed) {
      other.directory = std::make_unique<Directory>(*other.parsed->tree, other.parsed->origin);
      by_tree.emplace(other.parsed->tree.get(), other.directory.get());
    }
    return other.directory.get();
  }

  /// Through the instances below `scope`, but not through its own URL. The mutex must be held.
  AtDepth search_below(const Index& index, const xml::Element& scope, std::string_view sid) {
    constexpr std::size_t most_remembered = 2'000'000;
    if (remembered > most_remembered) {
      searches.clear();
      remembered = 0;
    }
    const auto [entry, is_new] = searches.try_emplace(&scope);
    SidSearch& search = entry->second;
    if (is_new && !xml::has_open_content(scope)) search.parents.push_back({&scope, 0});
    const auto meet = [&](const xml::Element& element, std::size_t depth) {
      if (const auto own = element.find_attribute("sid"))
        search.found.try_emplace(*own, AtDepth{&element, depth});
      if (element.first_child() && !xml::has_open_content(element))
        search.parents.push_back({&element, depth});
      ++remembered;
      ++searched;
    };
    while (!search.found.contains(sid) && search.next < search.parents.size()) {
      const AtDepth parent = search.parents[search.next++];
      for (const xml::Element& child : parent.element->children()) {
        meet(child, parent.depth + 1);
        const xml::Element* target = instance_target(index, child);
        if (target && search.entered_targets.insert(target).second) meet(*target, parent.depth + 1);
      }
    }
    const auto found = search.found.find(sid);
    return found == search.found.end() ? AtDepth{} : found->second;
  }

  Directory first;
  Opener opener;
  std::recursive_mutex mutex;  ///< Guards all below.
  std::map<std::pair<const Archive*, std::string>, OtherDocument> others;
  std::unordered_map<const xml::Tree*, const Directory*> by_tree;
  std::unordered_map<const xml::Element*, SidSearch> searches;
  std::size_t remembered = 0;
  std::size_t searched = 0;
  std::optional<SidAtlas> atlas;  ///< Made once the searches have taken long.
};

std::string_view describe(UrlTarget::Problem problem) {
  switch (problem) {
    case UrlTarget::Problem::none:
      return "names an element";
    case UrlTarget::Problem::no_fragment:
      return "has no '#' before an id";
    case UrlTarget::Problem::unknown_id:
      return "names no element";
    case UrlTarget::Problem::missing_file:
      return "names a file that does not exist";
    case UrlTarget::Problem::unreadable_file:
      return "names a file that cannot be read as COLLADA";
    case UrlTarget::Problem::outside:
      return "is outside the allowed folders or the archive, and is not followed";
    case UrlTarget::Problem::disabled:
      return "is in another file, and other files are not being read";
  }
  return {};
}

const Code& code_for(UrlTarget::Problem problem) {
  switch (problem) {
    case UrlTarget::Problem::none:
      return codes::wrong_target;
    case UrlTarget::Problem::missing_file:
    case UrlTarget::Problem::unreadable_file:
      return codes::missing_document;
    case UrlTarget::Problem::outside:
      return codes::outside_reference;
    case UrlTarget::Problem::disabled:
      return codes::reference_not_followed;
    default:
      return codes::unresolved_reference;
  }
}

Index::Index(const xml::Tree& tree, const Origin& origin, Opener opener)
    : state_(std::make_unique<State>(tree, origin, std::move(opener))) {}

Index::~Index() = default;

const xml::Element& Index::root() const { return *state_->first.tree.root; }

void Index::open(const Origin& other) const {
  state_->open(state_->first.origin, {Access::found, other.member});
}

std::vector<const xml::Tree*> Index::other_trees() const {
  const std::scoped_lock lock(state_->mutex);
  std::vector<const xml::Tree*> trees;
  for (const auto& [key, other] : state_->others) {
    if (other.parsed) trees.push_back(other.parsed->tree.get());
  }
  return trees;
}

const Origin& Index::origin_of(const xml::Element& element) const {
  return state_->directory_of(element).origin;
}

const xml::Element* Index::find_id(std::string_view id, const xml::Element& from) const {
  return state_->directory_of(from).ids.find(id);
}

UrlTarget Index::follow(std::string_view url, const xml::Element& from) const {
  using Problem = UrlTarget::Problem;
  url = trim(url);
  const std::size_t hash = url.find('#');
  if (hash == std::string_view::npos) return {nullptr, Problem::no_fragment};

  const Directory* directory = &state_->directory_of(from);
  if (hash > 0) {
    const Origin::Place place = locate_file(directory->origin, directory->tree, url.substr(0, hash));
    if (place.access == Access::outside) return {nullptr, Problem::outside};
    if (place.access == Access::disabled) return {nullptr, Problem::disabled};
    if (place.access == Access::missing) return {nullptr, Problem::missing_file};
    directory = state_->open(directory->origin, place);
    if (!directory) return {nullptr, Problem::unreadable_file};
  }
  const xml::Element* target = directory->ids.find_fragment(url.substr(hash + 1));
  return {target, target ? Problem::none : Problem::unknown_id};
}

const xml::Element* Index::find_sid(const xml::Element& scope, std::string_view sid) const {
  if (sid.empty()) return nullptr;
  constexpr int few_children = 16;
  int seen = 0;
  for (const xml::Element* child = scope.first_child(); child && seen++ < few_children;
       child = child->next()) {
    if (child->attribute("sid") == sid) return child;
  }

  // An instance's target is searched by itself, so that all its instances share that search.
  const xml::Element* target = instance_target(*this, scope);
  if (target && target->attribute("sid") == sid) return target;
  const std::scoped_lock lock(state_->mutex);
  constexpr std::size_t steps_worth_an_atlas = 100'000;
  if (!state_->atlas && state_->searched > steps_worth_an_atlas)
    state_->atlas.emplace(root(),
                          [&](const xml::Element& element) { return instance_target(*this, element); });
  if (const auto known = state_->atlas ? state_->atlas->find(scope, sid) : std::nullopt) return *known;
  const AtDepth own = state_->search_below(*this, scope, sid);
  const AtDepth instanced = target ? state_->search_below(*this, *target, sid) : AtDepth{};
  return instanced.depth < own.depth ? instanced.element : own.element;
}

SidTarget Index::find_sidref(std::string_view sidref, const xml::Element& from) const {
  const std::vector<std::string_view> steps = split(trim(sidref), '/');
  const xml::Element* at = nullptr;
  const auto step_to = [&](std::string_view step) {
    if (at) return find_sid(*at, step);
    return step == "." ? &from : find_id(step, from);
  };
  for (const std::string_view& step : steps) {
    const xml::Element* next = step_to(step);
    if (!next && &step == &steps.back()) {
      const std::size_t selector = step.ends_with(')') ? step.find('(') : step.rfind('.');
      if (selector == std::string_view::npos) return {};
      next = step_to(step.substr(0, selector));
      return {next, next ? step.substr(selector) : ""};
    }
    if (!next) return {};
    at = next;
  }
  return {at};
}

}  // namespace daekit

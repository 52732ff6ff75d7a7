#include "semantics/mentions.hpp"

#include <filesystem>

#include "support/text.hpp"

namespace daekit {
namespace {

std::vector<std::string_view> items_of(const Reference& reference) {
  const std::string_view value = reference.value();
  if (reference.form == Form::id_list || reference.form == Form::joint_list ||
      reference.form == Form::sidref_list)
    return split_words(value);
  if (reference.form == Form::foreign && value.starts_with('#')) {
    std::vector<std::string_view> words = split_words(value);
    if (std::all_of(words.begin(), words.end(), [](std::string_view word) { return word.starts_with('#'); }))
      return words;
  }
  return {value};
}

std::size_t offset_in(std::string_view whole, std::string_view part) {
  return static_cast<std::size_t>(part.data() - whole.data());
}

/// The array that lists the joints of the skin that `instance` instances; null if there is none.
const xml::Element* joint_array(const Index& index, const xml::Element& instance) {
  const auto follow = [&](const xml::Element* from, std::string_view attribute) {
    return from ? index.follow(from->attribute(attribute), *from).element : nullptr;
  };
  const auto child = [](const xml::Element* parent, std::string_view name) {
    return parent ? parent->child(name) : nullptr;
  };
  const xml::Element* controller = follow(&instance, "url");
  if (const xml::Element* morph = child(controller, "morph")) controller = follow(morph, "source");
  const xml::Element* joints = child(child(controller, "skin"), "joints");
  if (!joints) return nullptr;
  for (const xml::Element& input : joints->children("input")) {
    if (trim(input.attribute("semantic")) == "JOINT")
      return follow(child(child(follow(&input, "source"), "technique_common"), "accessor"), "source");
  }
  return nullptr;
}

}  // namespace

std::string Mention::with_id(std::string_view other) const {
  return std::string(text).replace(offset_in(text, id), id.size(), other);
}

const MentionFinder::Declared& MentionFinder::declared_in(const xml::Tree& tree) {
  const auto [entry, is_new] = declared_.try_emplace(&tree);
  Declared& declared = entry->second;
  if (!is_new) return declared;
  xml::walk(std::as_const(*tree.root), [&](const xml::Element& element) {
    const std::string_view sid = trim(element.attribute("sid"));
    if (!sid.empty()) declared.sids.insert(sid);
    if (element.is("bind")) declared.symbols.insert(trim(element.attribute("symbol")));
    if (element.is("node")) {
      declared.node_sids.insert(sid);
      declared.nodes_by_name.try_emplace(trim(element.attribute("name")), &element);
    }
    return true;
  });
  return declared;
}

/// The search widens as far as the child of the library, or of `<scene>`.
const xml::Element* MentionFinder::find_in_scope(const xml::Element& from, std::string_view sid) const {
  // `<instance_rigid_body sid="a" body="a">` names a part of what its parent instances, and not itself.
  if (const xml::Element* parent = from.parent(); parent && !instanced_kind(*parent).empty()) {
    const xml::Element* instanced = index_.follow(parent->attribute("url"), *parent).element;
    if (const xml::Element* found = instanced ? index_.find_sid(*instanced, sid) : nullptr) return found;
  }
  for (const xml::Element* scope = from.parent(); scope && scope->parent() && scope->parent()->parent();
       scope = scope->parent()) {
    if (const xml::Element* found = index_.find_sid(*scope, sid)) return found;
  }
  return nullptr;
}

bool MentionFinder::is_sid_there(const Mention& mention, std::string_view name) {
  const Reference& reference = mention.reference;
  const xml::Element& holder = *reference.holder;
  if (reference.form == Form::joint_list)
    return reference.kind == "node" && declared_in(holder.tree()).node_sids.contains(name);
  const bool is_bare_name = mention.text.find_first_of("#/") == std::string_view::npos &&
                            (reference.form == Form::sid || reference.form == Form::sid_or_id ||
                             holder.is("param") || holder.is("csymbol"));
  return is_bare_name && (find_in_scope(holder, name) || declared_in(holder.tree()).symbols.contains(name));
}

void MentionFinder::resolve_url(Mention& mention) const {
  const std::size_t hash = mention.text.find('#');
  if (hash == std::string_view::npos) return;
  const xml::Element& holder = *mention.reference.holder;
  // A URL with the document's own name leads into it, whether or not other files may be read.
  const bool is_own =
      hash > 0 && std::filesystem::path(percent_decode(mention.text.substr(0, hash))).lexically_normal() ==
                      std::filesystem::path(index_.origin_of(holder).member).filename();
  mention.id = mention.text.substr(hash + 1);
  mention.named = mention.target = index_.follow(mention.text.substr(is_own ? hash : 0), holder).element;
}

void MentionFinder::resolve_path(Mention& mention) const {
  const xml::Element& holder = *mention.reference.holder;
  const std::string_view path = mention.text.substr(mention.text.starts_with('#') ? 1 : 0);
  if (path.starts_with("./")) {
    for (const xml::Element* scope = holder.parent(); scope && !mention.target; scope = scope->parent())
      mention.target = index_.find_sidref(path, *scope).element;
    return;
  }
  const SidTarget found = index_.find_sidref(path, holder);
  const std::size_t slash = path.find('/');
  mention.id = path.substr(0, slash == std::string_view::npos ? path.size() - found.selector.size() : slash);
  mention.named = index_.find_id(mention.id, holder);
  mention.target = found.element;
  if (mention.named) return;
  // Exporters of kinematics start a path at a sid.
  if (const xml::Element* start = find_in_scope(holder, mention.id)) {
    const std::string rest = '.' + std::string(path.substr(mention.id.size()));
    mention.target = index_.find_sidref(rest, *start).element;
    mention.id = {};
  }
}

/// A word that is a sid if there is one, and else perhaps an id.
void MentionFinder::resolve_name(Mention& mention) {
  const xml::Element& holder = *mention.reference.holder;
  if (is_sid_there(mention, mention.text)) {
    if (mention.reference.form != Form::joint_list) mention.target = find_in_scope(holder, mention.text);
  } else if (const xml::Element* named = index_.find_id(mention.text, holder)) {
    mention.id = mention.text;
    mention.named = mention.target = named;
  }
}

void MentionFinder::resolve_foreign(Mention& mention) {
  const std::string_view text = mention.text;
  const std::size_t slash = text.rfind('/');
  const std::size_t hash = text.find('#');
  if (slash == std::string_view::npos && hash == std::string_view::npos) return resolve_name(mention);
  if (hash != std::string_view::npos && (slash == std::string_view::npos || slash < hash))
    return resolve_url(mention);
  resolve_path(mention);
  // `maps/wood.png` is no path from the element `maps`. One that ends in open content has no target.
  const std::string_view last = text.substr(slash + 1);
  const auto& sids = declared_in(mention.reference.holder->tree()).sids;
  if (!mention.target && !sids.contains(last)) mention.named = nullptr;
}

void MentionFinder::resolve(Mention& mention) {
  const xml::Element& holder = *mention.reference.holder;
  const bool is_bare = mention.text.find_first_of("#/") == std::string_view::npos;
  switch (mention.reference.form) {
    case Form::url:
      return resolve_url(mention);
    case Form::id:
    case Form::id_list:
      mention.named = mention.target = index_.find_id(mention.text, holder);
      // Loading takes a joint that is no id for a sid.
      if (mention.named || !declared_in(holder.tree()).node_sids.contains(mention.text))
        mention.id = mention.text;
      return;
    case Form::joint_list:
      return resolve_name(mention);
    case Form::sid:
    case Form::sid_or_id:
      return is_bare ? resolve_name(mention) : resolve_path(mention);
    case Form::sidref:
    case Form::sidref_list:
      if (is_bare && holder.is("param")) return resolve_name(mention);
      // A rigid body is named by a URL or by a path.
      if (mention.text.find('#') != std::string_view::npos) resolve_url(mention);
      if (!mention.named) resolve_path(mention);
      return;
    case Form::foreign:
      return resolve_foreign(mention);
    case Form::symbol:
      return;
  }
}

/// As loading does: by its sid in a skeleton, else by the nearest sid, else by an id or a name.
const xml::Element* MentionFinder::find_joint(const xml::Element& instance, std::string_view name) {
  const auto node_in = [&](const xml::Element* scope) -> const xml::Element* {
    if (!scope) return nullptr;
    const xml::Element* found = scope->attribute("sid") == name ? scope : index_.find_sid(*scope, name);
    return found && found->is("node") ? found : nullptr;
  };
  const Declared& declared = declared_in(instance.tree());
  for (const xml::Element& skeleton : instance.children("skeleton")) {
    if (const xml::Element* found = node_in(index_.follow(skeleton.text(), instance).element)) return found;
  }
  if (declared.node_sids.contains(name)) {
    for (const xml::Element* scope = instance.parent(); scope; scope = scope->parent()) {
      if (const xml::Element* found = node_in(scope)) return found;
    }
  }
  if (const xml::Element* found = index_.find_id(name, instance); found && found->is("node")) return found;
  const auto found = declared.nodes_by_name.find(name);
  return found == declared.nodes_by_name.end() ? nullptr : found->second;
}

void MentionFinder::add_joints(xml::Element& instance, std::vector<Mention>& found) {
  const xml::Element* array = joint_array(index_, instance);
  if (!array) return;
  for (const std::string_view name : split_words(array->text())) {
    if (!array->is("Name_array") && index_.find_sidref(name, *array).element) continue;
    Mention joint{{&instance, "", Form::joint_list, "node"}, name, name};
    joint.target = find_joint(instance, name);
    if (joint.target) found.push_back(joint);
  }
}

std::vector<Mention> MentionFinder::within(const xml::Element& root) {
  auto& searched =
      const_cast<xml::Element&>(root);  // A `Reference` can set its holder, but nothing here does.
  std::vector<Mention> found;
  for (const auto& references : {find_references(searched), find_foreign_references(searched)}) {
    for (const Reference& reference : references) {
      for (const std::string_view item : items_of(reference)) {
        Mention mention{reference, reference.value(), item};
        resolve(mention);
        if (mention.named || mention.target || (!mention.id.empty() && reference.form != Form::foreign))
          found.push_back(mention);
      }
      if (reference.holder->is("instance_controller") && reference.form == Form::url)
        add_joints(*reference.holder, found);
    }
  }
  return found;
}

std::vector<Reference> respell(std::span<const Mention> mentions,
                               const std::function<std::optional<std::string>(const Mention&)>& new_text) {
  std::vector<Reference> changed;
  for (auto next = mentions.begin(); next != mentions.end();) {
    const Mention& first = *next;
    std::string value;
    std::size_t copied = 0;
    for (; next != mentions.end() && next->value.data() == first.value.data() &&
           next->reference.holder == first.reference.holder;
         ++next) {
      const std::optional<std::string> text = next->id.empty() ? std::nullopt : new_text(*next);
      if (!text) continue;
      const std::size_t start = offset_in(first.value, next->text);
      value.append(first.value.substr(copied, start - copied)).append(*text);
      copied = start + next->text.size();
    }
    if (value.append(first.value.substr(copied)) == first.value) continue;
    first.reference.set(value);
    changed.push_back(first.reference);
  }
  return changed;
}

}  // namespace daekit

#include "semantics/references.hpp"

#include "io/file_kinds.hpp"
#include "support/lasting.hpp"
#include "support/text.hpp"
#include "xml/by_name.hpp"

namespace daekit {
namespace {

/// A kind of reference. `parent`, if set, tells elements of one name apart.
struct Site {
  std::string_view attribute;
  Form form;
  Names kinds = {};  ///< The usual one first. For a path, those of its last step.
  std::string_view parent = {};
};

using Sites = std::unordered_multimap<std::string_view, Site>;

const Sites& sites() {
  return lasting([] {
    return Sites{
        {"input", {"source", Form::url, "source"}},
        {"accessor", {"source", Form::url, array_kinds}},
        {"channel", {"source", Form::url, "sampler"}},
        {"skin", {"source", Form::url, "geometry controller"}},
        {"morph", {"source", Form::url, "geometry controller"}},
        {"convex_mesh", {"convex_hull_of", Form::url, "geometry"}},
        {"skeleton", {"", Form::url, "node visual_scene"}},
        {"render", {"camera_node", Form::url, "node"}},
        {"instance_material", {"target", Form::url, "material"}},
        {"instance_node", {"proxy", Form::url, "node"}},
        {"instance_rigid_body", {"target", Form::url, "node"}},
        {"instance_physics_model", {"parent", Form::url, "node visual_scene"}},
        {"sampler_image", {"url", Form::url, "image"}},
        {"init_from", {"", Form::id, "image", "surface"}},
        {"all", {"ref", Form::id, "image"}},
        {"primary", {"ref", Form::id, "image"}},
        {"face", {"ref", Form::id, "image"}},
        {"IDREF_array", {"", Form::id_list, "node"}},
        {"Name_array", {"", Form::joint_list, "node"}},
        {"texture", {"texture", Form::sid_or_id, "image"}},
        {"source", {"", Form::sid_or_id, "image"}},
        {"param", {"ref", Form::sid}},
        {"param", {"", Form::sidref}},
        {"setparam", {"ref", Form::sid}},
        {"connect_param", {"ref", Form::sid}},
        {"technique_hint", {"ref", Form::sid}},
        {"name", {"source", Form::sid}},
        {"import", {"ref", Form::sid}},
        {"instance_rigid_body", {"body", Form::sid}},
        {"instance_rigid_constraint", {"constraint", Form::sid}},
        {"channel", {"target", Form::sidref}},
        {"bind", {"target", Form::sidref}},
        {"SIDREF", {"", Form::sidref}},
        {"msim_skip", {"to", Form::sidref}},
        {"SIDREF_array", {"", Form::sidref_list}},
        {"attachment", {"rigid_body", Form::sidref, "rigid_body node instance_rigid_body"}},
        {"ref_attachment", {"rigid_body", Form::sidref, "rigid_body node instance_rigid_body"}},
        {"attachment_full", {"joint", Form::sidref, "joint instance_joint"}},
        {"attachment_start", {"joint", Form::sidref, "joint instance_joint"}},
        {"attachment_end", {"joint", Form::sidref, "joint instance_joint"}},
        {"axis_info", {"axis", Form::sidref, "revolute prismatic axis_info"}},
        {"frame_origin", {"link", Form::sidref, "link"}},
        {"frame_tip", {"link", Form::sidref, "link"}},
        {"frame_tcp", {"link", Form::sidref, "link"}},
        {"frame_object", {"link", Form::sidref, "link"}},
        {"bind_joint_axis", {"target", Form::sidref, transform_kinds}},
        {"bind_kinematics_model", {"node", Form::sidref, "node instance_node visual_scene"}},
        {"instance_material", {"symbol", Form::symbol, "material"}},
        {"texture", {"texcoord", Form::symbol, "texcoord"}},
        {"bind_vertex_input", {"semantic", Form::symbol, "texcoord"}},
    };
  });
}

/// The references that elements of one name can hold.
struct NamedSites {
  explicit NamedSites(const xml::Name& name)
      : is_primitive(is_primitive_name(name.local)), listed(sites().equal_range(name.local)) {}

  bool is_primitive;
  std::pair<Sites::const_iterator, Sites::const_iterator> listed;
};

/// <input>: VERTEX names the <vertices>. The entries of <wires>, <faces>, ... name the topology below them.
Names kinds_of_input(const xml::Element& input) {
  const xml::Element* holder = input.parent();
  const std::string_view semantic = trim(input.attribute("semantic"));
  if (!holder || is_one_of(holder->name(), {"vertices", "control_vertices", "joints", "targets", "sampler"}))
    return "source";
  if (semantic == "VERTEX") return "vertices";
  if (!has_parent(*holder, "brep")) return "source";
  if (semantic == "EDGE") return "edges";
  if (semantic == "WIRE") return "wires";
  if (semantic == "FACE") return "faces";
  return semantic == "SHELL" ? "shells" : "source edges wires faces shells";
}

bool is_in_source_of(const xml::Element& array, std::string_view owner) {
  return array.parent() && has_parent(*array.parent(), owner);
}

Names kinds_at(const xml::Element& holder, const Site& site) {
  if (holder.is("input")) return kinds_of_input(holder);
  const bool lists_names = site.form == Form::id_list || site.form == Form::joint_list;
  return lists_names && is_in_source_of(holder, "morph") ? "geometry controller" : site.kinds;
}

void add_references(xml::Element& element, const NamedSites& named, std::vector<Reference>& found) {
  if (const std::string_view kind = instanced_kind(element); !kind.empty() && element.find_attribute("url")) {
    found.push_back({&element, "url", Form::url, kind});
  } else if (named.is_primitive && element.find_attribute("material")) {
    found.push_back({&element, "material", Form::symbol, "material"});
  }
  const auto [first, last] = named.listed;
  for (auto entry = first; entry != last; ++entry) {
    const Site& site = entry->second;
    if (!site.parent.empty() && !has_parent(element, site.parent)) continue;
    if (site.attribute.empty() ? element.text().empty() : !element.find_attribute(site.attribute)) continue;
    if (site.form == Form::joint_list && !is_in_source_of(element, "skin") &&
        !is_in_source_of(element, "morph"))
      continue;
    const Names kinds = site.form == Form::sidref ? "" : kinds_at(element, site);
    found.push_back({&element, site.attribute, site.form, kind_of(kinds.substr(0, kinds.find(' ')))});
  }
}

}  // namespace

std::string_view Reference::value() const {
  return trim(attribute.empty() ? holder->text() : holder->attribute(attribute));
}

void Reference::set(std::string_view value) const {
  if (attribute.empty()) {
    holder->set_text(value);
  } else {
    holder->set_attribute(attribute, value);
  }
}

std::string_view kind_of(std::string_view element_name) {
  return element_name.ends_with("_array") ? "array" : element_name;
}

Names target_kinds(const xml::Element& holder, std::string_view attribute) {
  if (attribute == "url" && !instanced_kind(holder).empty()) return instanced_kind(holder);
  const auto [first, last] = sites().equal_range(holder.name());
  for (auto entry = first; entry != last; ++entry) {
    if (entry->second.attribute == attribute) return kinds_at(holder, entry->second);
  }
  return {};
}

struct ReferenceFinder::Known {
  xml::ByName<NamedSites (*)(const xml::Name&)> sites_of{
      [](const xml::Name& name) { return NamedSites(name); }};
};

ReferenceFinder::ReferenceFinder() : known_(std::make_unique<Known>()) {}
ReferenceFinder::~ReferenceFinder() = default;

void ReferenceFinder::add(xml::Element& element, std::vector<Reference>& found) {
  add_references(element, known_->sites_of(element.full_name()), found);
}

std::vector<Reference> find_references(xml::Element& root) {
  std::vector<Reference> found;
  ReferenceFinder finder;
  xml::for_each_element(root, [&](xml::Element& element) { finder.add(element, found); });
  return found;
}

std::vector<Reference> find_foreign_references(xml::Element& root) {
  return find_foreign_references(collect(root, xml::has_open_content));
}

std::vector<Reference> find_foreign_references(std::span<xml::Element* const> holders) {
  std::vector<Reference> found;
  const auto consider = [&](xml::Element& element, std::string_view attribute) {
    const Reference reference{&element, attribute, Form::foreign,
                              attribute == "url" ? instanced_kind(element) : ""};
    const std::string_view value = reference.value();
    const bool is_symbol =
        element.is("csymbol") && attribute.empty() && trim(element.attribute("encoding")) == "COLLADA";
    if (is_symbol || std::ranges::any_of(value, [](char c) { return c == '#' || c == '/'; }))
      found.push_back(reference);
  };
  for (xml::Element* technique : holders) {
    xml::walk(*technique, [&](xml::Element& element) {
      if (is_one_of(element.name(), {"texture", "msim_skip"})) {
        add_references(element, NamedSites(element.full_name()), found);
        return true;
      }
      for (const xml::Attribute& attribute : element.attributes()) {
        if (attribute.name->uri.empty() && &element != technique) consider(element, attribute.name->local);
      }
      consider(element, "");
      return true;
    });
  }
  return found;
}

std::string_view FileReference::file() const {
  const std::string_view url = reference.value();
  return to_document() ? url.substr(0, url.find('#')) : url;
}

ImagePlace FileReference::locate(const Origin& origin) const {
  const xml::Tree& tree = reference.holder->tree();
  return kind == Kind::image ? locate_image(origin, tree, file())
                             : ImagePlace{locate_file(origin, tree, file()), {}};
}

std::string FileReference::with_file(const std::string& path) const {
  return percent_encode(path).append(reference.value().substr(file().size()));
}

bool may_be_copied(const Origin& origin, const Origin::Place& place, FileReference::Kind kind,
                   std::string_view bytes) {
  if (origin.archive || origin.held(place.member)) return true;
  const bool is_in_folder = !leads_up(place.member);
  if (kind == FileReference::Kind::document)
    return is_in_folder && ascii_lower(place.member).ends_with(".dae");
  const FileKind* named = kind_of_name(place.member);
  return is_image(bytes) ||
         (is_in_folder &&
          (kind == FileReference::Kind::image ? named && named->is_image() : has_shader_name(place.member)));
}

std::vector<FileReference> find_file_references(xml::Element& root) {
  using enum FileReference::Kind;
  std::vector<FileReference> found;
  std::vector<FileReference> others;
  ReferenceFinder finder;
  std::vector<Reference> own;
  xml::for_each_element(root, [&](xml::Element& element) {
    own.clear();
    finder.add(element, own);
    for (const Reference& reference : own) {
      if (reference.form == Form::url && !reference.value().starts_with('#'))
        found.push_back({reference, document});
    }
    if (element.is("include") || element.is("profile_BRIDGE")) {
      others.push_back({{&element, "url", Form::url, ""}, other});
    } else if (element.is("ref") || (element.is("init_from") && has_parent(element, "image"))) {
      others.push_back({{&element, "", Form::url, ""}, has_parent(element, "binary") ? other : image});
    }
  });
  found.insert(found.end(), others.begin(), others.end());
  std::erase_if(found, [](const FileReference& one) {
    return one.file().empty() || one.file().starts_with('#') || is_data_url(one.file());
  });
  return found;
}

}  // namespace daekit

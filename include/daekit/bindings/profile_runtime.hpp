// What the code from daekit-bindgen calls, and the tables in which it describes itself. Include a generated
// header rather than this one.
#pragma once

#include <array>
#include <daekit/bindings/profile_values.hpp>
#include <memory>
#include <span>
#include <stdexcept>
#include <string_view>
#include <typeinfo>
#include <vector>
#include <xsd/cxx/tree/containers-wildcard.hxx>

namespace daekit::xs::detail {

/// A class, for code that meets it only at run time.
struct ClassHandle {
  const std::type_info* id;
  type* (*read)(const xercesc::DOMElement&, flags, container*);
  void (*write)(xercesc::DOMElement&, const type&);
  bool (*is_class_of)(const type&);  ///< Or a base of its class.
};

template <class T>
inline constexpr ClassHandle handle_of{
    &typeid(T), [](const xercesc::DOMElement& e, flags f, container* c) -> type* { return new T(e, f, c); },
    [](xercesc::DOMElement& e, const type& object) { detail::write(e, static_cast<const T&>(object)); },
    [](const type& object) { return dynamic_cast<const T*>(&object) != nullptr; }};

/// The children that one member of an ordered class holds.
struct ChildList {
  /// The rank of the text in mixed content, which may come anywhere.
  static constexpr std::size_t any_rank = SIZE_MAX;

  std::size_t id;    ///< As in `content_order`.
  std::size_t rank;  ///< A child that is added goes after all children of the same or a lower rank.
  bool takes_turns;  ///< With the other members of its rank, as in a repeated sequence.
  std::size_t count = 0;
  const void* address = nullptr;
  const type* (*item)(const void* address, std::size_t index) = nullptr;  ///< Null unless they are objects.
  bool is_wildcard = false;

  template <class Member>
  void hold(const Member& member) {
    if constexpr (std::derived_from<Member, type>) {
      count = 1;
      address = static_cast<const type*>(&member);
      item = [](const void* object, std::size_t) { return static_cast<const type*>(object); };
    } else if constexpr (requires { member.present(); }) {
      if (member.present()) hold(member.get());
    } else if constexpr (requires { member.size(); }) {
      count = member.size();
      address = &member;
      is_wildcard = std::same_as<Member, xsd::cxx::tree::element_sequence>;
      if constexpr (std::derived_from<typename Member::value_type, type>) {
        item = [](const void* items, std::size_t index) -> const type* {
          return &(*static_cast<const Member*>(items))[index];
        };
      }
    } else {
      count = 1;
    }
  }
};

/// The class of a complex type.
struct ProfileClass {
  const ClassHandle* handle;
  const char* name;  ///< Empty for an anonymous type.
  const char* uri;
  const std::type_info* base;
  /// Both are null unless the class records its order. The lists are its own, without those of its base.
  const std::vector<content_order>& (*order)(const type&) = nullptr;
  void (*list_children)(const type&, std::vector<ChildList>&) = nullptr;
};

/// A global element.
struct ProfileElement {
  const ClassHandle* handle;
  const char* name;
  const char* uri;
  const char* head_name;  ///< Of its substitution group; empty without one.
  const char* head_uri;
  bool is_abstract;
  const char* nil_text;  ///< A value of its type, which stands in when it is nil.
};

struct SchemaFile {
  const char* name;
  std::string_view text;
  const char* root_of;  ///< The namespace whose files it includes, all of them; null for one of those files.
};

struct ProfileTables {
  std::span<const SchemaFile> files;
  bool imports_built_in;  ///< A schema of COLLADA, MathML or XML.
  std::span<const ProfileClass> classes;
  std::span<const ProfileElement> elements;
};

/// The bindings from one run of daekit-bindgen, which daekit knows for as long as this object lives.
class DAEKIT_API ProfileBindings {
 public:
  explicit ProfileBindings(const ProfileTables& tables);
  ProfileBindings(const ProfileBindings&) = delete;
  ProfileBindings& operator=(const ProfileBindings&) = delete;
  ~ProfileBindings();

  struct State;
  [[nodiscard]] const State& state() const { return *state_; }

 private:
  std::unique_ptr<const State> state_;
};

/// A member, as the class that has it declares it.
struct ChildName {
  const char* name;
  const char* uri;
  bool is_head;  ///< Of a substitution group.
};

/// Whether an element is this head, or in its substitution group.
DAEKIT_API bool stands_for(const ProfileBindings& bindings, const NodeName& element, const ChildName& head);

/// Gives a nil element a text that its class can read.
DAEKIT_API void fill_if_nil(const xercesc::DOMElement& element, const char* nil_text);

/// An object of the class that the element's name or its `xsi:type` selects. Null if that is the declared
/// class, or is not derived from it.
DAEKIT_API type* read_derived(const ProfileBindings& bindings, const xercesc::DOMElement& element,
                              const ClassHandle& declared, bool is_head, flags f, container* c);

template <class Traits>
auto read_child(const ProfileBindings& bindings, bool is_head, const char* nil_text,
                const xercesc::DOMElement& element, flags f, container* c) {
  using T = typename Traits::type;
  if (nil_text) fill_if_nil(element, nil_text);
  if constexpr (std::derived_from<T, type>) {
    if (type* derived = read_derived(bindings, element, handle_of<T>, is_head, f, c))
      return std::unique_ptr<T>(static_cast<T*>(derived));
  }
  return create<Traits>(element, f, c);
}

/// The object's own class, if that is a profile's and is derived from `declared`; else null.
DAEKIT_API const ClassHandle* derived_class_of(const type& object, const std::type_info& declared);

/// Appends the element for `object`, with the name and the `xsi:type` that its class calls for.
DAEKIT_API void write_object(const ProfileBindings& bindings, xercesc::DOMElement& parent,
                             const ChildName& name, const ClassHandle& declared, const type& object);

template <class T>
void write_child(const ProfileBindings& bindings, xercesc::DOMElement& parent, const ChildName& name,
                 const T& value) {
  if constexpr (std::derived_from<T, type>) {
    write_object(bindings, parent, name, handle_of<T>, value);
  } else {
    detail::write(create_element(name.name, name.uri, parent), value);
  }
}

class DAEKIT_API AbsentChild : public std::logic_error {
 public:
  AbsentChild() : std::logic_error("daekit: the element is nil, and has no children; ask is_nil first") {}
};

/// A required child, which a nil element lacks.
template <class One>
decltype(auto) required(One& child) {
  if (!child.present()) throw AbsentChild();
  return child.get();
}

/// Calls `use`, up to its first use of a child that is absent.
template <class Use>
void if_present(Use use) {
  try {
    use();
  } catch (const AbsentChild&) {
  }
}

/// The document of an object with a wildcard, which may be made before anything else has started Xerces.
DAEKIT_API dom::unique_ptr<xercesc::DOMDocument> create_document();

}  // namespace daekit::xs::detail

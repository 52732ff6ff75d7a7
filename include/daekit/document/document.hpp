// A COLLADA document as a typed tree. Include <daekit/bindings/collada.hpp> to look inside it.
#pragma once

#include <concepts>
#include <daekit/api.hpp>
#include <daekit/bindings/xml_schema.hpp>
#include <daekit/diagnostics/diagnostic.hpp>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace daekit {

namespace collada {
class COLLADA;
}

/// Owns a COLLADA 1.5 tree and finds elements in it. Any number of threads may use a const document.
///
///     if (const auto* arm = document.find("arm")) std::cout << document.locate(*arm).line << '\n';
///     if (auto* hand = document.edit<collada::node_type>("hand")) hand->name("gripper");
///     for (auto* light : document.edit_all<collada::light_type>()) light->name("lamp");
///     for (const auto& instance : node.instance_geometry())
///       if (auto* geometry = document.edit<collada::geometry_type>(instance.url())) geometry->name("wheel");
///     document.finish_editing();
class DAEKIT_API Document {
 public:
  /// A document with nothing but an `<asset>`, dated by `SOURCE_DATE_EPOCH` if that is set, else 1970-01-01.
  Document();
  /// Throws std::invalid_argument if `root` is null.
  explicit Document(std::unique_ptr<collada::COLLADA> root);
  /// A copy has its own tree and attachments, and finds the same files as the original.
  Document(const Document& other);
  Document& operator=(const Document& other);
  Document(Document&& other) noexcept;  ///< Leaves `other` fit only to be assigned or destroyed.
  Document& operator=(Document&& other) noexcept;
  ~Document();

  [[nodiscard]] const collada::COLLADA& root() const;
  /// The tree, for changing it. Until `finish_editing`, `find_sidref`, `resolve_target` and URLs into other
  /// documents cost a pass over the document for each call.
  [[nodiscard]] collada::COLLADA& edit();
  /// Promises that the tree stays as it is until the next `edit`, so that one index can serve all lookups.
  void finish_editing();

  /// The `version` that the file declared, such as "1.4.1". The tree is 1.5 in any case.
  [[nodiscard]] const std::string& source_version() const;

  /// The element with this id. Returns null if there is none, or if it is no `T`.
  template <class T = xs::type>
  [[nodiscard]] const T* find(std::string_view id) const {
    return dynamic_cast<const T*>(find_id(id));
  }
  /// The element that a URL leads to, which may be in another document. `url` is an attribute in the tree,
  /// such as `instance.url()`. Returns null as `find` does.
  template <class T = xs::type, class Url>
  [[nodiscard]] const T* follow(const Url& url) const {
    return dynamic_cast<const T*>(follow_url(url, url));
  }
  /// The element at `id/sid/...`. Each sid is found breadth first, through instances. Returns null as `find`
  /// does.
  template <class T = xs::type>
  [[nodiscard]] const T* find_sidref(std::string_view sidref) const {
    return dynamic_cast<const T*>(follow_sidref(sidref));
  }
  /// Every element that is a `T`, in document order: in the whole document, or at and below `within`. It
  /// follows no instance, and does not look inside a profile's `<technique>`.
  template <class T>
  [[nodiscard]] std::vector<const T*> find_all() const {
    return collect<const T>(nullptr);
  }
  template <class T>
  [[nodiscard]] std::vector<const T*> find_all(const xs::type& within) const {
    return collect<const T>(&within);
  }

  /// As `find`, for changing the element. It counts as `edit`, as do the four functions that follow.
  template <class T>
  [[nodiscard]] T* edit(std::string_view id) {
    return edit(find<T>(id));
  }
  /// As `follow`, or as `find` for an attribute that has no `#`. Returns null for an element of another
  /// document.
  template <class T, std::derived_from<xs::type> Url>
  [[nodiscard]] T* edit(const Url& url) {
    return edit(url.find('#') == std::string::npos ? find<T>(url) : follow<T>(url));
  }
  /// What any lookup found, for changing it. Returns null for null, and for an element of another document.
  template <std::derived_from<xs::type> T>
  [[nodiscard]] T* edit(const T* element) {
    static_cast<void>(edit());
    return element && holds(*element) ? const_cast<T*>(element) : nullptr;
  }
  /// As `find_all`. Each pointer is valid until its element is removed, whatever is added around it. The list
  /// is empty if `within` is in another document.
  template <class T>
  [[nodiscard]] std::vector<T*> edit_all() {
    static_cast<void>(edit());
    return collect<T>(nullptr);
  }
  template <class T>
  [[nodiscard]] std::vector<T*> edit_all(const xs::type& within) {
    return edit(&within) ? collect<T>(&within) : std::vector<T*>();
  }

  /// Whether an element or an attribute is part of this document's tree.
  [[nodiscard]] bool holds(const xs::type& object) const;

  /// The file, line, column and path of an element, or of an attribute's element.
  [[nodiscard]] Location locate(const xs::type& object) const;

  struct State;  ///< Private to the library.

 private:
  explicit Document(std::unique_ptr<State> state);

  template <class T>
  [[nodiscard]] std::vector<T*> collect(const xs::type* within) const {
    std::vector<T*> found;
    visit(within, [&](const xs::type& element) {
      if (const auto* wanted = dynamic_cast<const T*>(&element)) found.push_back(const_cast<T*>(wanted));
    });
    return found;
  }

  void visit(const xs::type* within, const std::function<void(const xs::type&)>& take) const;
  [[nodiscard]] const xs::type* find_id(std::string_view id) const;
  [[nodiscard]] const xs::type* follow_url(const std::string& url, const xs::type& from) const;
  [[nodiscard]] const xs::type* follow_sidref(std::string_view sidref) const;

  std::unique_ptr<State> state_;
};

}  // namespace daekit

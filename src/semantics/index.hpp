#pragma once

#include <daekit/diagnostics/catalogue.hpp>
#include <functional>
#include <memory>

#include "io/origin.hpp"
#include "xml/tree.hpp"

namespace daekit {

/// One XML document and where it lies.
struct ParsedDocument {
  std::unique_ptr<xml::Tree> tree;
  Origin origin;
};

/// Where a URL leads.
struct UrlTarget {
  enum class Problem : std::uint8_t {
    none,
    no_fragment,      ///< It has no `#id`, and names no document either.
    unknown_id,       ///< The document has no such id.
    missing_file,     ///< The other document does not exist.
    unreadable_file,  ///< The other document is not COLLADA that can be read.
    outside,          ///< The other document is not in the allowed folders or the archive.
    disabled,         ///< Other files were not asked for.
  };
  const xml::Element* element = nullptr;
  Problem problem = Problem::none;
};

/// The end of a sentence that starts with the URL: "names no element", "has no '#' before an id", ...
[[nodiscard]] std::string_view describe(UrlTarget::Problem problem);

/// The code for a URL that does not lead where it should; `wrong-target` for one that leads to an element.
[[nodiscard]] const Code& code_for(UrlTarget::Problem problem);

struct SidTarget {
  const xml::Element* element = nullptr;
  std::string_view selector;  ///< What follows the last sid in the sidref: `.ANGLE`, `(3)(0)`, or nothing.
};

/// Finds elements by id, URL and sid, in a document and in those that it refers to. Open content is not
/// searched. The trees must not change while it lives. Any number of threads may use it.
class Index {
 public:
  /// Reads another document; null if it cannot. Called once for each, when a URL first leads there.
  using Opener = std::function<std::shared_ptr<const ParsedDocument>(const Origin&)>;

  /// Both arguments must outlive the index.
  Index(const xml::Tree& tree, const Origin& origin, Opener opener = {});
  Index(const Index&) = delete;
  Index& operator=(const Index&) = delete;
  ~Index();

  [[nodiscard]] const xml::Element& root() const;
  /// Opens another document, as a URL that led there would.
  void open(const Origin& other) const;
  /// The other documents that URLs have led to so far.
  [[nodiscard]] std::vector<const xml::Tree*> other_trees() const;
  [[nodiscard]] const Origin& origin_of(const xml::Element& element) const;

  /// The first element with this id in the document that holds `from`.
  [[nodiscard]] const xml::Element* find_id(std::string_view id, const xml::Element& from) const;
  /// `#id` or `file#id`, percent-encoded or not, as written in the document that holds `from`.
  [[nodiscard]] UrlTarget follow(std::string_view url, const xml::Element& from) const;
  /// The nearest element below `scope` with this sid: breadth first, and through the `url` of each
  /// `instance_*` element, whose target's children count as its own.
  [[nodiscard]] const xml::Element* find_sid(const xml::Element& scope, std::string_view sid) const;
  /// `id/sid/...`, or `./sid/...` below `from`. Ids and sids may contain dots.
  [[nodiscard]] SidTarget find_sidref(std::string_view sidref, const xml::Element& from) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace daekit

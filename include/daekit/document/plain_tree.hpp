// A document as plain data, for a program that learns the names at run time, such as a binding for another
// language. <daekit/schema/description.hpp> tells what each element may hold.
#pragma once

#include <cstdint>
#include <daekit/api.hpp>
#include <daekit/diagnostics/result.hpp>
#include <daekit/document/document.hpp>
#include <daekit/io/input.hpp>
#include <memory>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace daekit {

struct PlainName {
  std::string local;
  std::string uri{};
  std::string prefix{};
};

using PlainNumbers = std::variant<std::vector<double>, std::vector<std::int64_t>, std::vector<std::uint64_t>>;

/// An element. Trees may share their parts, so an edit need only replace the elements that lead to it.
struct PlainElement {
  PlainName name;
  std::vector<std::pair<PlainName, std::string>> attributes{};
  std::string text{};                                           ///< Before the first child.
  std::shared_ptr<PlainNumbers> numbers{};                      ///< If not null, they stand for `text`.
  std::vector<std::shared_ptr<const PlainElement>> children{};  ///< None is null.
  std::string tail{};                                           ///< The text after the end tag.
  SourcePosition position{};  ///< By this a document knows how the element was read, and what it lost.
  std::vector<std::pair<std::string, std::string>> declarations{};  ///< Prefixes and their namespaces.
  std::string comments_before{};                                    ///< As markup, like the next.
  std::string comments_at_end{};
};

/// A copy of the document's tree, with the content of its techniques as elements. The long lists, such as a
/// `<float_array>`, are `numbers`. There is no value if a technique's content is not well-formed XML.
///
///     if (const auto root = to_plain_tree(document)) std::cout << root->children.size() << '\n';
DAEKIT_API Result<PlainElement> to_plain_tree(const Document& document);

/// A document with this tree, and with the version, the attachments and the place on disk of `original`.
/// There is no value if the tree breaks the COLLADA 1.5 schema; an error names each fault.
///
///     PlainElement root = *to_plain_tree(document);
///     root.children.pop_back();
///     const auto shorter = from_plain_tree(root, document);
DAEKIT_API Result<Document> from_plain_tree(const PlainElement& root, const Document& original,
                                            const ReadOptions& read = {});

/// The XML between an element's tags, for a place whose default namespace is the element's own.
///
///     std::cout << content_to_xml({.name = {"remark"}, .text = "1 < 2"});
[[nodiscard]] DAEKIT_API std::string content_to_xml(const PlainElement& element);

/// The inverse: an element with this name and content. There is no value if it is not well formed.
///
///     const auto remark = content_from_xml({"remark"}, "<em>wet</em> paint");
DAEKIT_API Result<PlainElement> content_from_xml(const PlainName& name, std::string_view content);

}  // namespace daekit

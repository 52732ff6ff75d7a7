// The shapes that the elements of one document have, and what a grammar says of each.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <xercesc/framework/XMLGrammarPool.hpp>
#include <xercesc/framework/XMLValidityCodes.hpp>
#include <xercesc/util/XMLMsgLoader.hpp>
#include <xercesc/validators/common/GrammarResolver.hpp>
#include <xercesc/validators/schema/SchemaElementDecl.hpp>

#include "xml/parser/simple_types.hpp"
#include "xml/parser/xerces.hpp"
#include "xml/tree.hpp"

namespace daekit::parser {

struct ElementType;

/// The names of the first attributes of an element of one type, or those of its first children. Sequences
/// that start alike share their shapes, so an element finds its own in one step for each name.
struct Shape {
  const xml::Name* name = nullptr;  ///< The last of the sequence. Null if that is empty.
  const Shape* before = nullptr;
  Shape* first_next = nullptr;
  Shape* likely_next = nullptr;
  std::uint32_t count = 1;  ///< How often `name` follows `before`.
  bool is_sound = false;    ///< The grammar was asked about the sequence, and found nothing.

  // What the last name stands for. Null if it is not declared.
  ElementType* child = nullptr;
  const xercesc::SchemaAttDef* attribute = nullptr;
  SimpleType* attribute_type = nullptr;  ///< Null also if only a parser can judge it.
};

struct ElementType {
  enum class Content : std::uint8_t {
    empty,
    blank,
    value,
    elements,
    undeclared,  ///< Anything, as for `lax`, in an element that is itself a fault.
    lax,         ///< Any elements. Those that are declared globally must be valid.
    skipped,     ///< Any elements.
    unusual,     ///< Only a parser can judge it.
  };

  xercesc::SchemaElementDecl* declaration;
  Content content = Content::unusual;
  bool is_mixed = false;
  bool takes_any_attribute = false;
  SimpleType* value = nullptr;
  Shape no_attributes{};
  Shape no_children{};
};

class Shapes {
 public:
  /// The pool must be on loan. With `uri`, every element is taken to be in that namespace.
  Shapes(xercesc::XMLGrammarPool& pool, xercesc::ValidationContext& ids, std::optional<std::string_view> uri);

  /// Of an element in `parent`, or of a root. Null if it is not declared, unless that is a plain fault.
  ElementType* type_of(const xml::Name& name, const ElementType* parent);

  Shape& with_child(const ElementType& type, Shape& before, const xml::Name& name) {
    return is_next(before, name) ? *before.likely_next : step(type, before, name, true);
  }
  Shape& with_attribute(const ElementType& type, Shape& before, const xml::Name& name) {
    return is_next(before, name) ? *before.likely_next : step(type, before, name, false);
  }

  /// With its last name so many times more, in one step.
  Shape& with_repeats(Shape& before, std::uint32_t count);

  // These give Xerces's messages.
  [[nodiscard]] std::vector<std::string> missing_attributes(const ElementType& type, const Shape& attributes);
  [[nodiscard]] std::optional<std::string> misfit(const ElementType& type, const Shape& children,
                                                  bool is_empty_tag);
  [[nodiscard]] std::string message(xercesc::XMLValid::Codes code, const XMLCh* first,
                                    const XMLCh* second = nullptr);

 private:
  /// A name after a shape, or in a type.
  using Key = std::pair<const void*, const xml::Name*>;
  struct HashKey {
    std::size_t operator()(const Key& key) const noexcept {
      return std::hash<const void*>()(key.first) * 31 + key.second->number;
    }
  };

  struct Namespace {
    WideString uri;
    xercesc::Grammar* grammar = nullptr;
    unsigned id = 0;  ///< 0 without a grammar.
  };

  static bool is_next(const Shape& before, const xml::Name& name) {
    return before.likely_next && before.likely_next->name == &name;
  }
  Shape& step(const ElementType& type, Shape& before, const xml::Name& name, bool is_child);
  const Namespace& find_namespace(std::string_view uri);
  ElementType& type_of(xercesc::SchemaElementDecl& declaration);
  SimpleType* simple_type(xercesc::DatatypeValidator* validator);

  xercesc::GrammarResolver resolver_;
  xercesc::ValidationContext& ids_;
  std::optional<std::string_view> uri_;
  unsigned no_namespace_;
  std::unique_ptr<xercesc::XMLMsgLoader> messages_;
  std::map<std::string_view, Namespace> namespaces_;
  std::deque<xercesc::SchemaElementDecl> undeclared_;
  std::pmr::monotonic_buffer_resource arena_;
  std::pmr::unordered_map<Key, Shape*, HashKey> later_nexts_{&arena_};  ///< All but each `first_next`.
  std::pmr::map<std::pair<const Shape*, std::uint32_t>, Shape> runs_{&arena_};
  std::pmr::unordered_map<Key, ElementType*, HashKey> children_{&arena_};
  std::pmr::unordered_map<const xercesc::SchemaElementDecl*, ElementType> types_{&arena_};
  std::pmr::unordered_map<const xercesc::DatatypeValidator*, SimpleType> simple_types_{&arena_};
};

}  // namespace daekit::parser

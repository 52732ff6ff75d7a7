// Judging values by the datatype validators of a grammar.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <xercesc/framework/ValidationContext.hpp>
#include <xercesc/validators/datatype/DatatypeValidator.hpp>

#include "xml/parser/plain_values.hpp"

namespace daekit::parser {

/// The values of a type that are certainly valid: single items, or lists of `shortest` to `longest` of them.
struct PlainForm {
  PlainReader read = nullptr;  ///< Null if there are none.
  bool is_list = false;
  std::size_t shortest = 0;
  std::size_t longest = SIZE_MAX;

  [[nodiscard]] bool holds(std::string_view value) const;
};

/// One type, for the values of one document. Xerces checks numbers as big decimals and references by regular
/// expressions, so it is asked only about values that are not plain, and once about each.
class SimpleType {
 public:
  /// `ids` gathers the ids of the document, and the references to them.
  SimpleType(xercesc::DatatypeValidator& validator, xercesc::ValidationContext& ids);

  /// False if its values mean something only to a parser, as a QName does.
  [[nodiscard]] bool can_be_judged() const { return can_be_judged_; }
  /// If so, the value is valid and normal.
  [[nodiscard]] bool is_plain(std::string_view value) const { return plain_.holds(value); }
  /// The value with its white space as the type reads it, if that is another.
  [[nodiscard]] std::optional<std::string> normalised(std::string_view value) const;
  /// What Xerces has against a normalised value; empty if nothing. Valid until the next call.
  [[nodiscard]] std::string_view fault_in(std::string_view value);

 private:
  xercesc::DatatypeValidator& validator_;
  xercesc::ValidationContext& ids_;
  PlainForm plain_;
  bool can_be_judged_ = false;
  bool is_identifying_ = false;  ///< It holds ids or references to them, so each use counts.
  std::unordered_map<std::string, std::string> faults_;  ///< By value.
  std::string last_fault_;
};

}  // namespace daekit::parser

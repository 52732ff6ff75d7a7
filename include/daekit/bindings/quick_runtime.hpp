// What the generated code calls to name and add DOM nodes. Include a generated header rather than this one.
#pragma once

#include <daekit/bindings/xml_schema.hpp>
#include <string>
#include <string_view>
#include <vector>
#include <xsd/cxx/xml/qualified-name.hxx>

namespace daekit::xs::detail {

/// The name of an element or an attribute, in UTF-8. That of a node in daekit's own DOM is not copied.
class DAEKIT_API NodeName {
 public:
  explicit NodeName(const xercesc::DOMElement& element);
  explicit NodeName(const xercesc::DOMAttr& attribute);
  NodeName(const NodeName&) = delete;
  NodeName& operator=(const NodeName&) = delete;

  [[nodiscard]] std::string_view name() const { return local_; }
  [[nodiscard]] std::string_view namespace_() const { return uri_; }
  operator xsd::cxx::xml::qualified_name<char>() const { return {std::string(local_), std::string(uri_)}; }

 private:
  void copy(const xercesc::DOMNode& node);

  std::string_view local_;
  std::string_view uri_;
  std::string copies_;
};

/// Appends a child. Unlike libxsd's function, it does not search all ancestors for the parent's own prefix.
DAEKIT_API xercesc::DOMElement& create_element(const char* name, const char* uri,
                                               xercesc::DOMElement& parent);
DAEKIT_API xercesc::DOMElement& create_element(const char* name, xercesc::DOMElement& parent);
DAEKIT_API xercesc::DOMAttr& create_attribute(const char* name, const char* uri, xercesc::DOMElement& parent);
DAEKIT_API xercesc::DOMAttr& create_attribute(const char* name, xercesc::DOMElement& parent);

/// `children_in_order` for a class of COLLADA, and `otherwise` for any other.
DAEKIT_API std::vector<content_order> order_to_write(const type& element,
                                                     const std::vector<content_order>& otherwise);

}  // namespace daekit::xs::detail

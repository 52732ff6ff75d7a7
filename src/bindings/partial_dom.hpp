// The part of Xerces's DOM interfaces that generated classes do not need. They only walk forward and ask for
// names and values, or set values. All else here throws, so that code which needs more does not go on with a
// wrong answer.
#pragma once

#include <typeinfo>
#include <xercesc/dom/DOM.hpp>

namespace daekit::bindings {

using Text = const XMLCh*;
using xercesc::DOMAttr, xercesc::DOMElement, xercesc::DOMNode;

[[noreturn]] inline void unsupported() {
  throw xercesc::DOMException(xercesc::DOMException::NOT_SUPPORTED_ERR);
}

template <class Interface, DOMNode::NodeType type>
class PartialNode : public Interface {
 public:
  DOMNode::NodeType getNodeType() const final { return type; }
  bool hasChildNodes() const final { return this->getFirstChild() != nullptr; }

  Text getNodeName() const override { return {}; }
  Text getNodeValue() const override { return {}; }
  Text getLocalName() const override { return {}; }
  Text getNamespaceURI() const override { return {}; }
  Text lookupNamespaceURI(Text) const override { return {}; }
  DOMNode* getFirstChild() const override { return {}; }
  DOMNode* getNextSibling() const override { return {}; }
  xercesc::DOMNamedNodeMap* getAttributes() const override { return {}; }

 private:
  DOMNode* getParentNode() const final { unsupported(); }
  xercesc::DOMNodeList* getChildNodes() const final { unsupported(); }
  DOMNode* getLastChild() const final { unsupported(); }
  DOMNode* getPreviousSibling() const final { unsupported(); }
  xercesc::DOMDocument* getOwnerDocument() const final { unsupported(); }
  DOMNode* cloneNode(bool) const final { unsupported(); }
  DOMNode* insertBefore(DOMNode*, DOMNode*) final { unsupported(); }
  DOMNode* replaceChild(DOMNode*, DOMNode*) final { unsupported(); }
  DOMNode* removeChild(DOMNode*) final { unsupported(); }
  DOMNode* appendChild(DOMNode*) final { unsupported(); }
  void setNodeValue(Text) final { unsupported(); }
  void normalize() final { unsupported(); }
  bool isSupported(Text, Text) const final { unsupported(); }
  Text getPrefix() const final { unsupported(); }
  void setPrefix(Text) final { unsupported(); }
  bool hasAttributes() const final { unsupported(); }
  bool isSameNode(const DOMNode*) const final { unsupported(); }
  bool isEqualNode(const DOMNode*) const final { unsupported(); }
  void* setUserData(Text, void*, xercesc::DOMUserDataHandler*) final { unsupported(); }
  void* getUserData(Text) const final { unsupported(); }
  Text getBaseURI() const final { unsupported(); }
  short compareDocumentPosition(const DOMNode*) const final { unsupported(); }
  Text getTextContent() const final { unsupported(); }
  void setTextContent(Text) override { unsupported(); }
  Text lookupPrefix(Text) const final { unsupported(); }
  bool isDefaultNamespace(Text) const final { unsupported(); }
  void* getFeature(Text, Text) const final { return nullptr; }
  void release() final { unsupported(); }
};

class PartialElement : public PartialNode<DOMElement, DOMNode::ELEMENT_NODE> {
  Text getTagName() const final { return getNodeName(); }
  DOMAttr* getAttributeNode(Text) const final { unsupported(); }
  xercesc::DOMNodeList* getElementsByTagName(Text) const final { unsupported(); }
  void setAttribute(Text, Text) final { unsupported(); }
  DOMAttr* setAttributeNode(DOMAttr*) final { unsupported(); }
  DOMAttr* removeAttributeNode(DOMAttr*) final { unsupported(); }
  void removeAttribute(Text) final { unsupported(); }
  Text getAttributeNS(Text, Text) const final { unsupported(); }
  void setAttributeNS(Text, Text, Text) final { unsupported(); }
  void removeAttributeNS(Text, Text) final { unsupported(); }
  DOMAttr* getAttributeNodeNS(Text, Text) const final { unsupported(); }
  DOMAttr* setAttributeNodeNS(DOMAttr*) final { unsupported(); }
  xercesc::DOMNodeList* getElementsByTagNameNS(Text, Text) const final { unsupported(); }
  bool hasAttribute(Text) const final { unsupported(); }
  bool hasAttributeNS(Text, Text) const final { unsupported(); }
  void setIdAttribute(Text, bool) final { unsupported(); }
  void setIdAttributeNS(Text, Text, bool) final { unsupported(); }
  void setIdAttributeNode(const DOMAttr*, bool) final { unsupported(); }
  const xercesc::DOMTypeInfo* getSchemaTypeInfo() const final { return nullptr; }
  DOMElement* getFirstElementChild() const final { unsupported(); }
  DOMElement* getLastElementChild() const final { unsupported(); }
  DOMElement* getPreviousElementSibling() const final { unsupported(); }
  DOMElement* getNextElementSibling() const final { unsupported(); }
  XMLSize_t getChildElementCount() const final { unsupported(); }
};

class PartialAttribute : public PartialNode<DOMAttr, DOMNode::ATTRIBUTE_NODE> {
  Text getName() const final { return getNodeName(); }
  Text getValue() const final { return getNodeValue(); }
  bool getSpecified() const final { return true; }
  void setValue(Text) override { unsupported(); }
  bool isId() const final { return false; }
  const xercesc::DOMTypeInfo* getSchemaTypeInfo() const final { return nullptr; }
};

class PartialCharacters : public PartialNode<xercesc::DOMText, DOMNode::TEXT_NODE> {
  Text getData() const final { return getNodeValue(); }
  XMLSize_t getLength() const final { return xercesc::XMLString::stringLen(getNodeValue()); }
  Text substringData(XMLSize_t, XMLSize_t) const final { unsupported(); }
  void appendData(Text) final { unsupported(); }
  void insertData(XMLSize_t, Text) final { unsupported(); }
  void deleteData(XMLSize_t, XMLSize_t) final { unsupported(); }
  void replaceData(XMLSize_t, XMLSize_t, Text) final { unsupported(); }
  void setData(Text) final { unsupported(); }
  xercesc::DOMText* splitText(XMLSize_t) final { unsupported(); }
  bool getIsElementContentWhitespace() const final { unsupported(); }
  Text getWholeText() const final { unsupported(); }
  xercesc::DOMText* replaceWholeText(Text) final { unsupported(); }
  bool isIgnorableWhitespace() const final { unsupported(); }
};

class PartialAttributeMap : public xercesc::DOMNamedNodeMap {
  DOMNode* setNamedItem(DOMNode*) final { unsupported(); }
  DOMNode* getNamedItem(Text) const final { unsupported(); }
  DOMNode* removeNamedItem(Text) final { unsupported(); }
  DOMNode* getNamedItemNS(Text, Text) const final { unsupported(); }
  DOMNode* setNamedItemNS(DOMNode*) final { unsupported(); }
  DOMNode* removeNamedItemNS(Text, Text) final { unsupported(); }
};

/// Null for a node of another DOM.
template <class Own, class Node>
[[nodiscard]] Own* as_own(Node& node) {
  return typeid(node) == typeid(Own) ? static_cast<Own*>(&node) : nullptr;
}

}  // namespace daekit::bindings

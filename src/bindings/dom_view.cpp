#include "bindings/dom_view.hpp"

#include "xml/version.hpp"

namespace daekit::bindings {

Text AttributeView::getNodeName() const {
  const xml::Name& name = *shown->name;
  return name.prefix.empty() ? getLocalName()
                             : source_.wide(std::string(name.prefix).append(":").append(name.local));
}

void AttributeList::show(std::span<const xml::Attribute> attributes) {
  const auto is_xsi = [](const xml::Attribute& attribute) { return attribute.name->uri == xsi_namespace; };
  shown_ = attributes;
  if (std::ranges::none_of(attributes, is_xsi)) return;
  without_xsi_.clear();
  std::ranges::remove_copy_if(attributes, std::back_inserter(without_xsi_), is_xsi);
  shown_ = without_xsi_;
}

DOMNode* AttributeList::item(XMLSize_t index) const {
  if (index >= shown_.size()) return nullptr;
  item_.shown = &shown_[index];
  return &item_;
}

struct ElementView::Children {
  explicit Children(ViewSource& source) : odd(source, &even), even(source, &odd) {}

  ElementView odd;
  ElementView even;
};

Text ElementView::lookupNamespaceURI(Text prefix) const {
  for (const xml::Element* at = element_; at; at = at->parent()) {
    if (!at->annotations()) continue;
    for (const xml::Declaration& declared : at->annotations()->declarations) {
      if (declared.prefix == to_utf8(prefix)) return source_.wide(declared.uri);
    }
  }
  return nullptr;
}

DOMNode* ElementView::getFirstChild() const {
  if (!shows_content()) return nullptr;
  if (!element_->first_child()) return text_.show(element_->text(), nullptr);
  if (!children_) children_ = std::make_shared<Children>(source_);
  if (twin_ && !twin_->children_) twin_->children_ = children_;
  return text_.show(element_->text(), children_->odd.show(element_->first_child()));
}

DOMNode* ElementView::getNextSibling() const {
  return twin_ ? tail_.show(element_->tail(), twin_->show(element_->next())) : nullptr;
}

xercesc::DOMNamedNodeMap* ElementView::getAttributes() const {
  attributes_.show(element_->attributes());
  return &attributes_;
}

}  // namespace daekit::bindings

#pragma once

#include <memory>
#include <xercesc/dom/DOM.hpp>

#include "document/parser/xerces.hpp"

namespace daekit {

struct ReleaseDom {
  void operator()(xercesc::DOMDocument* document) const { document->release(); }
};
using DomDocument = std::unique_ptr<xercesc::DOMDocument, ReleaseDom>;

/// An empty document that checks no names: the parser has, or will.
[[nodiscard]] inline DomDocument make_dom() {
  start_xerces();
  DomDocument document(xercesc::DOMImplementation::getImplementation()->createDocument());
  document->setStrictErrorChecking(false);
  return document;
}

}  // namespace daekit

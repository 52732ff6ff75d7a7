// Wildcards keep DOM nodes and QNames look prefixes up, so an extra gets Xerces's own DOM and not a view.
#include "bindings/read_extra.hpp"

#include <deque>
#include <xercesc/dom/DOM.hpp>

#include "bindings/members.hpp"
#include "bindings/provenance.hpp"
#include "xml/parser/xerces.hpp"
#include "xml/prefixes.hpp"
#include "xml/version.hpp"

namespace daekit {
namespace {

WideString qualified_name(std::string_view prefix, std::string_view local) {
  return prefix.empty() ? widen(local) : widen(prefix) + u':' + widen(local);
}

/// The DOM of an extra, which also tells each typed object where it came from.
class ExtraDom : public ReadHooks {
 public:
  ExtraDom(const ExtraSource& source, std::shared_ptr<const ExtraReading> reading)
      : source_(source), reading_(std::move(reading)), last_reached_(&source.element) {
    document_->setStrictErrorChecking(false);
    std::vector<std::pair<const xml::Element*, xercesc::DOMNode*>> open{
        {source.element.parent(), document_.get()}};
    xml::walk(source.element, [&](const xml::Element& element) {
      while (open.back().first != element.parent()) open.pop_back();
      xercesc::DOMNode* node = open.back().second->appendChild(&twin_of(element));
      if (&element != &source.element) append_text(*open.back().second, element.tail());
      open.emplace_back(&element, node);
      return true;
    });
    if (source.nil_text) xs::detail::fill_if_nil(root(), source.nil_text);
  }

  [[nodiscard]] const xercesc::DOMElement& root() const { return *document_->getDocumentElement(); }
  [[nodiscard]] const xml::Element* const& last_reached() const { return last_reached_; }

  SourcePosition begin(const xercesc::DOMElement& dom, const xs::type& object) override {
    const auto found = originals_.find(&dom);
    if (found == originals_.end()) return {};
    last_reached_ = found->second;
    detail::Hidden::set_provenance(object, {reading_, last_reached_});
    return {last_reached_->line, last_reached_->column};
  }

  [[nodiscard]] bool refuses_overflow() const override { return true; }
  const xml::Numbers* numbers_of(const xercesc::DOMElement&) override { return nullptr; }
  bool move_later(const xercesc::DOMElement&, NumberTarget) override { return false; }
  const xml::Element& original_of(const xercesc::DOMElement& dom) override { return *originals_.at(&dom); }

 private:
  [[nodiscard]] std::string_view bound_uri(std::string_view uri) const {
    return uri == source_.own_uri ? source_.uri : uri;
  }

  void append_text(xercesc::DOMNode& parent, std::string_view text) {
    if (!text.empty()) parent.appendChild(document_->createTextNode(widen(text).c_str()));
  }

  static void set_attribute(xercesc::DOMElement& dom, const WideString& uri, const WideString& name,
                            std::string_view value) {
    dom.setAttributeNS(uri.empty() ? nullptr : uri.c_str(), name.c_str(), widen(value).c_str());
  }

  xercesc::DOMElement& twin_of(const xml::Element& element) {
    const xml::Name& name = element.full_name();
    const WideString uri = widen(bound_uri(name.uri));
    const std::string_view prefix = bound_uri(name.uri) == name.uri ? name.prefix : "";
    xercesc::DOMElement& dom = *document_->createElementNS(uri.empty() ? nullptr : uri.c_str(),
                                                           qualified_name(prefix, name.local).c_str());
    originals_.emplace(&dom, &element);

    // An element that a wildcard takes keeps its own declarations, and not those around it.
    for (const xml::Declaration& used : xml::declarations_in_values(element)) {
      if (!used.prefix.empty())
        set_attribute(dom, xercesc::XMLUni::fgXMLNSURIName, qualified_name("xmlns", used.prefix), used.uri);
    }
    if (!prefix.empty()) {
      set_attribute(dom, xercesc::XMLUni::fgXMLNSURIName, xercesc::XMLUni::fgXMLNSString,
                    bound_uri(xml::namespace_of_prefix(element, "").value_or("")));
    }

    const auto found = source_.normal.find(&element);
    const NormalValues* normal = found == source_.normal.end() ? nullptr : &found->second;
    for (std::size_t at = 0; const auto& [attribute, value] : element.attributes()) {
      set_attribute(dom, widen(attribute->uri), qualified_name(attribute->prefix, attribute->local),
                    normal ? normal->attributes.at(at++) : value);
    }
    append_text(dom, normal && !element.first_child() ? normal->text : element.text());
    return dom;
  }

  const ExtraSource& source_;
  std::shared_ptr<const ExtraReading> reading_;
  xs::dom::unique_ptr<xercesc::DOMDocument> document_ = xs::detail::create_document();
  std::unordered_map<const xercesc::DOMElement*, const xml::Element*> originals_;
  const xml::Element* last_reached_;
};

/// Content that no member stands for, and that stays with its object: that of an xs:anyType, and what an
/// `xsi:type` adds to a class.
bool may_hide_content(const xml::Element& source, const xml::Element& baseline) {
  return xml::find_attribute(source, "type", xsi_namespace) ||
         (baseline.bound && typeid(*baseline.bound) == typeid(xs::type));
}

/// Pairs the elements of a source and its baseline. Returns the first that the classes have passed over.
const xml::Element* pair_elements(const xml::Element& source, const xml::Element& baseline,
                                  ExtraReading& reading) {
  reading.baseline_of.emplace(&source, &baseline);
  reading.source_of.emplace(&baseline, &source);
  if (baseline.bound) mark_children(const_cast<xs::type&>(*baseline.bound));
  std::unordered_map<std::string_view, std::deque<const xml::Element*>> unpaired;
  for (const xml::Element& child : baseline.children()) unpaired[child.name()].push_back(&child);
  for (const xml::Element& child : source.children()) {
    std::deque<const xml::Element*>& twins = unpaired[child.name()];
    if (twins.empty()) {
      if (may_hide_content(source, baseline)) continue;
      return &child;
    }
    if (const xml::Element* unknown = pair_elements(child, *twins.front(), reading)) return unknown;
    twins.pop_front();
  }
  return nullptr;
}

}  // namespace

std::optional<BindFailure> read_extra(const ExtraSource& source, const ConstructExtra& construct,
                                      const SerialiseExtra& serialise) {
  const auto reading = std::make_shared<ExtraReading>(ExtraReading{source.tree, source.own_uri, {}, {}});
  {
    ExtraDom dom = with_bad_alloc([&] { return ExtraDom(source, reading); });
    if (auto failure = failure_of([&] { construct(dom.root()); }, dom.last_reached())) return failure;
  }
  if (!serialise) return std::nullopt;
  const Serialised baseline =
      to_tree(*source.tree, source.uri, source.element.name(), BulkLists::copy, serialise);
  if (baseline.failure) return BindFailure{&source.element, baseline.failure->message};
  if (const xml::Element* unknown = pair_elements(source.element, *baseline.root, *reading))
    return BindFailure{unknown, "the bindings have no place for <" + std::string(unknown->name()) + ">"};
  return std::nullopt;
}

}  // namespace daekit

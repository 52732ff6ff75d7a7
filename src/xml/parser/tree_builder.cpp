#include "xml/parser/tree_builder.hpp"

#include <algorithm>
#include <array>

#include <unordered_set>
#include <xercesc/framework/MemBufInputSource.hpp>
#include <xercesc/framework/XMLValidityCodes.hpp>
#include <xercesc/internal/XMLScanner.hpp>
#include <xercesc/parsers/SAXParser.hpp>
#include <xercesc/sax/HandlerBase.hpp>
#include <xercesc/util/OutOfMemoryException.hpp>
#include <xercesc/validators/schema/SchemaValidator.hpp>

#include "support/saturating.hpp"
#include "support/text.hpp"
#include "xml/parser/xerces.hpp"

namespace daekit {
namespace {

/// Takes the scanner's events directly, before the SAX layer repackages them.
class TreeBuilder : public xercesc::SAXParser {
 public:
  TreeBuilder(BuiltTree& built, xercesc::XMLGrammarPool* pool, const BuildProgress& progress)
      : SAXParser(nullptr, xercesc::XMLPlatformUtils::fgMemoryManager, pool),
        built_(built),
        tree_(*built.tree),
        progress_(progress) {
    setDocumentHandler(&no_handler_);
    setErrorHandler(&no_handler_);
    setDoNamespaces(true);
    setDoSchema(pool != nullptr);
    setValidationScheme(pool ? Val_Always : Val_Never);
    useCachedGrammarInParse(pool != nullptr);
    setLoadSchema(false);
    setLoadExternalDTD(false);
    const_cast<xercesc::XMLScanner&>(getScanner()).setDisallowDTD(true);  // SAXParser has no setter.
    setDisableDefaultEntityResolution(true);
    setIdentityConstraintChecking(true);
  }

  std::vector<std::size_t> with_stray_text;  ///< Places in `elements`. Xerces does not hand such text over.
  std::vector<std::string> dangling_idrefs;  ///< The messages. Xerces does not say where they are.

  void startElement(const xercesc::XMLElementDecl& declaration, unsigned uri, const XMLCh* prefix,
                    const xercesc::RefVectorOf<xercesc::XMLAttr>& attributes, XMLSize_t count, bool empty,
                    bool root) override {
    if (progress_ && built_.elements.size() % 1024 == 0) progress_(built_.elements.size());
    flush_text(true);
    xml::Element& element = tree_.create(intern(declaration.getBaseName(), uri, prefix));
    if (open_.empty()) {
      tree_.root = &element;
    } else {
      current().insert(element);
    }
    open_.push_back(built_.elements.size());
    built_.elements.push_back(&element);
    if (!open_content_ && xml::has_open_content(element)) open_content_ = &element;
    if (!comments_.empty()) element.annotate().comments_before = std::exchange(comments_, {});
    read_attributes(element, attributes, count);
    if (std::exchange(type_is_unknown_, false) && open_content_ && !declaration.isDeclared() && !foreign_) {
      foreign_ = &element;
      built_.faults.resize(assigned_);
    }
    nil_has_content_ = false;
    forget_unused_xsi_type();
    assign_faults(element);
    if (empty) endElement(declaration, uri, root, prefix);
  }

  void endElement(const xercesc::XMLElementDecl& declaration, unsigned, bool, const XMLCh*) override {
    xml::Element& element = current();
    // Xerces takes a default for the content of a nil element, and keeps the nil of one that it did not
    // validate.
    if (std::exchange(nil_has_content_, false) && text_.empty() && !element.first_child() &&
        has_default(declaration))
      built_.faults.pop_back();
    if (xercesc::SchemaValidator* validator = schema_validator()) validator->resetNillable();
    if (foreign_ == &element) foreign_ = nullptr;
    flush_text(element.first_child() != nullptr);
    if (!comments_.empty()) element.annotate().comments_at_end = std::exchange(comments_, {});
    if (open_content_ == &element) open_content_ = nullptr;
    assign_faults(element);
    open_.pop_back();
  }

  void docCharacters(const XMLCh* text, XMLSize_t length, bool) override {
    if (!open_.empty()) append_utf8(text_, {text, length});
  }
  void ignorableWhitespace(const XMLCh* text, XMLSize_t length, bool cdata) override {
    if (open_content_) docCharacters(text, length, cdata);
  }
  void docComment(const XMLCh* text) override { comments_ += "<!--" + to_utf8(text) + "-->"; }
  void docPI(const XMLCh* target, const XMLCh* data) override {
    comments_ += "<?" + to_utf8(target) + ' ' + to_utf8(data) + "?>";
  }
  void endDocument() override {
    tree_.comments_after_root = std::move(comments_);
    if (tree_.root) assign_faults(*tree_.root);
  }

  void error(unsigned code, const XMLCh* domain, ErrTypes type, const XMLCh* message, const XMLCh*,
             const XMLCh*, XMLFileLoc line, XMLFileLoc column) override {
    if (type == ErrType_Warning || built_.syntax_error) return;
    const bool validity = xercesc::XMLString::equals(domain, xercesc::XMLUni::fgValidityDomain);
    if (type == ErrType_Fatal) {
      built_.syntax_error = {to_utf8(message), saturating_size(line), saturating_size(column)};
      if (!open_.empty()) built_.open_element = &current();
    } else if (validity && code == xercesc::XMLValid::IDNotDeclared) {
      dangling_idrefs.push_back(to_utf8(message));
    } else if (validity && code == xercesc::XMLValid::NoCharDataInCM && !open_.empty()) {
      with_stray_text.push_back(open_.back());
      if (!foreign_) built_.faults.push_back({&current(), to_utf8(message)});
    } else if (!foreign_) {
      type_is_unknown_ |= validity && code == xercesc::XMLValid::GrammarNotFound;
      nil_has_content_ = validity && code == xercesc::XMLValid::NilAttrNotEmpty;
      built_.faults.push_back({nullptr, to_utf8(message)});
    }
  }

 private:
  struct CachedName {
    unsigned uri;
    const xml::Name* name;
  };

  xml::Element& current() { return *built_.elements[open_.back()]; }

  /// Null if no schema is in use.
  xercesc::SchemaValidator* schema_validator() {
    xercesc::XMLValidator* validator = const_cast<xercesc::XMLScanner&>(getScanner()).getValidator();
    return validator && validator->handlesSchema() ? static_cast<xercesc::SchemaValidator*>(validator)
                                                   : nullptr;
  }

  static bool has_default(const xercesc::XMLElementDecl& declaration) {
    const auto& element = static_cast<const xercesc::SchemaElementDecl&>(declaration);
    return element.getDefaultValue() && (element.getMiscFlags() & xercesc::SchemaSymbols::XSD_FIXED) == 0;
  }

  /// Xerces keeps the `xsi:type` of an element that it does not validate, and gives it to the next one that
  /// it does. So it is used up on a stand-in that may hold anything.
  void forget_unused_xsi_type() {
    xercesc::SchemaValidator* validator = schema_validator();
    if (!validator || !validator->getIsXsiTypeSet()) return;
    xercesc::SchemaElementDecl anything;
    XMLSize_t failed_child = 0;
    validator->resetNillable();
    validator->setXsiType(u"", u"", xercesc::XMLElementDecl::fgInvalidElemId);
    validator->validateElement(&anything);
    validator->checkContent(&anything, nullptr, 0, &failed_child);
  }

  /// Xerces reports the faults of a tag just before the tag itself.
  void assign_faults(const xml::Element& element) {
    for (; assigned_ < built_.faults.size(); ++assigned_) {
      if (!built_.faults[assigned_].element) built_.faults[assigned_].element = &element;
    }
  }

  void flush_text(bool beside_element) {
    if (text_.empty()) return;
    if (!beside_element || open_content_ || !trim(text_).empty()) {
      xml::Element* previous = current().last_child();
      previous ? previous->set_tail(text_) : current().set_text(text_);
    }
    text_.clear();
  }

  /// A file has few names, so a small cache spares nearly all transcoding.
  const xml::Name* intern(const XMLCh* local, unsigned uri, const XMLCh* prefix) {
    std::size_t hash = uri;
    for (const XMLCh* at = local; *at; ++at) hash = hash * 33 + *at;
    CachedName& cached = names_[hash % names_.size()];
    if (!cached.name || cached.uri != uri || !is_ascii_equal(local, cached.name->local) ||
        !is_ascii_equal(prefix, cached.name->prefix)) {
      cached = {uri, tree_.intern(to_utf8(local), to_utf8(getURIText(uri)), to_utf8(prefix))};
    }
    return cached.name;
  }

  void read_attributes(xml::Element& element, const xercesc::RefVectorOf<xercesc::XMLAttr>& given,
                       XMLSize_t count) {
    if (values_.size() < count) values_.resize(count);
    attributes_.clear();
    for (XMLSize_t at = 0; at < count; ++at) {
      const xercesc::XMLAttr& attribute = *given.elementAt(at);
      if (!attribute.getSpecified()) continue;
      values_[at].clear();
      append_utf8(values_[at], attribute.getValue());
      const bool prefixed = attribute.getPrefix() && *attribute.getPrefix();
      const xml::Name* name =
          intern(attribute.getName(), prefixed ? attribute.getURIId() : getScanner().getEmptyNamespaceId(),
                 attribute.getPrefix());
      if ((prefixed ? name->prefix : name->local) == "xmlns") {
        element.annotate().declarations.push_back({prefixed ? name->local : "", tree_.store(values_[at])});
      } else {
        attributes_.push_back({name, values_[at]});
      }
    }
    element.set_attributes(attributes_);
  }

  BuiltTree& built_;
  xml::Tree& tree_;
  const BuildProgress& progress_;
  xercesc::HandlerBase no_handler_;  ///< Without a handler the scanner sends no events.
  std::vector<std::size_t> open_;
  const xml::Element* open_content_ = nullptr;
  /// An undeclared element of open content whose `xsi:type` is in no known schema. Nothing in it is judged.
  const xml::Element* foreign_ = nullptr;
  bool type_is_unknown_ = false;  ///< By a fault of the current start tag.
  bool nil_has_content_ = false;  ///< By the last fault.
  std::size_t assigned_ = 0;
  std::string text_;
  std::string comments_;
  std::array<CachedName, 512> names_{};
  std::vector<std::string> values_;
  std::vector<xml::Attribute> attributes_;
};

/// Takes the text that validation swallowed from a second pass without it.
void restore_stray_text(std::string_view text, const std::vector<std::size_t>& places, BuiltTree& built) {
  const BuiltTree plain = build_tree(text, nullptr);
  if (plain.elements.size() != built.elements.size()) return;
  for (const std::size_t place : std::unordered_set<std::size_t>(places.begin(), places.end())) {
    built.elements[place]->set_text(plain.elements[place]->text());
    const xml::Element* original = plain.elements[place]->first_child();
    for (xml::Element& child : built.elements[place]->children()) {
      child.set_tail(original->tail());
      original = original->next();
    }
  }
}

/// Xerces gives up on a few validity faults, such as an `xsi:type` with an unknown prefix, as if they were
/// syntax errors. A second pass without validation tells.
BuiltTree tell_invalid_from_malformed(std::string_view text, const BuiltTree& stopped) {
  BuiltTree plain = build_tree(text, nullptr);
  if (plain.syntax_error) return plain;
  const xml::Element* last = plain.elements[std::min(stopped.elements.size(), plain.elements.size() - 1)];
  std::map<const xml::Element*, const xml::Element*> twins;
  for (std::size_t at = 0; at < stopped.elements.size(); ++at)
    twins[stopped.elements[at]] = plain.elements.at(at);
  for (const SchemaFault& fault : stopped.faults)
    plain.faults.push_back({fault.element ? twins[fault.element] : last, fault.message});
  plain.faults.push_back({last, stopped.syntax_error->message});
  return plain;
}

/// Puts each message on the first element that mentions the id that it quotes.
void place_dangling_idrefs(const std::vector<std::string>& messages, BuiltTree& built) {
  std::map<std::string_view, const std::string*> unplaced;
  for (const std::string& message : messages) {
    const std::vector<std::string_view> parts = split(message, '\'');
    unplaced.emplace(parts.size() > 1 ? parts[1] : message, &message);
  }
  const auto place = [&](const xml::Element& element, std::string_view text) {
    for (const std::string_view word : split_words(text)) {
      if (const auto found = unplaced.extract(word))
        built.faults.push_back({&element, *found.mapped(), std::string(word)});
    }
  };
  for (const xml::Element* element : built.elements) {
    if (element->name().starts_with("IDREF")) place(*element, element->text());
  }
  for (const xml::Element* element : built.elements) {
    place(*element, element->text());
    for (const auto& [name, value] : element->attributes()) {
      if (name->local != "name" && name->local != "sid") place(*element, value);
    }
  }
  for (const auto& [id, message] : unplaced)
    built.faults.push_back({built.tree->root, *message, std::string(id)});
}

}  // namespace

BuiltTree build_tree(std::string_view text, xercesc::XMLGrammarPool* pool, const BuildProgress& progress) {
  start_xerces();
  BuiltTree built{std::make_unique<xml::Tree>()};
  try {
    xercesc::MemBufInputSource source(reinterpret_cast<const XMLByte*>(text.data()), text.size(), "document");
    source.setCopyBufToStream(false);
    source.setEncoding(xercesc::XMLUni::fgUTF8EncodingString);
    TreeBuilder builder(built, pool, progress);
    builder.parse(source);
    if (built.syntax_error) return pool ? tell_invalid_from_malformed(text, built) : std::move(built);
    if (!builder.with_stray_text.empty()) restore_stray_text(text, builder.with_stray_text, built);
    if (!builder.dangling_idrefs.empty()) place_dangling_idrefs(builder.dangling_idrefs, built);
  } catch (const xercesc::OutOfMemoryException&) {
    throw std::bad_alloc();
  } catch (const xercesc::XMLException& problem) {
    built.syntax_error = {to_utf8(problem.getMessage())};
  } catch (const xercesc::SAXException& problem) {
    built.syntax_error = {to_utf8(problem.getMessage())};
  }
  if (!built.syntax_error && !built.tree->root) built.syntax_error = {"there is no root element"};
  return built;
}

}  // namespace daekit

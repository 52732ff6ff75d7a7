#include "xml/parser/tokenizer.hpp"

#include <set>
#include <utility>

#include "support/bytes.hpp"
#include "xml/characters.hpp"
#include "xml/parser/prolog.hpp"
#include "xml/parser/spellings.hpp"

namespace daekit::parser {
namespace {

class Tokenizer {
 public:
  Tokenizer(std::string_view text, const TokenizeOptions& options)
      : options_(options), start_(text.data()), end_(start_ + text.size()) {}

  Tokenized run() {
    pass(plain_declaration(rest()));
    while (found_.refusal == Tokenized::Refusal::none && read_text()) {
      const char kind = end_ - at_ > 1 ? at_[1] : '\0';
      if (kind == '/') {
        read_end_tag();
      } else if (kind == '!' || kind == '?') {
        read_other_markup();
      } else {
        read_start_tag();
      }
    }
    vouch_if(tree_.root && open_.empty());
    tree_.comments_after_root = std::move(comments_);
    return std::move(found_);
  }

 private:
  struct Open {
    xml::Element* element;
    const Spelling* spelling;
  };

  void vouch_if(bool is_plain) { found_.is_well_formed &= is_plain; }

  void refuse(Tokenized::Refusal why, const char* where) {
    found_.refusal = why;
    found_.refused_at = static_cast<std::size_t>(where - start_);
  }

  [[nodiscard]] std::string_view rest() const { return {at_, end_}; }

  bool take(char c) {
    if (at_ == end_ || *at_ != c) return false;
    ++at_;
    return true;
  }

  /// Moves past a piece that starts here, and counts its lines and columns.
  void pass(std::string_view piece) {
    at_ += piece.size();
    const Extent extent = measure(piece, at_ == end_ ? '\0' : *at_);
    line_ += extent.line_ends;
    line_start_ = extent.line_ends > 0 ? at_ - extent.columns : line_start_ + (piece.size() - extent.columns);
  }

  /// Moves up to `stop`, or else to the end, and gives what it passed.
  template <class Stop>
  std::string_view pass_until(Stop stop) {
    const std::string_view piece = rest().substr(0, rest().find(stop));
    pass(piece);
    return piece;
  }

  bool skip_spaces() {
    const char* at = at_;
    for (; at != end_ && is_xml_space(*at); ++at) {
      if (*at == '\n' || (*at == '\r' && (at + 1 == end_ || at[1] != '\n'))) {
        ++line_;
        line_start_ = at + 1;
      }
    }
    return std::exchange(at_, at) != at;
  }

  /// Moves to the next `<`. False if there is none.
  bool read_text() {
    const char* const start = at_;
    skip_spaces();
    if (at_ != end_ && *at_ != '<') {
      is_blank_ = false;
      at_ = find_byte(at_, end_, [](auto c) { return (c < ' ') | (c == '<') | (c == '&') | (c == ']'); });
      is_escaped_ = at_ != end_ && *at_ != '<';
      if (is_escaped_) pass_until('<');
    }
    raw_ = {start, at_};
    if (open_.empty()) {
      vouch_if(is_blank_);
      raw_ = {};
    }
    return at_ != end_;
  }

  void unescape_raw_text() {
    vouch_if(append_unescaped(text_, std::exchange(raw_, {}), xml::Quoting::content));
  }

  /// Gives the open element the text since the last tag. Outside open content, white space beside an element
  /// is dropped.
  void flush_text(bool is_beside_element) {
    const bool keeps_blank = !is_beside_element || open_content_;
    const bool is_escaped = std::exchange(is_escaped_, false);
    if (std::exchange(is_blank_, true) && !keeps_blank) return text_.clear();
    std::string_view text = raw_;
    if (is_escaped || !text_.empty() ||
        (!text.empty() && is_xml_space(text[0]) && text.find('\r') != text.npos)) {
      unescape_raw_text();
      text = text_;
    }
    if (!text.empty() && !open_.empty() && (keeps_blank || !trim(text).empty())) {
      xml::Element& holder = *open_.back().element;
      holder.last_child() ? holder.last_child()->set_tail(text) : holder.set_text(text);
    }
    text_.clear();
  }

  /// Moves past markup that starts here, and gives what lies between its two marks.
  std::string_view pass_between(std::string_view opening, std::string_view closing) {
    at_ += opening.size();
    const std::string_view inside = pass_until(closing);
    vouch_if(at_ != end_);
    if (at_ != end_) at_ += closing.size();
    return inside;
  }

  void read_other_markup() {
    unescape_raw_text();
    if (rest().starts_with("<!--")) {
      const std::string_view comment = pass_between("<!--", "-->");
      vouch_if(comment.find("--") == comment.npos && !comment.ends_with('-') &&
               append_unescaped(comments_.append("<!--"), comment, xml::Quoting::verbatim));
      comments_ += "-->";
    } else if (rest().starts_with("<![CDATA[")) {
      // A schema may tell a blank section from white space, and the tree does not.
      const std::string_view section = pass_between("<![CDATA[", "]]>");
      vouch_if(!open_.empty() && !trim(section).empty() &&
               append_unescaped(text_, section, xml::Quoting::verbatim));
      is_blank_ = false;
    } else if (rest().starts_with("<?")) {
      vouch_if(false);
      pass_between("<?", "?>");
    } else {
      vouch_if(false);
      const bool is_in_place = found_.tags.empty() && found_.doctype.empty();
      const Doctype doctype = is_in_place ? find_doctype(rest()) : Doctype{};
      if (doctype.entity) return refuse(Tokenized::Refusal::entities, doctype.entity);
      if (is_in_place) found_.doctype = doctype.text;
      pass(doctype.text.empty() ? rest() : doctype.text);
    }
  }

  Spelling& read_name() {
    const auto ends_name = [](auto c) {
      return ((c >= 0) & (c <= ' ')) | (c == '>') | (c == '/') | (c == '=');
    };
    Spelling& spelling = spellings_.find({at_, find_byte(at_, end_, ends_name)});
    if (spelling.is_plain) {
      at_ += spelling.text.size();
    } else {
      vouch_if(false);
      pass(spelling.text);
    }
    return spelling;
  }

  /// Reads `="value"`. False if that is not there.
  bool read_value(std::string_view& value) {
    skip_spaces();
    if (!take('=')) return false;
    skip_spaces();
    if (!take('"') && !take('\'')) return false;
    const char* const start = at_;
    const char quote = start[-1];
    at_ = find_byte(at_, end_,
                    [](auto c) { return (c < ' ') | (c == '"') | (c == '\'') | (c == '&') | (c == '<'); });
    value = {start, at_};
    if (take(quote)) return true;
    pass_until(quote);
    std::string unescaped;
    vouch_if(append_unescaped(unescaped, {start, at_}, xml::Quoting::attribute));
    value = tree_.store(unescaped);
    return take(quote);
  }

  /// Moves past the end of a start tag that is in doubt. Returns whether that is `/>`.
  bool pass_rest_of_tag() {
    vouch_if(false);
    const std::string_view tag = rest();
    std::size_t at = tag.find_first_of("\"'>");
    while (at != tag.npos && tag[at] != '>') {
      at = tag.find(tag[at], at + 1);
      if (at != tag.npos) at = tag.find_first_of("\"'>", at + 1);
    }
    pass(at == tag.npos ? tag : tag.substr(0, at + 1));
    return at != tag.npos && at > 0 && tag[at - 1] == '/';
  }

  /// Moves past the end of the tag. Returns whether that is `/>`.
  bool read_attributes() {
    attributes_.clear();
    attribute_spellings_.clear();
    for (;;) {
      const bool is_spaced = skip_spaces();
      if (take('>')) return false;
      if (take('/')) return take('>') || pass_rest_of_tag();
      Spelling& spelling = read_name();
      std::string_view& value = attributes_.emplace_back().value;
      attribute_spellings_.push_back(&spelling);
      if (!read_value(value) || spellings_.count() > most_names) return pass_rest_of_tag();
      vouch_if(is_spaced && std::exchange(spelling.last_tag, found_.tags.size()) != found_.tags.size());
      if (!spelling.declares) continue;
      declarations_.push_back(
          {tree_.store(spelling.prefix.empty() ? "" : spelling.local), tree_.store(value)});
      vouch_if(spellings_.declare(declarations_.back()));
      attributes_.pop_back();
      attribute_spellings_.pop_back();
    }
  }

  /// Call it when all declarations of the tag are known. Returns whether an attribute has a prefix.
  bool name_attributes() {
    std::set<std::pair<std::string_view, std::string_view>> prefixed;
    for (std::size_t at = 0; at < attributes_.size(); ++at) {
      const xml::Name* name = attributes_[at].name = spellings_.attribute_name(*attribute_spellings_[at]);
      if (name->prefix.empty()) continue;
      vouch_if(prefixed.emplace(name->uri, name->local).second && !name->uri.empty());
      found_.has_type_attribute |= name->is("type");
    }
    return !prefixed.empty();
  }

  void read_start_tag() {
    flush_text(true);
    const char* const start = at_++;
    const TextPlace place{static_cast<std::size_t>(start - start_), static_cast<std::uint32_t>(line_),
                          static_cast<std::uint32_t>(start - line_start_ + 1)};
    found_.tags.emplace_back() = place;
    if (options_.progress && found_.tags.size() % 1024 == 0) options_.progress(place.offset);
    Spelling& spelling = read_name();
    if (!std::exchange(spelling.names_element, true)) found_.names.insert(spelling.local);
    const bool is_empty_tag = read_attributes();
    if (spellings_.count() > most_names) return refuse(Tokenized::Refusal::too_many_names, start);
    if (open_.size() >= options_.max_depth) return refuse(Tokenized::Refusal::too_deep, start);

    xml::Element& element = tree_.create(spellings_.element_name(spelling));
    vouch_if(spelling.prefix.empty() || !element.full_name().uri.empty());
    element.line = place.line;
    element.column = place.column;
    element.is_empty_tag = is_empty_tag;
    const bool has_prefixed_attribute = name_attributes();
    element.set_attributes(attributes_);
    if (!comments_.empty()) element.annotate().comments_before = std::exchange(comments_, {});
    if (!declarations_.empty()) element.annotate().declarations = std::exchange(declarations_, {});
    if (open_.empty()) {
      vouch_if(!tree_.root);
      if (!tree_.root) tree_.root = &element;
    } else {
      open_.back().element->insert(element);
    }
    open_.push_back({&element, &spelling});
    if (!open_content_ && xml::has_open_content(element)) open_content_ = &element;
    if (const xml::ListKind kind = xml::bulk_list_kind(spelling.local); kind != xml::ListKind::none) {
      const bool may_be_cut =
          options_.take_list && !is_empty_tag && !has_prefixed_attribute && !open_content_;
      found_.has_other_lists |= !may_be_cut || !read_list(element, kind);
    }
    if (is_empty_tag) close();
  }

  /// False, without moving, if the content has markup in it.
  bool read_list(xml::Element& element, xml::ListKind kind) {
    const char* const plain_end = find_far_byte(at_, end_, [](auto c) { return (c < ' ') | (c == '<'); });
    const std::string_view later(plain_end, end_);
    const std::size_t more = later.starts_with('<') ? 0 : later.find('<');
    if (more == later.npos || !later.substr(more).starts_with("</")) return false;
    const std::optional<std::string_view> count = element.find_attribute("count");
    options_.take_list({{at_, plain_end + more},
                        found_.tags.size() - 1,
                        &element,
                        kind,
                        count ? parse_number<std::uint64_t>(*count) : std::nullopt});
    at_ = plain_end;
    if (more > 0) pass(later.substr(0, more));
    return true;
  }

  void read_end_tag() {
    at_ += 2;
    if (open_.empty()) return vouch_if(false);
    const auto [element, spelling] = open_.back();
    flush_text(element->first_child() != nullptr);
    if (!comments_.empty()) element->annotate().comments_at_end = std::exchange(comments_, {});
    const bool matches = spelling->is_plain && rest().starts_with(spelling->text);
    if (matches) at_ += spelling->text.size();
    skip_spaces();
    vouch_if(matches && take('>'));
    close();
  }

  void close() {
    const xml::Element* element = open_.back().element;
    open_.pop_back();
    if (open_content_ == element) open_content_ = nullptr;
    if (!element->annotations()) return;
    for (const xml::Declaration& declaration : element->annotations()->declarations)
      spellings_.withdraw(declaration);
  }

  const TokenizeOptions& options_;
  const char* const start_;
  const char* const end_;
  const char* at_ = start_;
  std::size_t line_ = 1;
  const char* line_start_ = start_;  ///< Where the line would start if each of its characters were one byte.

  Tokenized found_{std::make_unique<xml::Tree>()};
  xml::Tree& tree_ = *found_.tree;
  Spellings spellings_{tree_};
  std::vector<Open> open_;
  const xml::Element* open_content_ = nullptr;  ///< The outermost.
  std::string comments_;                        ///< Since the last tag.

  // The text since the last tag is `text_` and then `raw_`.
  std::string text_;
  std::string_view raw_;
  bool is_blank_ = true;
  bool is_escaped_ = false;  ///< `raw_` has more than plain ASCII after its first white space.

  // Of the start tag that is being read.
  std::vector<xml::Attribute> attributes_;
  std::vector<Spelling*> attribute_spellings_;
  std::vector<xml::Declaration> declarations_;
};

}  // namespace
}  // namespace daekit::parser

namespace daekit {

Tokenized tokenize(std::string_view text, const TokenizeOptions& options) {
  return parser::Tokenizer(text, options).run();
}

}  // namespace daekit

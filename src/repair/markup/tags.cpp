#include <algorithm>
#include <iterator>
#include <map>

#include "repair/editing.hpp"
#include "repair/markup/start_tag.hpp"
#include "support/text.hpp"
#include "xml/version.hpp"

namespace daekit::repair {
namespace {

std::string_view without_prefix(std::string_view name) { return name.substr(name.find(':') + 1); }

bool starts_like_number(std::string_view name) { return name.find_first_of("0123456789-.") == 0; }

/// Whether `<?xml ... ?>` has a version, and then at most an encoding and a standalone.
bool is_sound_declaration(std::string_view declaration) {
  std::string packed;
  for (const char c : declaration) {
    if (!is_xml_space(c)) packed += c == '\'' ? '"' : c;
  }
  const std::vector<std::string_view> parts = split(packed, '"');
  if (parts.size() < 3 || parts[0] != "<?xmlversion=" || !is_one_of(parts[1], {"1.0", "1.1"})) return false;
  std::size_t at = 2;
  if (at + 2 < parts.size() && parts[at] == "encoding=" && !parts[at + 1].empty()) at += 2;
  if (at + 2 < parts.size() && parts[at] == "standalone=" && is_one_of(parts[at + 1], {"yes", "no"})) at += 2;
  return at + 1 == parts.size() && parts[at] == "?>";
}

/// One pass over a document. Each step returns false if the structure is in doubt.
class TagScanner {
 public:
  TagScanner(std::string_view text, std::string_view root)
      : text_(text), root_(root), patience_(2 * text.size()) {}

  std::optional<TextEdits> scan() {
    if (!prolog() || !start_tag()) return std::nullopt;
    while (!open_.empty()) {
      if (!content()) return std::nullopt;
    }
    if (!epilog()) return std::nullopt;
    return std::move(edits_);
  }

 private:
  struct OpenElement {
    std::string_view name;
    std::size_t outer_prefixes;  ///< The size of `declared_` outside it.
    bool foreign;                ///< Its content is open.
    bool text_only;              ///< COLLADA gives it no child elements.
  };

  [[nodiscard]] bool sees(std::string_view start) const { return text_.substr(at_).starts_with(start); }

  bool skip_past(std::string_view end) {
    const std::size_t found = text_.find(end, at_);
    if (found == std::string_view::npos) return false;
    at_ = found + end.size();
    return true;
  }

  bool prolog() {
    while ((at_ = skip_spaces(text_, at_)) < text_.size()) {
      if (sees("<!--") || sees("<?")) {
        if (!(sees("<?") ? instruction() : comment())) return false;
      } else if (sees("<!DOCTYPE")) {
        if (!doctype()) return false;
      } else if (sees("<")) {
        return without_prefix(name_at(text_, at_ + 1)) == root_;
      } else {
        const std::size_t end = std::min(text_.find('<', at_), text_.size());
        edits_.push_back({at_, end - at_, "", MarkupFault::outside_root});
        at_ = end;
      }
    }
    return false;
  }

  bool doctype() {
    const std::size_t start = at_;
    const std::size_t stop = text_.find_first_of("[>", at_);
    if (stop != std::string_view::npos && text_[stop] == '[' && !skip_past("]")) return false;
    return skip_past(">") && text_.substr(start, at_ - start).find("<!ENTITY") == std::string_view::npos;
  }

  bool epilog() {
    while ((at_ = skip_spaces(text_, at_)) < text_.size()) {
      if ((sees("<!--") && comment()) || (sees("<?") && instruction())) continue;
      // A second document is not junk, and nothing tells which was meant.
      if (text_.find("<" + std::string(root_), at_) != std::string_view::npos) return false;
      edits_.push_back({at_, text_.size() - at_, "", MarkupFault::outside_root});
      break;
    }
    return true;
  }

  bool comment() {
    const std::size_t end = text_.find("-->", at_ + 4);
    if (end == std::string_view::npos) return false;
    MarkupFault fault = MarkupFault::hyphens_in_comment;
    for (std::size_t at = at_ + 4; at < end; ++at) {
      if (text_[at] == '-' && text_[at + 1] == '-') {
        edits_.push_back({at + 1, 0, " ", std::exchange(fault, MarkupFault::none)});
      }
    }
    at_ = end + 3;
    return true;
  }

  bool instruction() {
    const std::size_t start = at_;
    const bool declaration = ascii_lower(name_at(text_, at_ + 2)) == "xml";
    if (!skip_past(declaration ? ">" : "?>")) return false;
    if (declaration && (start != 0 || !is_sound_declaration(text_.substr(0, at_)))) {
      edits_.push_back({start, at_ - start, "", MarkupFault::declaration});
    }
    return true;
  }

  bool content() {
    while (at_ < text_.size() && text_[at_] != '<' && text_[at_] != '&' && text_[at_] != ']') ++at_;
    if (at_ == text_.size()) return false;
    if (text_[at_] != '<') {
      if (sees("]]>")) edits_.push_back({at_, 3, "]]&gt;", MarkupFault::unescaped});
      if (auto edit = sees("&") ? ampersand_edit(text_, at_) : std::nullopt)
        edits_.push_back(std::move(*edit));
      ++at_;
      return true;
    }
    if (sees("<!--")) return comment();
    if (sees("<![CDATA[")) return skip_past("]]>");
    if (sees("</")) return end_tag();
    if (open_.back().text_only) return escape_bracket();
    if (sees("<?")) return instruction();
    return name_at(text_, at_ + 1).empty() ? escape_bracket() : start_tag();
  }

  bool escape_bracket() {
    edits_.push_back({at_++, 1, "&lt;", MarkupFault::unescaped});
    return true;
  }

  bool start_tag() {
    StartTag tag = read_start_tag(text_, at_);
    const bool foreign = !open_.empty() && open_.back().foreign;
    if (!tag.complete) {
      // This stretch will be read again, which must not happen without bound.
      if (!foreign || tag.end - at_ > patience_) return false;
      patience_ -= tag.end - at_;
      return escape_bracket();
    }
    if (open_.empty()) root_name_end_ = at_ + 1 + tag.name.size();
    if (starts_like_number(tag.name)) {
      edits_.push_back({at_ + 1, tag.name.size(), "_" + std::string(tag.name), MarkupFault::element_name});
    }
    const std::size_t outer_prefixes = declared_.size();
    declare_prefixes(tag);
    std::move(tag.edits.begin(), tag.edits.end(), std::back_inserter(edits_));
    at_ = tag.end;

    const std::string_view local = without_prefix(tag.name);
    const bool opens = local == "technique" && std::find(tag.attributes.begin(), tag.attributes.end(),
                                                         "profile") != tag.attributes.end();
    const bool text_only =
        is_one_of(local, {"author", "author_email", "authoring_tool", "comments", "copyright", "source_data",
                          "keywords", "revision", "subject", "title", "code", "Name_array", "IDREF_array"}) ||
        (is_one_of(local, {"init_from", "ref"}) && !text_.substr(skip_spaces(text_, at_)).starts_with('<'));
    open_.push_back(
        {tag.name, outer_prefixes, foreign || opens, text_only && !foreign && root_ == "COLLADA"});
    if (tag.empty) close();
    return true;
  }

  void declare_prefixes(const StartTag& tag) {
    for (const std::string_view name : tag.attributes) {
      if (!name.starts_with("xmlns:")) continue;
      declared_.push_back(without_prefix(name));
      ++in_scope_[declared_.back()];
    }
    require_prefix(tag.name);
    for (const std::string_view name : tag.attributes) require_prefix(name);
  }

  /// Declares the name's prefix on the root, if nothing declares it here.
  void require_prefix(std::string_view name) {
    const std::string_view prefix = name.substr(0, name.find(':'));
    if (prefix.size() == name.size() || is_one_of(prefix, {"", "xml", "xmlns"}) || starts_like_number(prefix))
      return;
    if (in_scope_[prefix] > 0) return;
    ++in_scope_[prefix];
    std::string uri = "urn:undeclared:" + percent_encode(prefix);
    if (prefix == "xsi") uri = xsi_namespace;
    if (prefix == "math" || prefix == "mml") uri = mathml_namespace;
    edits_.push_back(
        {root_name_end_, 0, " xmlns:" + std::string(prefix) + "=\"" + uri + '"', MarkupFault::none});
    edits_.push_back({static_cast<std::size_t>(prefix.data() - text_.data()), prefix.size(),
                      std::string(prefix), MarkupFault::undeclared_prefix});
  }

  bool end_tag() {
    const std::string_view name = name_at(text_, at_ + 2);
    const std::size_t end = skip_spaces(text_, at_ + 2 + name.size());
    const OpenElement& element = open_.back();
    const bool matches = name == element.name || (name.size() == element.name.size() &&
                                                  ascii_lower(name) == ascii_lower(element.name));
    if (!matches || !text_.substr(end).starts_with('>')) {
      return element.text_only && name != open_[open_.size() - 2].name && escape_bracket();
    }
    if (starts_like_number(name)) {
      edits_.push_back({at_ + 2, name.size(), "_" + std::string(element.name), MarkupFault::none});
    } else if (name != element.name) {
      edits_.push_back({at_ + 2, name.size(), std::string(element.name), MarkupFault::end_tag_case});
    }
    at_ = end + 1;
    close();
    return true;
  }

  void close() {
    for (; declared_.size() > open_.back().outer_prefixes; declared_.pop_back())
      --in_scope_[declared_.back()];
    open_.pop_back();
  }

  std::string_view text_;
  std::string_view root_;
  std::size_t at_ = 0;
  std::size_t patience_;  ///< How many more bytes may be read twice.
  std::size_t root_name_end_ = 0;
  std::vector<OpenElement> open_;
  std::vector<std::string_view> declared_;            ///< The prefixes that the open elements declare.
  std::map<std::string_view, std::size_t> in_scope_;  ///< How often each prefix is declared.
  TextEdits edits_;
};

}  // namespace

std::optional<TextEdits> tag_edits(std::string_view text, std::string_view root) {
  return TagScanner(text, root).scan();
}

}  // namespace daekit::repair

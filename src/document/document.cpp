#include <chrono>
#include <cstdlib>
#include <daekit/bindings/collada.hpp>

#include "bindings/members.hpp"
#include "document/document_state.hpp"
#include "document/typed_path.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

xs::date_time reproducible_date() {
  using namespace std::chrono;
  constexpr std::uint64_t end_of_9999 = 253'402'300'799;
  const char* given =
      std::getenv("SOURCE_DATE_EPOCH");  // NOLINT(concurrency-mt-unsafe): daekit never sets it.
  const sys_seconds time{
      seconds(std::min(parse_number<std::uint64_t>(given ? given : "").value_or(0), end_of_9999))};
  const year_month_day date(floor<days>(time));
  const hh_mm_ss<seconds> clock(time - floor<days>(time));
  return {static_cast<int>(date.year()),
          static_cast<unsigned short>(static_cast<unsigned>(date.month())),
          static_cast<unsigned short>(static_cast<unsigned>(date.day())),
          static_cast<unsigned short>(clock.hours().count()),
          static_cast<unsigned short>(clock.minutes().count()),
          static_cast<double>(clock.seconds().count()),
          0,
          0};
}

std::unique_ptr<collada::COLLADA> empty_root() {
  const xs::date_time date = reproducible_date();
  return std::make_unique<collada::COLLADA>(collada::asset_type(date, date), "1.5.0");
}

/// As `xml::locate`, but by the typed tree alone.
Location locate_typed(const xs::type& object, const Document::State& state) {
  const auto& root = object._root() ? static_cast<const xs::type&>(*object._root()) : object;
  const std::optional<std::string> file =
      &root == state.root.get() ? state.origin.name : state.others->name_of(root);
  const std::vector<PathStep> steps = file ? path_to(object) : std::vector<PathStep>();
  const xs::type* element = !steps.empty() ? steps.back().object : file ? &root : state.root.get();
  return {file.value_or(state.origin.name), element->source_position().line,
          element->source_position().column, typed_path(steps)};
}

}  // namespace

Document::Document() : Document(empty_root()) {}

Document::Document(std::unique_ptr<collada::COLLADA> root)
    : state_(std::make_unique<State>(Origin(), ReadOptions())) {
  if (!root) throw std::invalid_argument("daekit::Document needs a root");
  state_->root.reset(root.release());
  state_->editable = true;  // The caller may have kept a pointer.
}

Document::Document(const Document& other) : state_(other.state_->without_root()) {
  state_->root.reset(new collada::COLLADA(other.root()));
}

Document& Document::operator=(const Document& other) { return *this = Document(other); }

Document::Document(std::unique_ptr<State> state) : state_(std::move(state)) {}
Document::Document(Document&&) noexcept = default;
Document& Document::operator=(Document&&) noexcept = default;
Document::~Document() = default;

const collada::COLLADA& Document::root() const { return *state_->root; }

collada::COLLADA& Document::edit() {
  state_->editable = true;
  state_->view.reset();
  return *state_->root;
}

void Document::finish_editing() { state_->editable = false; }

const std::string& Document::source_version() const { return state_->source_version; }

bool Document::holds(const xs::type& object) const { return &object == &root() || object._root() == &root(); }

void Document::visit(const xs::type* within, const std::function<void(const xs::type&)>& take) const {
  for (std::vector<const xs::type*> waiting{within ? within : &root()}; !waiting.empty();) {
    const xs::type& element = *waiting.back();
    waiting.pop_back();
    take(element);
    const std::vector<const xs::type*> children = children_of(element);
    waiting.insert(waiting.end(), children.rbegin(), children.rend());
  }
}

const xs::type* Document::find_id(std::string_view id) const { return element_with_id(root(), id); }

const xs::type* Document::follow_url(const std::string& url, const xs::type& from) const {
  const bool in_other_document = from._root() && from._root() != &root() &&
                                 state_->others->name_of(static_cast<const xs::type&>(*from._root()));
  if (url.starts_with('#') && !in_other_document) return find_id(percent_decode(url.substr(1)));
  const Lookup lookup(*this);
  return lookup.follow<xs::type>(url, from).target;
}

const xs::type* Document::follow_sidref(std::string_view sidref) const {
  return Lookup(*this).find_sidref(sidref, root());
}

Location Document::locate(const xs::type& object) const {
  return state_->editable ? locate_typed(object, *state_) : xml::locate(Lookup(*this).element_of(object));
}

}  // namespace daekit

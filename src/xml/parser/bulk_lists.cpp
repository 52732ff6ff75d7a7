#include "xml/parser/bulk_lists.hpp"

#include "support/memory.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

void allocate(BulkList& list, std::size_t count) {
  if (list.kind == xml::ListKind::floats) list.values = std::vector<double>();
  if (list.kind == xml::ListKind::ints) list.values = std::vector<std::int64_t>();
  if (list.kind == xml::ListKind::uints) list.values = std::vector<std::uint64_t>();
  std::visit([&](auto& values) { resize_large(values, count); }, list.values);
}

bool parse_part(BulkList& list, std::string_view text, std::size_t first, std::size_t count) {
  return std::visit(
      [&](auto& values) { return parse_numbers_into(text, std::span(values).subspan(first, count)); },
      list.values);
}

bool parse_whole(BulkList& list, std::size_t count) {
  allocate(list, count);
  return parse_part(list, list.text, 0, count);
}

/// Removes about `length` bytes from `text`. The cut comes at white space, so that it splits no number.
std::string_view take_piece(std::string_view& text, std::size_t length) {
  length = std::min(length, text.size());
  while (length < text.size() && !is_xml_space(text[length])) ++length;
  const std::string_view piece = text.substr(0, length);
  text.remove_prefix(length);
  return piece;
}

}  // namespace

// A list is cut only if it would keep the other threads waiting, or a stop.
BulkListParser::BulkListParser(std::size_t text_bytes, unsigned threads)
    : longest_whole_(std::clamp(text_bytes / 8 / threads, 4 * task_bytes, 64 * task_bytes)) {}

void BulkListParser::queue(Task task) {
  const std::scoped_lock lock(mutex_);
  tasks_.push_back(std::move(task));
  changed_.notify_one();
}

void BulkListParser::add(BulkList list) {
  BulkList& kept = lists_.emplace_back(std::move(list));
  if (kept.text.size() <= longest_whole_) {
    batch_.whole_lists.push_back(&kept);
    batch_bytes_ += kept.text.size();
    if (batch_bytes_ < task_bytes / 4) return;
    batch_bytes_ = 0;
    return queue(std::exchange(batch_, {}));
  }
  LongList& cut = long_lists_.emplace_back();
  cut.list = &kept;
  kept.parsed = true;
  for (std::string_view rest = kept.text; !rest.empty();)
    cut.pieces.push_back({take_piece(rest, task_bytes)});
  const std::scoped_lock lock(mutex_);
  // The storage comes before all pieces that wait, so that its own seldom wait for it.
  tasks_.push_front({.long_list = &cut});
  for (Piece& piece : cut.pieces) tasks_.push_back({.long_list = &cut, .piece = &piece});
  changed_.notify_all();
}

void BulkListParser::close() {
  const std::scoped_lock lock(mutex_);
  is_closed_ = true;
  changed_.notify_all();
}

void BulkListParser::run(const Task& task) {
  for (BulkList* list : task.whole_lists) {
    // A count that the file gives spares counting, and nearly always is right.
    const bool has_count = list->count && *list->count <= (list->text.size() + 1) / 2;
    list->parsed =
        (has_count && parse_whole(*list, *list->count)) || parse_whole(*list, count_words(list->text));
  }
  if (!task.long_list) return;
  BulkList& list = *task.long_list->list;
  std::call_once(task.long_list->allocated, [&] {
    std::size_t count = 0;
    for (Piece& piece : task.long_list->pieces) {
      piece.first = count;
      piece.count = count_words(piece.text);
      count += piece.count;
    }
    allocate(list, count);
  });
  if (!task.piece || parse_part(list, task.piece->text, task.piece->first, task.piece->count)) return;
  const std::scoped_lock lock(mutex_);
  list.parsed = false;
}

void BulkListParser::work(Until until, const Context& context) {
  for (;;) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return is_closed_ || !tasks_.empty(); });
    if (is_closed_ && (until == Until::closed || (tasks_.empty() && batch_.whole_lists.empty()))) return;
    const Task task = std::exchange(tasks_.empty() ? batch_ : tasks_.front(), {});
    if (!tasks_.empty()) tasks_.pop_front();
    const std::size_t done = is_closed_ ? 2 * taken_ + tasks_.size() : 0;
    const std::size_t total = 2 * (++taken_ + tasks_.size());
    lock.unlock();
    context.reach(Stage::parsing, done, total);  // The lists are the second half of the stage.
    run(task);
  }
}

}  // namespace daekit

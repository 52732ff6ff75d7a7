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

BulkListParser::BulkListParser(std::span<BulkList> lists, unsigned threads) {
  // A list is cut only if it would keep the other threads waiting, or a stop.
  std::size_t bytes = 0;
  for (const BulkList& list : lists) bytes += list.text.size();
  const std::size_t longest_whole = std::clamp(bytes / 4 / threads, 4 * task_bytes, 64 * task_bytes);
  std::vector<Task> batches(1);
  std::size_t batch_bytes = 0;
  for (BulkList& list : lists) {
    if (list.text.size() > longest_whole) {
      LongList& cut = long_lists_.emplace_back();
      cut.list = &list;
      for (std::string_view rest = list.text; !rest.empty();)
        cut.pieces.push_back({take_piece(rest, task_bytes)});
      continue;
    }
    if (batch_bytes >= task_bytes) {
      batches.emplace_back();
      batch_bytes = 0;
    }
    batches.back().short_lists.push_back(&list);
    batch_bytes += list.text.size();
  }
  // In this order a piece seldom waits for its storage.
  for (LongList& cut : long_lists_) tasks_.push_back({.long_list = &cut});
  std::move(batches.begin(), batches.end(), std::back_inserter(tasks_));
  for (LongList& cut : long_lists_) {
    for (Piece& piece : cut.pieces) tasks_.push_back({.long_list = &cut, .piece = &piece});
  }
}

void BulkListParser::run(const Task& task) {
  for (BulkList* list : task.short_lists) {
    // A count that the file gives spares counting, and nearly always is right.
    const std::size_t most = (list->text.size() + 1) / 2;
    const std::optional<std::uint64_t> given = list->count;
    list->parsed = (given && *given <= most && parse_whole(*list, *given)) ||
                   parse_whole(*list, count_words(list->text));
  }
  if (!task.long_list) return;
  std::call_once(task.long_list->allocated, [&] {
    std::size_t count = 0;
    for (Piece& piece : task.long_list->pieces) {
      piece.first = count;
      piece.count = count_words(piece.text);
      count += piece.count;
    }
    allocate(*task.long_list->list, count);
  });
  if (Piece* piece = task.piece)
    piece->parsed = parse_part(*task.long_list->list, piece->text, piece->first, piece->count);
}

void BulkListParser::work(const Context& context) {
  bool finished_last = false;
  for (std::size_t at = started_++; at < tasks_.size(); at = started_++) {
    context.reach(Stage::parsing, tasks_.size() + at, 2 * tasks_.size());
    run(tasks_[at]);
    finished_last = ++finished_ == tasks_.size();
  }
  if (!finished_last) return;
  for (const LongList& cut : long_lists_) cut.list->parsed = std::ranges::all_of(cut.pieces, &Piece::parsed);
}

}  // namespace daekit

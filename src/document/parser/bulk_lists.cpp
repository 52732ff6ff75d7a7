#include "document/parser/bulk_lists.hpp"

#include "support/memory.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

/// The bytes of one task: few enough to stay in the cache between counting and parsing.
constexpr std::size_t task_bytes = std::size_t{256} << 10;

/// A part of one list, cut at a space.
struct Piece {
  BulkList* list;
  std::string_view text;
  std::size_t first = 0;
  std::size_t count = 0;
  Extent extent;
  bool parsed = false;
};

void allocate(BulkList& list, std::size_t count) {
  if (list.kind == xml::ListKind::ints) list.values = std::vector<std::int64_t>();
  if (list.kind == xml::ListKind::uints) list.values = std::vector<std::uint64_t>();
  std::visit([&](auto& values) { resize_large(values, count); }, list.values);
}

void parse_piece(Piece& piece) {
  std::visit(
      [&](auto& values) {
        piece.parsed = parse_numbers_into(piece.text, std::span(values).subspan(piece.first, piece.count));
      },
      piece.list->values);
  // Numbers are ASCII, and most lists are on one line.
  const bool one_line =
      piece.text.find('\n') == std::string_view::npos && piece.text.find('\r') == std::string_view::npos;
  piece.extent = one_line ? Extent{0, piece.text.size()} : measure(piece.text, '<');
}

void parse_whole(BulkList& list) {
  Piece whole{&list, list.text, 0, count_words(list.text)};
  allocate(list, whole.count);
  parse_piece(whole);
  list.parsed = whole.parsed;
  list.extent = whole.extent;
}

/// A cut comes before a run of white space, so that it splits neither a number nor a CR LF.
void cut_into_pieces(BulkList& list, std::vector<Piece>& pieces) {
  for (std::string_view rest = list.text; !rest.empty();) {
    std::size_t length = std::min(task_bytes, rest.size());
    while (length < rest.size() && !(is_xml_space(rest[length]) && !is_xml_space(rest[length - 1]))) ++length;
    pieces.push_back({&list, rest.substr(0, length)});
    rest.remove_prefix(length);
  }
}

void parse_in_pieces(const std::vector<BulkList*>& lists, unsigned threads) {
  std::vector<Piece> pieces;
  std::vector<std::size_t> ends;
  for (BulkList* list : lists) {
    cut_into_pieces(*list, pieces);
    ends.push_back(pieces.size());
  }
  parallel_for(pieces.size(), threads,
               [&](std::size_t at) { pieces[at].count = count_words(pieces[at].text); });
  parallel_for(lists.size(), threads, [&](std::size_t list) {
    std::size_t count = 0;
    for (std::size_t at = list == 0 ? 0 : ends[list - 1]; at < ends[list]; ++at) {
      pieces[at].first = count;
      count += pieces[at].count;
    }
    allocate(*lists[list], count);
    lists[list]->parsed = true;
  });
  parallel_for(pieces.size(), threads, [&](std::size_t at) { parse_piece(pieces[at]); });
  for (const Piece& piece : pieces) {
    piece.list->parsed = piece.list->parsed && piece.parsed;
    piece.list->extent = piece.list->extent + piece.extent;
  }
}

}  // namespace

void parse_bulk_lists(std::span<BulkList> lists, unsigned threads) {
  std::vector<BulkList*> long_lists;
  std::vector<std::vector<BulkList*>> batches;
  std::size_t batch_bytes = task_bytes;
  for (BulkList& list : lists) {
    if (list.text.size() > 4 * task_bytes) {
      long_lists.push_back(&list);
      continue;
    }
    if (batch_bytes >= task_bytes) {
      batches.emplace_back();
      batch_bytes = 0;
    }
    batches.back().push_back(&list);
    batch_bytes += list.text.size();
  }
  parallel_for(batches.size(), threads, [&](std::size_t at) {
    for (BulkList* list : batches[at]) parse_whole(*list);
  });
  parse_in_pieces(long_lists, threads);
}

}  // namespace daekit

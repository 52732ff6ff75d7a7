#include "posing/points.hpp"

#include <fmt/format.h>

#include "diagnostics/codes/formats.hpp"
#include "diagnostics/codes/reading.hpp"
#include "io/encoding.hpp"
#include "io/file_kinds.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

using Cells = std::vector<std::string>;

/// Without quotes, and without the empty cells at the end.
Cells cells_in(std::string_view line, char separator) {
  Cells cells(1);
  bool quoted = false;
  for (const char c : line) {
    if (c == '"') {
      quoted = !quoted;
    } else if (c != separator || quoted) {
      cells.back() += c;
    } else if (separator != ' ' || !cells.back().empty()) {
      cells.emplace_back();
    }
  }
  while (!cells.empty() && trim(cells.back()).empty()) cells.pop_back();
  return cells;
}

/// The first that parts the line into three cells or more.
char separator_of(std::string_view line) {
  for (const char separator : {'\t', ';', ',', ' '}) {
    if (cells_in(line, separator).size() >= 3) return separator;
  }
  return ',';
}

std::optional<double> number_in_cell(std::string cell) {
  constexpr std::string_view minus_sign = "\u2212";
  if (const std::size_t at = cell.find(minus_sign); at != std::string::npos)
    cell.replace(at, minus_sign.size(), "-");
  std::replace(cell.begin(), cell.end(), ',', '.');
  const std::optional<double> number = parse_number<double>(cell);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

/// The places of x, y, z, and perhaps of qw, qx, qy, qz, for names such as `X`, `x (m)` or `/hand.x`. Empty
/// unless the first three are there.
std::vector<std::size_t> named_columns(const Cells& header) {
  std::vector<std::size_t> columns;
  for (const std::string_view wanted : {"x", "y", "z", "qw", "qx", "qy", "qz"}) {
    const auto found = std::find_if(header.begin(), header.end(), [&](const std::string& cell) {
      const std::string_view name = trim(std::string_view(cell).substr(0, cell.find_first_of("([")));
      return ascii_lower(name.substr(name.find_last_of("._ ") + 1)) == wanted;
    });
    if (found == header.end()) break;
    columns.push_back(static_cast<std::size_t>(found - header.begin()));
  }
  columns.resize(columns.size() < 3 ? 0 : columns.size() < 7 ? 3 : 7);
  return columns;
}

/// A spreadsheet's errors, such as `#DIV/0!`, start like a comment, but go on with a capital.
bool is_comment(std::string_view line) {
  return line.starts_with('#') && (line.size() == 1 || line[1] < 'A' || line[1] > 'Z');
}

/// Returns what is wrong with the row, or nothing.
std::string add_point(const Cells& cells, const std::vector<std::size_t>& columns,
                      std::vector<Reach>& points) {
  if (columns.empty() && cells.size() != 3 && cells.size() != 7)
    return fmt::format("the row has {}, and not 3 or 7", counted(cells.size(), "cell"));
  std::vector<double> numbers;
  for (std::size_t k = 0; k < (columns.empty() ? cells.size() : columns.size()); ++k) {
    const std::size_t column = columns.empty() ? k : columns[k];
    if (column >= cells.size() || trim(cells[column]).empty())
      return fmt::format("cell {} is empty", column + 1);
    const std::string& cell = cells[column];
    const std::optional<double> number = number_in_cell(cell);
    if (!number) return fmt::format("cell {} is {}, which is no finite number", column + 1, quote(cell));
    numbers.push_back(*number);
  }
  Reach& point = points.emplace_back(Reach{{}, Eigen::Vector3d(numbers.data())});
  if (numbers.size() == 7) point.orientation.emplace(numbers[3], numbers[4], numbers[5], numbers[6]);
  return point.orientation && !std::isnormal(point.orientation->squaredNorm())
             ? "the quaternion has no direction"
             : "";
}

}  // namespace

std::vector<Reach> parse_points(std::string_view bytes, const std::string& file, std::size_t most,
                                Reporter& reporter) {
  if (const FileKind* kind = kind_of_content(bytes); kind || bytes.starts_with("PK\3\4")) {
    reporter.add(
        codes::invalid_points, Location{file},
        fmt::format("this is {}, not a table of text", kind ? kind->description : "a workbook or an archive"),
        "Save the sheet as CSV.");
    return {};
  }
  const Decoded decoded = decode_text(bytes);
  if (!decoded.fault.empty())
    reporter.add(Severity::warning, codes::wrong_encoding, Location{file}, decoded.fault,
                 "Save the file as UTF-8.");
  std::string_view rest = decoded.text();
  std::vector<Reach> points;
  std::vector<std::size_t> columns;
  char separator = 0;
  std::size_t headings = 0;
  for (std::uint32_t number = 1; !rest.empty(); ++number) {
    const std::string_view line = trim(rest.substr(0, rest.find_first_of("\r\n"))).empty()
                                      ? ""
                                      : rest.substr(0, rest.find_first_of("\r\n"));
    rest.remove_prefix(std::min(rest.find_first_of("\r\n"), rest.size()));
    rest.remove_prefix(rest.starts_with("\r\n") ? 2 : rest.empty() ? 0 : 1);
    if (line.find_first_not_of(",;\" \t") == std::string_view::npos || is_comment(line) ||
        line.starts_with("sep="))
      continue;
    if (points.empty()) separator = separator_of(line);
    const Cells cells = cells_in(line, separator);
    if (points.empty() && columns.empty() && !line.starts_with('#') &&
        std::none_of(cells.begin(), cells.end(), number_in_cell)) {
      columns = named_columns(cells);
      ++headings;
      continue;
    }
    if (columns.empty() && headings > 1) {
      reporter.add(codes::invalid_points, Location{file, number, 1},
                   "several rows come before the numbers, and none names the columns x, y and z");
      return {};
    }
    const std::string problem = points.size() == most ? fmt::format("there are more than {} points", most)
                                                      : add_point(cells, columns, points);
    if (problem.empty()) continue;
    reporter.add(codes::invalid_points, Location{file, number, 1}, problem);
    return {};
  }
  if (points.empty()) reporter.add(codes::invalid_points, Location{file}, "the table has no points");
  return points;
}

}  // namespace daekit

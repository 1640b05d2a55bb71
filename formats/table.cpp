#include "formats/table.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <csv.h>
#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "formats/text_file.h"
#include "formats/value.h"

namespace yonder::formats {
namespace {

constexpr std::string_view separators = ",;\t";
// An apostrophe before any of these tells a spreadsheet that the cell is text.
constexpr std::string_view formula_starts = "=+-@'";

using Row = Grid::Row;

struct Sheet {
  std::vector<Row> rows;  // none is blank
  Row unfinished{.line = 1};
  int line = 1;
  std::size_t cells = 0;
};

void end_cell(void* bytes, std::size_t size, void* context) {
  Sheet& sheet = *static_cast<Sheet*>(context);
  if (++sheet.cells > max_table_cells) return;
  std::string cell = trimmed({static_cast<const char*>(bytes), size});
  if (cell.size() > 1 && cell[0] == '\'' && formula_starts.find(cell[1]) != std::string::npos)
    cell.erase(0, 1);
  sheet.unfinished.cells.push_back(std::move(cell));
}

void end_row(int, void* context) {
  Sheet& sheet = *static_cast<Sheet*>(context);
  if (!std::ranges::all_of(sheet.unfinished.cells, &std::string::empty))
    sheet.rows.push_back(std::move(sheet.unfinished));
  sheet.unfinished = {.line = sheet.line + 1};
}

// No column's name holds a separator, so the first one in the file is the one in use.
char separator_in(std::string_view text) {
  const std::size_t header = std::min(text.find_first_not_of(" \t\n"), text.size());
  const std::string_view line = text.substr(header, text.find('\n', header) - header);
  const std::size_t first = line.find_first_of(separators);
  return first == std::string_view::npos ? ',' : line[first];
}

std::optional<std::vector<Row>> split_rows(std::string_view text, char separator,
                                           const std::string& file, Diagnostics& diagnostics) {
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
  csv_set_delim(&parser, separator);
  csv_set_space_func(&parser, [](unsigned char letter) -> int { return letter == ' '; });
  Sheet sheet;
  bool sound = true;
  // A line at a time, as libcsv does not count them.
  for (; sound && !text.empty(); ++sheet.line) {
    const std::size_t size = std::min(text.find('\n'), text.size() - 1) + 1;
    sound = csv_parse(&parser, text.data(), size, end_cell, end_row, &sheet) == size;
    text.remove_prefix(size);
  }
  sound = sound && csv_fini(&parser, end_cell, end_row, &sheet) == 0;
  csv_free(&parser);

  if (sheet.cells > max_table_cells) {
    diagnostics.error({file}, fmt::format("a table may have {} cells at most", max_table_cells));
  } else if (!sound) {
    diagnostics.error({file, sheet.unfinished.line},
                      "a quote in this row is stray or never closed; put the whole cell in quotes, "
                      "and double those inside it");
  } else {
    return std::move(sheet.rows);
  }
  return std::nullopt;
}

// Turns the header's cells into keys, and says whether rows can be read by it.
bool read_header(Row& header, std::string_view key_column, const Origin& origin,
                 Diagnostics& diagnostics) {
  std::vector<std::string>& keys = header.cells;
  while (keys.back().empty()) keys.pop_back();
  if (keys.size() > max_table_columns) {
    diagnostics.error(origin,
                      fmt::format("a table may have {} columns at most", max_table_columns));
    return false;
  }
  for (std::string& key : keys)
    key = absl::StrReplaceAll(absl::AsciiStrToLower(key), {{" ", "_"}, {"-", "_"}});
  if (std::ranges::find(keys, key_column) == keys.end()) {
    diagnostics.error(origin, fmt::format("the first row must name the columns, '{}' among them, "
                                          "between commas, semicolons or tabs; it begins with {}",
                                          key_column, quote(keys.front())));
    return false;
  }
  const auto twice = std::ranges::find_if(keys, [&](const std::string& key) {
    return !key.empty() && std::ranges::count(keys, key) > 1;
  });
  if (twice != keys.end()) diagnostics.error(origin, "there are two columns " + quote(*twice));
  return twice == keys.end();
}

// Where semicolons separate cells, "1.250" often means 1250.
bool may_hold_thousands(std::string_view cell) {
  const std::size_t point = cell.find('.');
  return point >= 1 && point <= 3 && cell.size() == point + 4 && cell[0] != '0' &&
         parse_number(cell);
}

// Why the row's cells cannot be trusted to mean what the header says, or nothing.
std::string fault_in(const Row& row, const Row& header, char separator) {
  if (row.cells.size() < header.cells.size()) {
    return fmt::format("this row has {} cells, and the header has {}", row.cells.size(),
                       header.cells.size());
  }
  for (std::size_t at = 0; at < row.cells.size(); ++at) {
    const std::string& cell = row.cells[at];
    if (!cell.empty() && (at >= header.cells.size() || header.cells[at].empty())) {
      return fmt::format(
          "{} is in column {}, which has no name; a cell that holds a separator "
          "needs quotes",
          quote(cell), at + 1);
    }
    if (separator == ';' && may_hold_thousands(cell))
      return quote(cell) +
             " may have a decimal point or a thousands mark; drop the mark, or add a 0";
  }
  return {};
}

Node to_cell_node(const std::string& key, const std::string& text, const Origin& origin) {
  Node cell{.shape = Shape::scalar, .origin = origin, .key = key, .text = text};
  if (text.size() > max_text_bytes || text.find_first_of(",;\n") == std::string::npos) return cell;
  for (const auto piece : absl::StrSplit(text, absl::ByAnyChar(",;\n"), absl::SkipWhitespace()))
    cell.children.push_back(to_cell_node(key, trimmed({piece.data(), piece.size()}), origin));
  return cell;
}

Node to_row_node(const Row& row, const Row& header, const Origin& origin) {
  Node mapping{.shape = Shape::mapping, .origin = origin};
  for (std::size_t at = 0; at < header.cells.size(); ++at) {
    const bool is_note = header.cells[at] == "notes" || header.cells[at].starts_with('#');
    if (is_note || row.cells[at].empty()) continue;
    mapping.children.push_back(to_cell_node(header.cells[at], row.cells[at], origin));
    mapping.children.back().header_line = header.line;
  }
  return mapping;
}

std::optional<Table> to_table(std::optional<std::string> text, const std::string& file,
                              std::string_view key_column, Diagnostics& diagnostics) {
  if (!text) return std::nullopt;
  const std::optional<Grid> grid = parse_grid(std::move(*text), file, key_column, diagnostics);
  if (!grid) return std::nullopt;
  Table table{.rows = {.shape = Shape::list, .origin = {file}}};
  for (const Row& row : grid->rows) {
    if (std::string fault = fault_in(row, grid->header, grid->separator); !fault.empty()) {
      diagnostics.error({file, row.line}, std::move(fault));
      table.whole = false;
    } else {
      table.rows.children.push_back(to_row_node(row, grid->header, {file, row.line}));
    }
  }
  return table;
}

}  // namespace

std::optional<Table> load_table(const std::filesystem::path& folder, const std::string& file,
                                std::string_view key_column, Diagnostics& diagnostics) {
  return to_table(read_text_file(folder, file, max_table_bytes, diagnostics), file, key_column,
                  diagnostics);
}

std::optional<Table> parse_table(std::string bytes, const std::string& file,
                                 std::string_view key_column, Diagnostics& diagnostics) {
  return to_table(decode_text(std::move(bytes), file, diagnostics), file, key_column, diagnostics);
}

std::optional<Grid> parse_grid(std::string text, const std::string& file,
                               std::string_view key_column, Diagnostics& diagnostics) {
  const char separator = separator_in(text);
  // Excel's hint, such as "sep=;", gave the separator just as a header would have.
  if (text.starts_with("sep=")) text.erase(0, text.find('\n'));
  std::optional<std::vector<Row>> rows = split_rows(text, separator, file, diagnostics);
  if (!rows) return std::nullopt;

  if (rows->empty()) {
    diagnostics.error({file},
                      "the table is empty; give it a row that names the columns, or delete it");
    return std::nullopt;
  }
  Row header = std::move(rows->front());
  rows->erase(rows->begin());
  if (!read_header(header, key_column, {file, header.line}, diagnostics)) return std::nullopt;
  return Grid{separator, std::move(header), std::move(*rows)};
}

std::string trimmed(std::string_view text) {
  for (;;) {
    const std::size_t before = text.size();
    for (const std::string_view space : {" ", "\t", "\n", "\xC2\xA0"}) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
    if (text.size() == before) return std::string(text);
  }
}

std::string to_cell(std::string_view text) {
  std::string cell(text);
  if (!cell.empty() && formula_starts.find(cell[0]) != std::string::npos) cell.insert(0, "'");
  if (cell.find_first_of(",;\t\n\"") == std::string::npos) return cell;
  return '"' + absl::StrReplaceAll(cell, {{"\"", "\"\""}}) + '"';
}

}  // namespace yonder::formats

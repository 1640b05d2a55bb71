#include "formats/table.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <csv.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "formats/text_file.h"
#include "formats/value.h"

namespace yonder::formats {
namespace {

constexpr std::string_view separators = ",;\t";
constexpr const char* list_separators = ",;\n";
// An apostrophe before any of these tells a spreadsheet that the cell is text.
constexpr std::string_view formula_starts = "=+-@'";
constexpr std::size_t max_title_bytes = 1 << 16;
constexpr std::ptrdiff_t max_title_cells = 2;  // as in "Exported", and a date

using Row = Grid::Row;

struct Sheet {
  std::vector<Row> rows;  // none is blank
  Row unfinished{.line = 1};
  int line = 1;
  std::size_t cells = 0;
};

void end_cell(void* bytes, std::size_t size, void* context) {
  Sheet& sheet = *static_cast<Sheet*>(context);
  const std::string_view text(static_cast<const char*>(bytes), size);
  // Each item of a list takes as much room as a cell.
  sheet.cells += 1 + std::ranges::count_if(text, [](char letter) {
                   return std::string_view(list_separators).find(letter) != std::string_view::npos;
                 });
  if (sheet.cells > max_table_cells) return;
  std::string cell = trimmed(text);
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

// In lower case, with an underscore between each two words.
std::string to_key(std::string_view heading) {
  const std::string spaced =
      absl::StrReplaceAll(absl::AsciiStrToLower(trimmed(heading)), {{"\xC2\xA0", " "}});
  return absl::StrJoin(absl::StrSplit(spaced, absl::ByAnyChar(" -\n"), absl::SkipEmpty()), "_");
}

// The one that ends the key column's name, or else begins it. A title may hold any of them.
char separator_in(std::string_view text, std::string_view key_column) {
  if (text.starts_with("sep=") && text.size() > 4 && separators.find(text[4]) != std::string::npos)
    return text[4];
  char before = ',';
  std::string cell;
  bool quoted = false;
  for (const char letter : text.substr(0, max_title_bytes)) {
    quoted ^= letter == '"';
    if (quoted || (letter != '\n' && separators.find(letter) == std::string::npos)) {
      if (letter != '"') cell += letter;
      continue;
    }
    if (to_key(std::exchange(cell, {})) == key_column) return letter == '\n' ? before : letter;
    before = letter == '\n' ? ',' : letter;
  }
  return before;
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
    diagnostics.error({file}, fmt::format("a table may have {} cells and items of lists at most",
                                          max_table_cells));
  } else if (!sound) {
    diagnostics.error({file, sheet.unfinished.line},
                      "a quote in this row is stray or never closed; put the whole cell in quotes, "
                      "and double those inside it");
  } else {
    return std::move(sheet.rows);
  }
  return std::nullopt;
}

// Sorting a sheet can carry its header down among the rows, which must not pass for a title.
bool check_title(const Row& row, const Row& header, const std::string& file,
                 Diagnostics& diagnostics) {
  const auto filled = [](const Row& it) {
    return std::ssize(it.cells) - std::ranges::count(it.cells, "");
  };
  if (row.cells.front().starts_with('#')) return true;
  if (filled(row) <= max_title_cells && filled(row) < filled(header)) {
    diagnostics.warning({file, row.line},
                        "this row is above the header, so it is taken for a title "
                        "and left out; start it with # to say so");
    return true;
  }
  diagnostics.error({file, row.line},
                    fmt::format("this row is above the header on line {}; move it below, or start "
                                "it with # if it is a title",
                                header.line));
  return false;
}

bool is_note(const std::string& key) {
  return key == "notes" || key.starts_with('#');
}

// Such as #REF! and #NAME?, which spreadsheets translate: #BEZUG!, #ССЫЛКА!.
bool is_failed_formula(std::string_view cell) {
  constexpr std::array<std::string_view, 5> unmarked{"#N/A", "#N/D", "#N/B", "#NV", "#Н/Д"};
  const bool is_marked =
      cell.starts_with('#') && (cell.ends_with('!') || cell.ends_with('?')) &&
      cell.find_first_of(" abcdefghijklmnopqrstuvwxyz") == std::string_view::npos;
  const bool is_libre_offices = cell.size() == 7 && cell.starts_with("Err:5");
  return is_marked || is_libre_offices || std::ranges::count(unmarked, cell) > 0;
}

// Turns the header's cells into keys, and says whether rows can be read by it.
bool read_header(Row& header, const Origin& origin, Diagnostics& diagnostics) {
  std::vector<std::string>& keys = header.cells;
  while (keys.back().empty()) keys.pop_back();
  if (keys.size() > max_table_columns) {
    diagnostics.error(origin,
                      fmt::format("a table may have {} columns at most", max_table_columns));
    return false;
  }
  if (const auto lost = std::ranges::find_if(keys, is_failed_formula); lost != keys.end()) {
    diagnostics.error(
        origin, fmt::format("the name of column {} is a formula that failed, {}; type it again",
                            lost - keys.begin() + 1, quote(*lost)));
    return false;
  }
  for (std::string& key : keys) key = to_key(key);
  const auto overlong = std::ranges::find_if(
      keys, [](const std::string& key) { return key.size() > max_name_bytes && !is_note(key); });
  if (overlong != keys.end()) {
    diagnostics.error(origin, fmt::format("the name of the column {} has over {} bytes",
                                          quote(*overlong), max_name_bytes));
    return false;
  }
  const auto twice = std::ranges::find_if(keys, [&](const std::string& key) {
    return !key.empty() && std::ranges::count(keys, key) > 1;
  });
  if (twice != keys.end()) diagnostics.error(origin, "there are two columns " + quote(*twice));
  return twice == keys.end();
}

// Where semicolons or tabs separate cells, "1.250" often means 1250.
bool may_hold_thousands(std::string_view cell) {
  const std::size_t point = cell.find('.');
  return point != std::string::npos && may_be_thousands_mark(cell, point) &&
         (parse_number(cell) || parse_percentage(cell) || parse_duration(cell));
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
    if (is_failed_formula(cell) && !is_note(header.cells[at]))
      return fmt::format("{} under {} is a formula that failed", quote(cell),
                         quote(header.cells[at]));
    if (separator != ',' && may_hold_thousands(cell))
      return quote(cell) +
             " may have a decimal point or a thousands mark; drop the mark, or add a 0";
  }
  return {};
}

Node to_cell_node(const std::string& key, const std::string& text, const Origin& origin) {
  Node cell{.shape = Shape::scalar, .origin = origin, .key = key, .text = text};
  if (text.size() > max_text_bytes || text.find_first_of(list_separators) == std::string::npos)
    return cell;
  for (const auto piece :
       absl::StrSplit(text, absl::ByAnyChar(list_separators), absl::SkipWhitespace()))
    cell.children.push_back(to_cell_node(key, trimmed({piece.data(), piece.size()}), origin));
  return cell;
}

Node to_row_node(const Row& row, const Row& header, const Origin& origin) {
  Node mapping{.shape = Shape::mapping, .origin = origin};
  for (std::size_t at = 0; at < header.cells.size(); ++at) {
    if (is_note(header.cells[at]) || row.cells[at].empty()) continue;
    mapping.children.push_back(to_cell_node(header.cells[at], row.cells[at], origin));
    mapping.children.back().header_line = header.line;
  }
  return mapping;
}

// Text in a code page is all but never sound as Unicode too, so Unicode is tried first.
std::optional<std::string> decode_table(std::string bytes, const std::string& file,
                                        const std::string& code_page, Diagnostics& diagnostics) {
  if (code_page.empty()) {
    return decode_text(std::move(bytes), file, diagnostics,
                       " (in Excel, \"CSV UTF-8\"), or name its code page in world.yaml, as in "
                       "'code_page: windows-1251'");
  }
  Diagnostics ignored;
  if (std::optional<std::string> text = decode_text(bytes, file, ignored)) return text;
  const bool is_marked = bytes.starts_with("\xEF\xBB\xBF") || bytes.starts_with("\xFF\xFE") ||
                         bytes.starts_with("\xFE\xFF");
  const std::optional<std::string> recoded =
      is_marked ? std::nullopt : recode(bytes, code_page, "UTF-8");
  return decode_text(recoded.value_or(bytes), file, diagnostics,
                     is_marked ? "" : ", or in " + code_page);
}

}  // namespace

bool is_code_page(const std::string& name) {
  // A slash would begin an option, such as that to drop what cannot be read.
  return !name.empty() && name.find('/') == std::string::npos &&
         recode("name,\"1\"\n", name, "UTF-8") == "name,\"1\"\n";
}

std::optional<Table> parse_table(std::string bytes, const std::string& file,
                                 std::string_view key_column, Diagnostics& diagnostics,
                                 const std::string& code_page) {
  std::optional<std::string> text = decode_table(std::move(bytes), file, code_page, diagnostics);
  if (!text) return std::nullopt;
  const std::optional<Grid> grid = parse_grid(std::move(*text), file, key_column, diagnostics);
  if (!grid) return std::nullopt;
  Table table{.rows = {.shape = Shape::list, .origin = {file}}};
  for (const Row& row : grid->rows) {
    if (std::string fault = fault_in(row, grid->header, grid->separator); !fault.empty()) {
      diagnostics.error({file, row.line}, std::move(fault));
      table.whole = false;
    } else {
      if (row.cells.front().starts_with('#') && !is_note(grid->header.cells.front()))
        diagnostics.warning({file, row.line},
                            "this row is read; only above the header does # leave one out");
      table.rows.children.push_back(to_row_node(row, grid->header, {file, row.line}));
    }
  }
  return table;
}

std::optional<Grid> parse_grid(std::string text, const std::string& file,
                               std::string_view key_column, Diagnostics& diagnostics) {
  const char separator = separator_in(text, key_column);
  // Excel's hint, such as "sep=;".
  if (text.starts_with("sep=")) text.erase(0, text.find('\n'));
  std::optional<std::vector<Row>> rows = split_rows(text, separator, file, diagnostics);
  if (!rows) return std::nullopt;

  if (rows->empty()) {
    diagnostics.error({file},
                      "the table is empty; give it a row that names the columns, or delete it");
    return std::nullopt;
  }
  const auto header = std::ranges::find_if(*rows, [&](const Row& row) {
    return std::ranges::any_of(row.cells,
                               [&](const std::string& cell) { return to_key(cell) == key_column; });
  });
  if (header == rows->end()) {
    diagnostics.error({file, rows->front().line},
                      fmt::format("a row must name the columns, '{}' among them, between commas, "
                                  "semicolons or tabs; the first begins with {}",
                                  key_column, quote(rows->front().cells.front())));
    return std::nullopt;
  }
  const auto is_title = [&](const Row& row) {
    return check_title(row, *header, file, diagnostics);
  };
  if (!std::all_of(rows->begin(), header, is_title) ||
      !read_header(*header, {file, header->line}, diagnostics))
    return std::nullopt;
  Row keys = std::move(*header);
  rows->erase(rows->begin(), header + 1);
  return Grid{separator, std::move(keys), std::move(*rows)};
}

std::string trimmed(std::string_view text) {
  for (;;) {
    const std::size_t before = text.size();
    for (const std::string_view space : {" ", "\t", "\n", "\u00A0", "\u3000"}) {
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

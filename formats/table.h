// CSV as spreadsheets save it: with commas, semicolons or tabs, and columns in any order or case.
// The header is the first row that names the key column, and a title may stand above it.
// A column named "notes", or whose name starts with "#", is for people and is left out.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/node.h"

namespace yonder::formats {

constexpr std::size_t max_table_bytes = 16 << 20;
constexpr std::size_t max_table_columns = 256;
constexpr std::size_t max_table_cells = 2'000'000;

struct Table {
  Node rows;          // a list with a mapping for each row, which leaves its empty cells out
  bool whole = true;  // false when a row was reported and dropped
};

// The header must have `key_column`. Gives nothing, having said why, when there are no rows to
// read. `code_page` is the encoding of bytes that are not Unicode; without one they are refused.
std::optional<Table> parse_table(std::string bytes, const std::string& file,
                                 std::string_view key_column, Diagnostics& diagnostics,
                                 const std::string& code_page = {});

// The name of an encoding in which a table can be, such as "windows-1251".
bool is_code_page(const std::string& name);

// A table as it is laid out, with its notes and its faulty rows.
struct Grid {
  struct Row {
    int line = 0;
    std::vector<std::string> cells;
  };
  char separator = ',';
  Row header;             // as keys
  std::vector<Row> rows;  // none is blank
};
// `text` is as decode_text gives it.
std::optional<Grid> parse_grid(std::string text, const std::string& file,
                               std::string_view key_column, Diagnostics& diagnostics);
// Without the spaces that no cell begins or ends with.
std::string trimmed(std::string_view text);

// `text` as one cell that parse_table reads back unchanged, and no spreadsheet takes for a formula.
std::string to_cell(std::string_view text);

}  // namespace yonder::formats

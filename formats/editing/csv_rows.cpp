// Rows of a CSV file: what they say comes from the loader's own parser, and only where each cell
// lies is found here.
#include <absl/strings/str_replace.h>
#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "formats/editing/syntax.h"
#include "formats/scalars.h"
#include "formats/table.h"

namespace yonder::formats {
namespace {

struct Span {
  std::size_t from = 0;
  std::size_t to = 0;
};

Grid grid_of(const EditableTable& table, const RawText& source) {
  Diagnostics diagnostics;
  return or_throw(parse_grid(source.text(), table.file, table.key, diagnostics), diagnostics);
}

class Layout {
 public:
  Layout(const std::string& text, char separator) : text_(text), separator_(separator) {
    for (std::size_t at = 0; at < text.size(); at = line_end(text, at) + 1) lines_.push_back(at);
  }

  // The parser has seen to it that every quote is one of a pair.
  std::vector<Span> cells_of(const Grid::Row& row) const {
    std::size_t at = lines_[row.line - 1];
    std::vector<Span> cells{{at, at}};
    for (bool quoted = false; at < text_.size() && (quoted || text_[at] != '\n'); ++at) {
      quoted ^= text_[at] == '"';
      if (!quoted && text_[at] == separator_) cells.push_back({at + 1, at + 1});
      cells.back().to = at + 1;
    }
    return cells;
  }

  // By column. The row gains as many cells as it needs to have `width`.
  void fill(const Grid::Row& row, const std::map<std::size_t, std::string>& values,
            std::size_t width, std::vector<Splice>& splices) const {
    const std::vector<Span> cells = cells_of(row);
    for (const auto& [column, value] : values)
      if (column < cells.size()) splices.push_back(overwrite(cells[column], value));
    if (cells.size() < width)
      splices.push_back({cells.back().to, cells.back().to, spell(values, cells.size(), width)});
  }

  std::string spell(const std::map<std::size_t, std::string>& values, std::size_t first,
                    std::size_t width) const {
    std::string cells;
    for (std::size_t column = first; column < width; ++column) {
      if (column > 0) cells += separator_;
      if (values.contains(column)) cells += spell(values.at(column), /*quoted=*/false);
    }
    return cells;
  }

 private:
  // Spaces round the cell stay, and so do its quotes unless it is cleared.
  Splice overwrite(Span cell, const std::string& value) const {
    while (cell.from < cell.to && text_[cell.from] == ' ') ++cell.from;
    while (cell.from < cell.to && text_[cell.to - 1] == ' ') --cell.to;
    return {cell.from, cell.to,
            spell(value, !value.empty() && cell.from < cell.to && text_[cell.from] == '"')};
  }

  std::string spell(std::string value, bool quoted) const {
    // So that no spreadsheet takes it for a formula.
    if (!value.empty() && to_cell(value.substr(0, 1)).starts_with('\'') && !parse_number(value))
      value.insert(0, "'");
    if (!quoted && value.find_first_of({separator_, '"'}) == std::string::npos) return value;
    return '"' + absl::StrReplaceAll(value, {{"\"", "\"\""}}) + '"';
  }

  const std::string& text_;
  char separator_;
  std::vector<std::size_t> lines_;
};

// Every row gets a cell for each, since the loader refuses a row that is shorter than the header.
void add_missing_columns(const EditableTable& table, const Cells& cells, RawText& source) {
  const bool is_new = source.text().empty();
  if (is_new) source.apply({{0, 0, table.key + "\n"}});
  const Grid grid = grid_of(table, source);
  std::size_t width = grid.header.cells.size();
  std::map<std::size_t, std::string> names;
  for (const Column& column : table.columns) {
    if ((is_new || cells.contains(column.name)) &&
        std::ranges::count(grid.header.cells, column.name) == 0)
      names[width++] = column.name;
  }
  if (names.empty()) return;
  for (const auto& [line, written] : grid.rows) {
    const auto unnamed = written | std::views::drop(grid.header.cells.size());
    if (!std::ranges::all_of(unnamed, &std::string::empty))
      throw BadEdit(
          fmt::format("line {} has a cell under no name, which a new column would take", line));
  }
  const Layout layout(source.text(), grid.separator);
  std::vector<Splice> splices;
  layout.fill(grid.header, names, width, splices);
  for (const Grid::Row& row : grid.rows) layout.fill(row, {}, width, splices);
  source.apply(splices);
}

}  // namespace

std::vector<TextRow> read_csv_rows(const EditableTable& table, const RawText& source) {
  if (source.text().empty()) return {};
  const Grid grid = grid_of(table, source);
  const std::vector<std::string>& keys = grid.header.cells;
  std::vector<TextRow> rows;
  rows.reserve(grid.rows.size());
  for (const auto& [line, cells] : grid.rows) {
    TextRow& row = rows.emplace_back(TextRow{line});
    for (std::size_t at = 0; at < std::min(keys.size(), cells.size()); ++at)
      if (!keys[at].empty() && !cells[at].empty()) row.cells[keys[at]] = cells[at];
  }
  return rows;
}

void edit_csv(const EditableTable& table, const RowEdit& edit, RawText& source) {
  if (edit.action != RowEdit::Action::remove) add_missing_columns(table, edit.cells, source);
  const Grid grid = grid_of(table, source);
  const std::vector<std::string>& keys = grid.header.cells;
  const Grid::Row& row = edit.row == 0 ? grid.header : grid.rows[edit.row - 1];
  const Layout layout(source.text(), grid.separator);
  const std::vector<Span> cells = layout.cells_of(row);
  std::map<std::size_t, std::string> values;
  for (const auto& [name, value] : edit.cells)
    values[std::ranges::find(keys, name) - keys.begin()] = value;

  std::vector<Splice> splices;
  if (edit.action == RowEdit::Action::remove)
    splices = {without_lines(source.text(), cells.front().from, cells.back().to)};
  else if (edit.action == RowEdit::Action::add)
    splices = {{cells.back().to, cells.back().to, "\n" + layout.spell(values, 0, keys.size())}};
  else
    layout.fill(row, values, keys.size(), splices);
  source.apply(splices);
}

}  // namespace yonder::formats

#include "formats/editing/tables.h"

#include <fmt/core.h>

#include <algorithm>

#include "formats/editing/syntax.h"
#include "formats/table.h"
#include "formats/yaml.h"
#include "sim/core/text.h"

namespace yonder::formats {
namespace {

using Action = RowEdit::Action;

bool is_csv(const EditableTable& table) {
  return table.syntax == EditableTable::Syntax::csv;
}

std::vector<TextRow> rows_in(const EditableTable& table, const RawText& source) {
  return (is_csv(table) ? read_csv_rows : read_yaml_rows)(table, source);
}

const Column& column_for(const EditableTable& table, const std::string& name) {
  if (const Column* column = table.find(name)) return *column;
  std::vector<std::string> known;
  known.reserve(table.columns.size());
  for (const Column& column : table.columns) known.push_back(column.name);
  throw BadEdit(fmt::format("{} has no column {} that can be edited{}", table.file, quote(name),
                            suggestion(name, known)));
}

// Leaves in `edit` only the cells that change, and returns the row as it should read afterwards.
Cells settle_cells(const EditableTable& table, Cells row, RowEdit& edit) {
  Cells changed;
  for (const auto& [name, typed] : edit.cells) {
    const std::string present = row.contains(name) ? row[name] : "";
    // A client may send a whole row back, with what cannot be edited.
    if (typed == present && !typed.empty()) continue;
    const Column& column = column_for(table, name);
    if (typed.size() > max_text_bytes || !is_plain_text(typed)) {
      throw BadEdit(fmt::format("the cell {} must be plain text on one line, of {} bytes at most",
                                quote(name), max_text_bytes));
    }
    const std::string cell = is_csv(table) ? trimmed(typed) : as_read_from_yaml(column, typed);
    if (cell != present) row[name] = changed[name] = cell;
  }
  edit.cells = std::move(changed);
  std::erase_if(row, [](const auto& it) { return it.second.empty(); });
  if (!row.contains(table.key)) throw BadEdit("every row needs a " + quote(table.key));
  return row;
}

// `rows` become those that the edit should leave, and its own row's index is returned.
std::size_t foresee(const EditableTable& table, RowEdit& edit, std::vector<TextRow>& rows) {
  if (edit.action == Action::add && edit.row == 0) edit.row = rows.size();
  if (edit.row > rows.size() || (edit.row == 0 && edit.action != Action::add)) {
    throw BadEdit(fmt::format("there is no row {}: {} has {}, numbered from 1", edit.row,
                              table.file, rows.size()));
  }
  const auto after = rows.begin() + static_cast<std::ptrdiff_t>(edit.row);
  if (edit.action == Action::remove) {
    edit.cells.clear();
    rows.erase(after - 1);
    return rows.size();
  }
  const auto own = edit.action == Action::add ? rows.emplace(after) : after - 1;
  own->cells = settle_cells(table, own->cells, edit);
  return own - rows.begin();
}

}  // namespace

const Column* EditableTable::find(std::string_view column) const {
  const auto found = std::ranges::find(columns, column, &Column::name);
  return found == columns.end() ? nullptr : &*found;
}

std::size_t EditableTable::max_bytes() const {
  return is_csv(*this) ? max_table_bytes : max_yaml_bytes;
}

std::vector<TextRow> read_rows(const EditableTable& table, const std::string& bytes) {
  return rows_in(table, RawText(bytes, table.file));
}

EditedTable edit_table(const EditableTable& table, const std::string& bytes, RowEdit edit) {
  RawText source(bytes, table.file);
  std::vector<TextRow> wanted = rows_in(table, source);
  const std::size_t own = foresee(table, edit, wanted);
  std::vector<TextRow> rows;
  try {
    (is_csv(table) ? edit_csv : edit_yaml)(table, edit, source);
    rows = rows_in(table, source);
  } catch (const BadTable& fault) {
    throw BadEdit(std::string("the file could not be read after this edit: ") + fault.what());
  }
  EditedTable edited{source.bytes()};
  if (edited.bytes.size() > table.max_bytes())
    throw BadEdit(fmt::format("{} would pass {} bytes", table.file, table.max_bytes()));
  if (rows.size() != wanted.size() || (own < rows.size() && rows[own].cells != wanted[own].cells))
    throw BadEdit("this edit would not read back as it was given; make it in a text editor");
  for (std::size_t at = 0; at < rows.size(); ++at)
    if (rows[at].cells != wanted[at].cells) edited.also_changed.push_back(std::move(rows[at]));
  return edited;
}

}  // namespace yonder::formats

// Rows of a YAML file: what they say comes from the loader's own parser, with aliases and merges
// resolved, and an edit goes to what the row itself has written.
#include <absl/strings/str_join.h>

#include <algorithm>

#include "formats/editing/syntax.h"
#include "formats/editing/yaml_layout.h"
#include "formats/editing/yaml_values.h"
#include "formats/yaml.h"

namespace yonder::formats {
namespace {

using Style = YamlRow::Style;

bool is_keyed(const EditableTable& table) {
  return table.syntax == EditableTable::Syntax::yaml_mapping;
}

std::string indent_of(const std::string& text, std::size_t at) {
  // Braces would make a string of two characters.
  std::string indent(at - line_start(text, at), ' ');
  return indent;
}

const YamlEntry* entry_for(const YamlRow& row, const std::string& key) {
  const auto found = std::ranges::find(row.entries, key, &YamlEntry::key);
  return found == row.entries.end() ? nullptr : &*found;
}

std::vector<Splice> overwrite(const std::string& text, const YamlEntry& entry,
                              const std::string& value) {
  const std::size_t lead_line_end = line_end(text, entry.lead_to);
  if (entry.value_from == entry.value_to) return {{entry.lead_to, entry.lead_to, " " + value}};
  if (entry.value_from < lead_line_end)
    return {
        {entry.value_from, entry.value_to, (entry.value_from == entry.lead_to ? " " : "") + value}};
  // It began on a later line, and a comment may stand before that.
  return {{entry.lead_to, entry.lead_to, " " + value}, {lead_line_end, entry.value_to}};
}

std::vector<Splice> append(const std::string& text, const YamlRow& row, const std::string& pair) {
  if (row.style == Style::other) {
    const std::string alias = text.substr(row.value_from, row.value_to - row.value_from);
    return overwrite(text, row,
                     "{" + (alias.starts_with('*') ? "<<: " + alias + ", " : "") + pair + "}");
  }
  if (row.entries.empty()) return {{row.value_from + 1, row.value_from + 1, pair}};
  const YamlEntry& last = row.entries.back();
  if (row.style == Style::flow) return {{last.value_to, last.value_to, ", " + pair}};
  const std::size_t end = line_end(text, last.value_to);
  return {{end, end, "\n" + indent_of(text, last.key_from) + pair}};
}

Splice erase(const std::string& text, const YamlRow& row, const YamlEntry& entry) {
  const bool is_first = &entry == &row.entries.front();
  const bool is_last = &entry == &row.entries.back();
  const auto is_bare = [&](std::size_t from, std::size_t to) {
    return text.find_first_not_of(" \t\n,", from) >= to;
  };
  if (row.style == Style::block && is_bare(line_start(text, entry.key_from), entry.key_from))
    return without_lines(text, entry.key_from, entry.value_to);
  if (!is_last && is_bare(entry.value_to, (&entry + 1)->key_from))
    return {entry.key_from, (&entry + 1)->key_from};
  if (!is_first && is_last && is_bare((&entry - 1)->value_to, entry.key_from))
    return {(&entry - 1)->value_to, entry.value_to};
  // A comment is in the way, and stays.
  const std::size_t next = text.find_first_not_of(' ', entry.value_to);
  const bool has_comma = row.style == Style::flow && text[next] == ',';
  return {entry.key_from, has_comma ? next + 1 : entry.value_to};
}

void set_cell(const EditableTable& table, std::size_t index, const Column& column,
              const std::string& cell, RawText& source) {
  const std::string& text = source.text();
  const YamlRow row = lay_out_yaml(text).at(index);
  if (is_keyed(table) && column.name == table.key) {
    source.apply({{row.key_from, row.key_to, yaml_scalar_for(cell, text[row.key_from])}});
  } else if (const YamlEntry* entry = entry_for(row, column.name)) {
    source.apply(overwrite(text, *entry, yaml_value_for(column, cell, text[entry->value_from])));
  } else {
    source.apply(append(text, row, column.name + ": " + yaml_value_for(column, cell)));
  }
}

void clear_cell(const EditableTable& table, std::size_t index, const Column& column,
                RawText& source) {
  const YamlRow row = lay_out_yaml(source.text()).at(index);
  if (const YamlEntry* entry = entry_for(row, column.name))
    source.apply({erase(source.text(), row, *entry)});
  if (!read_yaml_rows(table, source).at(index).cells.contains(column.name)) return;
  if (column.holds == Column::Holds::one) {
    throw BadEdit(quote(column.name) +
                  " comes from a YAML anchor, so it can be given another value but not cleared");
  }
  set_cell(table, index, column, "", source);
}

std::string new_row(const EditableTable& table, const Cells& cells) {
  std::vector<std::string> pairs;
  for (const Column& column : table.columns) {
    if (cells.contains(column.name) && !(is_keyed(table) && column.name == table.key))
      pairs.push_back(column.name + ": " + yaml_value_for(column, cells.at(column.name)));
  }
  return (is_keyed(table) ? yaml_scalar_for(cells.at(table.key)) + ":" : "-") + " {" +
         absl::StrJoin(pairs, ", ") + "}";
}

Splice add_row(const EditableTable& table, const RowEdit& edit, const std::string& text) {
  const std::vector<YamlRow> rows = lay_out_yaml(text);
  const std::string added = new_row(table, edit.cells);
  if (rows.empty()) {
    const bool is_mid_line = !text.empty() && !text.ends_with('\n');
    return {text.size(), text.size(), is_mid_line ? "\n" + added : added + "\n"};
  }
  const YamlRow& before = rows.at(edit.row - 1);
  const std::size_t end = line_end(text, before.value_to);
  return {end, end, "\n" + indent_of(text, before.key_from) + added};
}

void change_row(const EditableTable& table, const RowEdit& edit, RawText& source) {
  // Clearing comes last, so that the row is never left empty on the way.
  for (const auto& [name, cell] : edit.cells)
    if (!cell.empty()) set_cell(table, edit.row - 1, *table.find(name), cell, source);
  for (const auto& [name, cell] : edit.cells)
    if (cell.empty()) clear_cell(table, edit.row - 1, *table.find(name), source);
}

}  // namespace

std::vector<TextRow> read_yaml_rows(const EditableTable& table, const RawText& source) {
  Diagnostics diagnostics;
  std::optional<Node> parsed = parse_yaml(source.text(), table.file, diagnostics);
  // Such as a duplicate key, which it drops, so that rows would no longer match the text.
  if (diagnostics.error_count() > 0) parsed.reset();
  const Node root = or_throw(std::move(parsed), diagnostics);
  if (root.shape != Shape::nothing &&
      root.shape != (is_keyed(table) ? Shape::mapping : Shape::list))
    throw BadTable(table.file + (is_keyed(table) ? " must be a mapping" : " must be a list"));
  std::vector<TextRow> rows;
  rows.reserve(root.children.size());
  for (const Node& written : root.children) {
    if (written.shape != Shape::mapping && (!is_keyed(table) || written.shape != Shape::nothing))
      throw BadTable(
          to_string({table.file, written.origin.line, "this row must be a mapping"}, "error"));
    TextRow& row = rows.emplace_back(TextRow{written.origin.line});
    for (const Node& value : written.children)
      if (std::string cell = cell_of(value); !cell.empty()) row.cells[value.key] = std::move(cell);
    if (is_keyed(table)) row.cells[table.key] = written.key;
  }
  return rows;
}

void edit_yaml(const EditableTable& table, const RowEdit& edit, RawText& source) {
  if (lay_out_yaml(source.text()).size() != read_yaml_rows(table, source).size())
    throw BadEdit(table.file + " has rows that are not written out in it; edit it as text");
  if (edit.action == RowEdit::Action::add) {
    source.apply({add_row(table, edit, source.text())});
  } else if (edit.action == RowEdit::Action::change) {
    change_row(table, edit, source);
  } else {
    const YamlRow row = lay_out_yaml(source.text())[edit.row - 1];
    source.apply({without_lines(source.text(), row.key_from, row.value_to)});
  }
}

}  // namespace yonder::formats

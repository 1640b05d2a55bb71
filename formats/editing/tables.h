// Schedules, people and roles as rows of text, whether they are written as CSV or as YAML. An edit
// changes the bytes of the cells that it names, and no others.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/diagnostics.h"

namespace yonder {
struct World;
}

namespace yonder::formats {

// The file cannot be read as rows.
struct BadTable : std::runtime_error {
  using std::runtime_error::runtime_error;
};
// The edit cannot be written into it. Whether the content is then sound is another matter.
struct BadEdit : std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <class T>
T or_throw(std::optional<T> read, const Diagnostics& diagnostics) {
  if (!read) throw BadTable(to_string(diagnostics.errors().front(), "error"));
  return std::move(*read);
}

struct Column {
  enum class Holds : std::uint8_t { one, list, weighted_list };

  std::string name;
  std::string sort;  // such as "place" or "number"
  std::string help;
  Holds holds = Holds::one;
  bool required = false;
  std::vector<std::string> words;  // that it takes besides the world's names of that sort
};

struct EditableTable {
  enum class Syntax : std::uint8_t { csv, yaml_list, yaml_mapping };

  std::string name;
  std::string file;
  Syntax syntax = Syntax::csv;
  std::string key;  // a column that every row has; in a mapping, its keys
  std::vector<Column> columns;

  const Column* find(std::string_view column) const;
  std::size_t max_bytes() const;
};

const std::vector<EditableTable>& editable_tables();
std::vector<std::string> choices_for(const World& world, const Column& column);

// By column. A list has "; " between its items.
using Cells = std::map<std::string, std::string>;

struct TextRow {
  int line = 0;
  Cells cells;  // none is empty
};

struct RowEdit {
  enum class Action : std::uint8_t { change, add, remove };

  Action action = Action::change;
  std::size_t row = 0;  // from 1. A new one goes after it, or with zero at the end.
  Cells cells;          // an empty one is cleared
};

struct EditedTable {
  std::string bytes;
  std::vector<TextRow> also_changed;  // through YAML's anchors
};

// A file that does not exist has no bytes.
std::vector<TextRow> read_rows(const EditableTable& table, const std::string& bytes);
// It reads the outcome back, and refuses one that is not what was asked for.
EditedTable edit_table(const EditableTable& table, const std::string& bytes, RowEdit edit);

}  // namespace yonder::formats

// A table is read as each sort of value, and then edited.
#include "formats/editing/tables.h"

#include <algorithm>

#include "formats/table.h"
#include "formats/value.h"
#include "sim/core/require.h"
#include "tests/fuzz/targets/targets.h"

namespace yonder::test {
namespace {

std::vector<std::string> table_seeds() {
  using namespace std::string_literals;
  return {"name,kind,roles,notes\nann,villager,\"cook, idler\",\"a \"\"b\"\"\"\n",
          "\xEF\xBB\xBFsep=;\r\n# People\r\nSpeed;Name;At;For\r\n1,5;'=x;8 PM;2 game days\r\n",
          "Title\nname\tchance\tlive\n\xE8\xEC\xFF\t30%\tyes\n",
          "\xFF\xFEn\0a\0m\0e\0\r\0\n\0\x3F\x04"s};
}

void read_as_anything(formats::Value cell) {
  cell.text();
  cell.boolean();
  cell.integer(-1000, 1000);
  cell.number(-1000, 1000);
  cell.fraction();
  cell.time_of_day();
  if (const auto duration = cell.duration()) duration->span(Calendar{});
  for (const formats::Value item : cell.items()) item.name();
}

void add_a_row(const std::string& bytes) {
  const formats::EditableTable& people =
      *std::ranges::find(formats::editable_tables(), "people", &formats::EditableTable::name);
  try {
    const formats::EditedTable edited =
        formats::edit_table(people, bytes,
                            {.action = formats::RowEdit::Action::add,
                             .cells = {{"name", "=a, \"b\""}, {"home", "inn"}}});
    require(edited.also_changed.empty(), "adding a row changes no other");
  } catch (const formats::BadTable&) {
    return;
  } catch (const formats::BadEdit&) {
    return;
  }
}

bool take_table(const std::string& bytes) {
  formats::Diagnostics diagnostics;
  const auto table = formats::parse_table(bytes, "people.csv", "name", diagnostics, "windows-1251");
  const bool is_whole = table && table->whole;
  require(is_whole == (diagnostics.error_count() == 0), "rows are lost only with an error");
  add_a_row(bytes);
  if (!table) return false;
  for (const formats::Node& row : table->rows.children)
    for (const formats::Node& cell : row.children) read_as_anything({cell, diagnostics});
  return is_whole;
}

}  // namespace

FuzzTarget table_target() {
  return {"table", table_seeds, take_table};
}

}  // namespace yonder::test

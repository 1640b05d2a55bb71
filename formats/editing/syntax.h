// What each syntax does for tables.h. An edit that comes here names a row and columns that exist,
// and has only cells that differ from the row's.
#pragma once

#include <vector>

#include "formats/editing/raw_text.h"
#include "formats/editing/tables.h"

namespace yonder::formats {

std::vector<TextRow> read_csv_rows(const EditableTable& table, const RawText& source);
void edit_csv(const EditableTable& table, const RowEdit& edit, RawText& source);

std::vector<TextRow> read_yaml_rows(const EditableTable& table, const RawText& source);
void edit_yaml(const EditableTable& table, const RowEdit& edit, RawText& source);
// How the cell reads once it is written as YAML, which keeps a list's items and not its commas.
std::string as_read_from_yaml(const Column& column, const std::string& cell);

}  // namespace yonder::formats

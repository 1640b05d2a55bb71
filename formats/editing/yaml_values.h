// Between a cell's text and a YAML value. Whatever was typed is written so that it stays text.
#pragma once

#include <string>

#include "formats/editing/tables.h"
#include "formats/node.h"

namespace yonder::formats {

std::string cell_of(const Node& value);

// `old_start` is the first character of what it replaces, whose quotes or brackets it keeps.
std::string yaml_scalar_for(const std::string& text, char old_start = ' ');
std::string yaml_value_for(const Column& column, const std::string& cell, char old_start = ' ');

}  // namespace yonder::formats

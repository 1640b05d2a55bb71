// An editable table's file, in a world's folder.
#pragma once

#include <filesystem>
#include <string>

#include "formats/editing/tables.h"

namespace yonder::formats {

// Empty when there is no file. Throws a BadTable when it cannot be read, or is too large.
std::string read_table_file(const std::filesystem::path& folder, const EditableTable& table);

// Readers find the old bytes or the new, and never a mixture. It writes nothing, and returns false,
// unless the file still has the bytes `before`. A link stays a link, and the file keeps its
// permissions. Throws a BadTable when it cannot be written.
bool replace_table_file(const std::filesystem::path& folder, const EditableTable& table,
                        const std::string& before, const std::string& after);

}  // namespace yonder::formats

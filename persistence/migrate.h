// The schema's history. Each file in migrations/ is built into the program, and runs once.
#pragma once

#include <span>
#include <string_view>

#include "persistence/connection.h"

namespace yonder {

struct Migration {
  std::string_view name;  // begins with its number, counted from 0001
  std::string_view script;
};

std::span<const Migration> built_in_migrations();

// Applies those that the database lacks, all or none. Processes that call it at once take turns.
// Refuses a database that has migrations beyond these.
void migrate(sql::Connection& connection, std::span<const Migration> migrations);

}  // namespace yonder

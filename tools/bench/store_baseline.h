// Bare upserts: one prepared statement that takes an array for each column, and writes to copies of
// the tables that have a primary key and no other index or foreign key.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "persistence/connection.h"
#include "persistence/store.h"

namespace yonder::bench {

class BareUpserts {
 public:
  explicit BareUpserts(const std::string& database_url);

  sql::Values parameters_for(const Commit& commit);
  void write(const sql::Values& parameters) { connection_.run(statement_, parameters); }

  // Of each copy that does not hold what the real table does. Real mail is consumed, so that copy
  // is only counted.
  std::vector<std::string> differences(std::int64_t mail_sent);

 private:
  struct Column {
    std::string name;
    std::string type;
  };
  struct Copy {
    std::string table;
    std::vector<Column> columns;  // the key is first
  };

  static std::string upsert(const Copy& copy, int& parameter);

  sql::Connection connection_;
  std::vector<Copy> copies_;
  std::string statement_;
  std::int64_t transfers_ = 0;
  std::int64_t mail_ = 0;
};

}  // namespace yonder::bench

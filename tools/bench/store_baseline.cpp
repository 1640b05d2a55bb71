#include "tools/bench/store_baseline.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <map>

namespace yonder::bench {
namespace {

using Json = nlohmann::json;

// As an element of one of PostgreSQL's array literals. The workload's text is plain enough for
// JSON's quoting to do.
std::string element(const Json& value, const std::string& type) {
  if (value.is_null()) return "NULL";
  if (!value.is_structured()) return value.dump();
  std::string text = value.dump();
  if (type.ends_with("[]")) text = "{" + text.substr(1, text.size() - 2) + "}";
  return Json(text).dump();
}

}  // namespace

BareUpserts::BareUpserts(const std::string& database_url)
    : connection_(sql::connection_settings(database_url, "yonder bench")) {
  int parameter = 0;
  for (const std::string table : {"players", "people", "monsters", "deaths", "transfers", "mail"}) {
    Copy& copy = copies_.emplace_back(Copy{table});
    for (const sql::Values& row : connection_.run(R"(
           SELECT attname, format_type(atttypid, atttypmod) FROM pg_attribute
           WHERE attrelid = $1::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum)",
                                                  {table}))
      copy.columns.push_back({row[0].text(), row[1].text()});
    connection_.run_script(
        fmt::format("CREATE TABLE bare_{0} (LIKE {0}, PRIMARY KEY ({1})) WITH (fillfactor = 70)",
                    table, copy.columns[0].name));
    statement_ += fmt::format("{} {}_written AS ({})", statement_.empty() ? "WITH" : ",", table,
                              upsert(copy, parameter));
  }
  statement_ += " SELECT";
}

std::string BareUpserts::upsert(const Copy& copy, int& parameter) {
  std::vector<std::string> names;
  std::vector<std::string> arrays;
  std::vector<std::string> values;
  std::vector<std::string> changes;
  for (const auto& [name, type] : copy.columns) {
    names.push_back(name);
    // An array of arrays has to travel as text.
    arrays.push_back(fmt::format("${}::{}[]", ++parameter, type.ends_with("[]") ? "text" : type));
    values.push_back(fmt::format("{}::{}", name, type));
    if (names.size() > 1) changes.push_back(fmt::format("{0} = excluded.{0}", name));
  }
  std::string insert =
      fmt::format("INSERT INTO bare_{} SELECT {} FROM unnest({}) AS given ({})", copy.table,
                  fmt::join(values, ", "), fmt::join(arrays, ", "), fmt::join(names, ", "));
  // Rows that are always new go in quicker without the clause.
  if (copy.table == "deaths" || copy.table == "transfers" || copy.table == "mail") return insert;
  return fmt::format("{} ON CONFLICT (id) DO UPDATE SET {}", insert, fmt::join(changes, ", "));
}

sql::Values BareUpserts::parameters_for(const Commit& commit) {
  std::map<std::string, std::vector<Json>> rows;
  const auto add = [&](std::string_view table, Json row) -> Json& {
    row.update({{"sector", commit.lease.sector}, {"arriving", false}});
    return rows[std::string(table)].emplace_back(std::move(row));
  };
  for (const Row& row : commit.rows) add(table_of(row.id.type()), Json::parse(row.json));
  for (const std::string& json : commit.transfers)
    add("transfers", Json::parse(json))["number"] = ++transfers_;
  for (const MailRow& mail : commit.sent)
    add("mail", {{"id", ++mail_},
                 {"to_record", mail.to_record.value},
                 {"at", mail.at.ms},
                 {"sent_at", "now"},
                 {"kind", mail.kind},
                 {"body", Json::parse(mail.json)}});

  sql::Values parameters;
  for (const Copy& copy : copies_)
    for (const Column& column : copy.columns) {
      std::vector<std::string> elements;
      for (Json& row : rows[copy.table]) elements.push_back(element(row[column.name], column.type));
      parameters.emplace_back(fmt::format("{{{}}}", fmt::join(elements, ",")));
    }
  return parameters;
}

std::vector<std::string> BareUpserts::differences(std::int64_t mail_sent) {
  std::vector<std::string> found;
  for (const Copy& copy : copies_) {
    const std::string count =
        copy.table == "mail"
            ? fmt::format("SELECT abs(count(*) - {}) FROM bare_mail", mail_sent)
            : fmt::format(
                  "SELECT count(*) FROM ((TABLE {0} EXCEPT TABLE bare_{0}) UNION ALL "
                  "(TABLE bare_{0} EXCEPT TABLE {0})) AS differing",
                  copy.table);
    sql::Transaction slow(connection_);
    slow.allow(sql::endless_patience);
    if (const std::int64_t rows = connection_.run_script(count)[0][0].number(); rows != 0)
      found.push_back(fmt::format("{} rows of {} differ from the baseline's", rows, copy.table));
  }
  return found;
}

}  // namespace yonder::bench

#include "persistence/binding.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace yonder {
namespace {

using Json = nlohmann::json;

std::string to_text(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void append_item(std::string& list, std::string_view item) {
  if (list.size() > 1) list += ',';
  list += item;
}

}  // namespace

std::string column_list(RecordType type, std::string_view prefix) {
  std::vector<std::string> columns = columns_of(type);
  for (std::string& column : columns) column = fmt::format(R"({}"{}")", prefix, column);
  return fmt::to_string(fmt::join(columns, ", "));
}

std::string insert_rows(RecordType type, std::string_view rows, std::string_view sector,
                        std::string_view arriving) {
  return fmt::format(
      "INSERT INTO {table} ({columns}, sector{flag}) SELECT {columns}, {sector}{comma}{arriving} "
      "FROM json_populate_recordset(NULL::{table}, {rows})",
      fmt::arg("table", table_of(type)), fmt::arg("columns", column_list(type)),
      fmt::arg("flag", arriving.empty() ? "" : ", arriving"), fmt::arg("sector", sector),
      fmt::arg("comma", arriving.empty() ? "" : ", "), fmt::arg("arriving", arriving),
      fmt::arg("rows", rows));
}

std::string insert_mail(std::string_view mail, std::string_view condition) {
  return fmt::format(R"(
    INSERT INTO mail (to_sector, to_record, at, kind, body)
    SELECT nullif(to_sector, ''), nullif(to_record, 0), at, kind, body
    FROM json_populate_recordset(NULL::mail, {}) WITH ORDINALITY AS outgoing
    WHERE {} ORDER BY ordinality)",
                     mail, condition);
}

std::string json_list(std::span<const std::string> texts) {
  return to_text(std::vector(texts.begin(), texts.end()));
}

std::string json_list(std::span<const MailRow> mail) {
  std::string list = "[";
  for (const MailRow& row : mail)
    append_item(
        list, fmt::format(R"({{"to_sector":{},"to_record":{},"at":{},"kind":{},"body":{}}})",
                          to_text(row.to_sector), row.to_record.value, row.at.ms, to_text(row.kind),
                          row.json));
  return list + ']';
}

std::string json_list(std::span<const Row* const> rows, RecordType only) {
  std::string list = "[";
  for (const Row* row : rows)
    if (row->id.type() == only) append_item(list, row->json);
  list += ']';
  return list;
}

std::string json_list_of_objects(std::span<const std::string> objects) {
  return fmt::format("[{}]", fmt::join(objects, ","));
}

std::string json_object(const std::map<std::string, std::string>& texts) {
  return to_text(texts);
}

std::string json_by_id(std::span<const Handover> handovers) {
  Json object = Json::object();
  for (const Handover& one : handovers) object[std::to_string(one.row.id.value)] = one.to_sector;
  return to_text(object);
}

std::string json_by_id(std::span<const ParkedMail> parked) {
  Json object = Json::object();
  for (const ParkedMail& one : parked) object[std::to_string(one.id)] = one.reason;
  return to_text(object);
}

std::string array_literal(std::span<const MailId> ids) {
  return fmt::format("{{{}}}", fmt::join(ids, ","));
}

std::string array_literal(std::span<const RecordId> ids) {
  std::string list = "{";
  for (const RecordId id : ids)
    append_item(list, std::to_string(static_cast<std::int64_t>(id.value)));
  return list + '}';
}

std::string without_nuls(std::string json) {
  constexpr std::string_view nul = "\\u0000";
  // Stepping over the escaped character keeps an escaped backslash from starting an escape.
  for (std::size_t at = json.find('\\'); at != std::string::npos; at = json.find('\\', at + 2))
    if (json.compare(at, nul.size(), nul) == 0) json.replace(at, nul.size(), "\\ufffd");
  return json;
}

}  // namespace yonder

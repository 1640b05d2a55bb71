// How batches reach SQL. Each travels as one JSON parameter that PostgreSQL spreads over a table's
// columns by name, so a statement's text never depends on what is in the batch.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>

#include "persistence/commit_rows.h"
#include "persistence/store.h"

namespace yonder {

// For the parts of a statement whose first part, `fence`, has a row only if the epoch stands.
constexpr std::string_view if_fenced_in = "EXISTS (SELECT FROM fence)";

// The type's columns with commas between, each after `prefix`.
std::string column_list(RecordType type, std::string_view prefix = "");

// An INSERT of the JSON list `rows` into the type's table. It and `sector` and `arriving` are SQL
// expressions, and the last two may use a row's columns. `arriving` is empty for deaths and acts.
std::string insert_rows(RecordType type, std::string_view rows, std::string_view sector,
                        std::string_view arriving = "");
// An INSERT of the JSON list `mail` where `condition` holds, with ids that rise in the list's
// order.
std::string insert_mail(std::string_view mail, std::string_view condition);

std::string json_list(std::span<const std::string> texts);
std::string json_list(std::span<const MailRow> mail);
std::string json_list(std::span<const Row* const> rows, RecordType only);
std::string json_object(const std::map<std::string, std::string>& texts);
// Objects keyed by id: the sector that each record goes to, and why each mail is parked.
std::string json_by_id(std::span<const Handover> handovers);
std::string json_by_id(std::span<const ParkedMail> parked);
std::string array_literal(std::span<const MailId> ids);
std::string array_literal(std::span<const RecordId> ids);
// Of texts that are JSON already.
std::string json_list_of_objects(std::span<const std::string> objects);

// PostgreSQL's text cannot hold a NUL, so this puts U+FFFD in its place.
std::string without_nuls(std::string json);

}  // namespace yonder

// The ledger and the roster, which are all that has to look inside a row's JSON.

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "tests/memory/memory_database.h"

namespace yonder::test {
namespace {

using Json = nlohmann::json;

template <class T>
T or_none(const Json& row, const char* key) {
  return row.at(key).is_null() ? T{} : row.at(key).get<T>();
}

DeathEntry death_in(RecordId id, const std::string& json) {
  const Json row = Json::parse(json);
  const auto text = [&](const char* key) { return or_none<std::string>(row, key); };
  const auto metres = [&](const char* key) { return row.at(key).get<float>(); };
  return {.id = id,
          .at = {or_none<std::int64_t>(row, "at")},
          .victim = {or_none<std::uint64_t>(row, "victim")},
          .victim_name = text("victim_name"),
          .kind = text("kind"),
          .killer = {or_none<std::uint64_t>(row, "killer")},
          .killer_name = text("killer_name"),
          .cause = text("cause"),
          .map = text("map"),
          .position = {metres("x"), metres("y"), metres("z")},
          .place = text("place"),
          .roles = or_none<std::vector<std::string>>(row, "roles"),
          .near = or_none<bool>(row, "near")};
}

std::vector<DeathEntry> oldest_first(const MemoryTables& tables) {
  std::vector<DeathEntry> all;
  all.reserve(tables.deaths.size());
  for (const auto& [id, json] : tables.deaths) all.push_back(death_in(id, json));
  std::ranges::sort(all, {}, [](const DeathEntry& death) { return std::pair(death.at, death.id); });
  return all;
}

// In order of name. Only a row that has the text somewhere is parsed.
std::vector<CharacterEntry> characters(const MemoryTables& tables, const char* key,
                                       const std::string& value, bool deleted) {
  const std::string spelt = fmt::format("\"{}\":{}", key, Json(value).dump());
  std::multimap<std::string, CharacterEntry> by_name;
  for (const auto& [id, record] : tables.records) {
    if (id.type() > RecordType::player) break;
    if (record.json.find(spelt) == std::string::npos) continue;
    const Json row = Json::parse(record.json);
    if (row.at(key) != value || row.at("deleted") != deleted) continue;
    const auto text = [&](const char* column) { return or_none<std::string>(row, column); };
    by_name.emplace(text("name_key"),
                    CharacterEntry{id, text("account"), text("name"), text("kind"), text("looks"),
                                   or_none<std::int32_t>(row, "level"), text("map"),
                                   or_none<bool>(row, "online")});
  }
  std::vector<CharacterEntry> entries;
  entries.reserve(by_name.size());
  for (auto& [name, entry] : by_name) entries.push_back(std::move(entry));
  return entries;
}

}  // namespace

DeathPage MemoryDatabase::deaths(const DeathQuery& query) {
  if (query.after && !tables_.deaths.contains(query.after))
    throw StoreRefused(fmt::format("the deaths have no row {} to go on from", query.after.value));
  std::vector<DeathEntry> all = oldest_first(tables_);
  std::ranges::reverse(all);
  DeathPage page;
  bool reached = !query.after;
  for (const DeathEntry& death : all) {
    if (matches(query.filter, death)) {
      ++page.total;
      const bool full = std::ssize(page.deaths) == std::clamp(query.limit, 1, max_deaths_per_page);
      if (reached && full) page.more = true;
      if (reached && !full) page.deaths.push_back(death);
    }
    if (death.id == query.after) reached = true;
  }
  return page;
}

std::int64_t MemoryDatabase::prune_deaths(const Retention& retention, GameTime now,
                                          std::int64_t limit) {
  std::int64_t removed = 0;
  for (const DeathEntry& death : oldest_first(tables_)) {
    if (removed == limit || death.at >= now - retention.keep_monsters) break;
    if (death.victim.type() != RecordType::monster ||
        std::ranges::count(retention.keep_kinds, death.kind) > 0)
      continue;
    tables_.deaths.erase(death.id);
    ++removed;
  }
  return removed;
}

std::vector<CharacterEntry> MemoryDatabase::characters_of(const std::string& account) {
  return characters(tables_, "account", account, false);
}

std::optional<CharacterEntry> MemoryDatabase::named(const std::string& name_key) {
  const std::vector<CharacterEntry> found = characters(tables_, "name_key", name_key, false);
  return found.empty() ? std::nullopt : std::optional(found.front());
}

std::int64_t MemoryDatabase::earlier_bearers(const std::string& name_key) {
  return std::ssize(characters(tables_, "name_key", name_key, true));
}

// It keeps no bans, and is never closed for maintenance.
Obstacles MemoryDatabase::obstacles_for(const std::string& /*account*/) {
  return {};
}

Enrolment MemoryDatabase::enrol(const std::string& account, std::int32_t limit,
                                const Row& character, const MailRow& arrival) {
  if (std::ssize(characters_of(account)) >= limit) return Enrolment::account_full;
  if (tables_.records.contains(character.id) ||
      named(Json::parse(character.json).at("name_key").get<std::string>()))
    return Enrolment::name_taken;
  check_address(arrival);
  tables_.records[character.id] = {arrival.to_sector, true, character.json};
  post(arrival);
  hint_mail(arrival);
  return Enrolment::enrolled;
}

}  // namespace yonder::test

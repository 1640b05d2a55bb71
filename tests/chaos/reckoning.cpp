#include "tests/chaos/reckoning.h"

#include <fmt/core.h>

#include <algorithm>

#include "persistence/connection.h"
#include "tests/live/served.h"

namespace yonder::test {
namespace {

using Facts = std::map<std::string, std::int64_t>;

// Worded as `facts_of` words them.
constexpr std::string_view stored_facts = R"(
  SELECT id, fact, count FROM players, LATERAL (
              SELECT format('receipt %s', generate_series(1, last_receipt)), 1
    UNION ALL SELECT 'experience', experience
    UNION ALL SELECT format('killed %s in death %s at %s', victim, deaths.id, at), 1
              FROM deaths WHERE killer = players.id
    UNION ALL SELECT format('died by %s of %s in death %s at %s',
                            coalesce(killer, 0), cause, deaths.id, at), 1
              FROM deaths WHERE victim = players.id
    UNION ALL SELECT format('gained %s by %s at %s', item, reason, at), count
              FROM transfers WHERE taker = players.id
    UNION ALL SELECT format('lost %s by %s at %s', item, reason, at), count
              FROM transfers WHERE giver = players.id
    UNION ALL SELECT format('holds %s', item), count
              FROM jsonb_to_recordset(items) AS stack (item text, count bigint)
  ) AS facts (fact, count))";

void add_items(const v1::Welcome& welcome, const v1::Receipt& receipt, Facts& facts) {
  const v1::ItemsMoved& moved = receipt.items_moved();
  const auto add = [&](std::string_view verb, const v1::Stack& stack, std::int64_t sign) {
    const auto& items = welcome.definitions().items();
    const auto item = std::ranges::find(items, stack.item_id(), &v1::Item::id);
    const std::string& name = item == items.end() ? stack.item_name() : item->name();
    facts[fmt::format("{} {} by {} at {}", verb, name, moved.reason(), receipt.time_ms())] +=
        stack.count();
    facts["holds " + name] += sign * stack.count();
  };
  for (const v1::Stack& stack : moved.gained()) add("gained", stack, 1);
  for (const v1::Stack& stack : moved.lost()) add("lost", stack, -1);
}

Facts facts_of(const Testimony& testimony) {
  Facts facts;
  for (const v1::Receipt& receipt : testimony.receipts) {
    ++facts[fmt::format("receipt {}", receipt.number())];
    facts["experience"] += receipt.experience_changed().change();
    add_items(testimony.welcome, receipt, facts);
    if (const v1::Killed& killed = receipt.killed(); receipt.has_killed()) {
      ++facts[fmt::format("killed {} in death {} at {}", killed.victim_id(), killed.death_id(),
                          receipt.time_ms())];
    }
    if (const v1::Died& died = receipt.died(); receipt.has_died()) {
      ++facts[fmt::format("died by {} of {} in death {} at {}", died.killer_id(), died.cause(),
                          died.death_id(), receipt.time_ms())];
    }
  }
  return facts;
}

}  // namespace

StoredPlayers read_players(const std::string& database_url) {
  sql::Connection connection(database_url);
  const sql::Transaction snapshot(connection, "ISOLATION LEVEL REPEATABLE READ");
  StoredPlayers players;
  for (const sql::Values& row : connection.run("SELECT id, account, last_receipt FROM players"))
    players[row[0].id().value] = {row[1].text(), row[2].number()};
  for (const sql::Values& row : connection.run(stored_facts))
    players.at(row[0].id().value).facts[row[1].text()] += row[2].number();
  return players;
}

void fetch_unread(const std::string& gateway, const StoredPlayers& stored, Testimonies& told) {
  for (const auto& [id, player] : stored) {
    Testimony& testimony = told[id];
    const std::int64_t read = testimony.receipts.empty() ? 0 : testimony.receipts.back().number();
    const std::int64_t last = player.last_receipt;
    if (read >= last) continue;
    const client::GameClient again(gateway, id, player.account);
    // Should they not come, the comparison says which.
    again.wait_until([last](const client::Picture& now) {
      return !now.receipts.empty() && now.receipts.back().number() >= last;
    });
    const client::Picture picture = again.picture();
    testimony.welcome = picture.welcome;
    for (const v1::Receipt& receipt : picture.receipts)
      if (receipt.number() > read && receipt.number() <= last)
        testimony.receipts.push_back(receipt);
  }
}

std::vector<std::string> discrepancies(const Testimonies& told, const StoredPlayers& stored) {
  struct Counts {
    std::int64_t told = 0;
    std::int64_t stored = 0;
  };
  std::map<std::pair<std::uint64_t, std::string>, Counts> both;
  for (const auto& [id, testimony] : told)
    for (const auto& [fact, count] : facts_of(testimony)) both[{id, fact}].told = count;
  for (const auto& [id, player] : stored)
    for (const auto& [fact, count] : player.facts) both[{id, fact}].stored = count;

  std::vector<std::string> sentences;
  for (const auto& [key, counts] : both) {
    if (counts.told == counts.stored) continue;
    sentences.push_back(fmt::format("player {}, {}: {} by the receipts, {} by the database",
                                    key.first, key.second, counts.told, counts.stored));
  }
  return sentences;
}

}  // namespace yonder::test

#include "tools/bench/store_workload.h"

namespace yonder::bench {
namespace {

// Real ids are hashes, and so are spread all over their indexes.
RecordId scattered(RecordType type, std::int64_t number) {
  return RecordId::from_hash(type, static_cast<std::uint64_t>(number + 1) * 0x9e3779b97f4a7c15);
}

Location somewhere(std::int64_t number) {
  const auto step = static_cast<float>(number % 1009);
  return {{0}, {step * 0.37F, 1.5F, 400 - step * 0.29F}};
}

Belongings purse(std::int64_t coins) {
  return {{{"bread", 3}, {"coin", coins}, {"sword", 1}}, {"sword"}};
}

}  // namespace

StoreWorkload::Mix::Mix(int total)
    : rows(total),
      players(total / 5),
      monsters(total * 3 / 10),
      deaths((total + 10) / 20),
      transfers(total / 20),
      mail(total / 10),
      people(total - players - monsters - deaths - transfers - mail) {}

StoreWorkload::StoreWorkload(int rows) : mix_(rows) {
  world_.atlas.maps.add({.name = "field", .sector = world_.atlas.sectors.add({.name = sector})});
  world_.atlas.places.add({.name = "farm", .map = {0}});
  world_.kinds.add({.name = "walker"});
  world_.roles.add({.name = "worker"});
  world_.spawns.add({.name = "field#1"});
}

Commit StoreWorkload::next() {
  ++commits_;
  Commit commit{.number = commits_, .time = {commits_ * 6000}};
  const std::vector<CellKey> near(4, CellKey{.map = {0}});
  commit.near_cells = encode(world_, near);
  add_records(commit);
  add_history(commit);
  for (int index = 0; index < mix_.mail; ++index)
    commit.sent.push_back(encode(world_, Mail{.to_record = id_in_turn(RecordType::person, index),
                                              .at = commit.time,
                                              .message = KillOrder{.cause = "a bench"}}));
  return commit;
}

RecordId StoreWorkload::id_in_turn(RecordType type, int index) const {
  return scattered(type, commits_ % cycle * mix_.rows + index);
}

void StoreWorkload::add_records(Commit& commit) {
  const auto add = [&](const Record& record) {
    const Row& row = commit.rows.emplace_back(encode(world_, record));
    last_states_[row.id] = row.json;
  };
  const Health health{static_cast<float>(1 + commits_ % 97), commit.time};
  for (int index = 0; index < mix_.players; ++index) {
    const RecordId id = id_in_turn(RecordType::player, index);
    const std::string name = std::to_string(id.value);
    add(PlayerRecord{.id = id,
                     .account = name,
                     .name = name,
                     .name_key = name,
                     .kind = {0},
                     .location = somewhere(commits_ + index),
                     .health = health,
                     .experience = commits_,
                     .belongings = purse(commits_),
                     .online = true});
  }
  for (int index = 0; index < mix_.people; ++index)
    add(PersonRecord{.id = id_in_turn(RecordType::person, index),
                     .name = "Ann Miller",
                     .kind = {0},
                     .home = {0},
                     .location = somewhere(commits_ + index),
                     .health = health,
                     .appointments = {Appointment{id_in_turn(RecordType::post, index), {0}, 1}},
                     .belongings = purse(commits_)});
  for (int index = 0; index < mix_.monsters; ++index)
    add(MonsterRecord{.id = id_in_turn(RecordType::monster, index),
                      .spawn = {0},
                      .slot = index,
                      .kind = {0},
                      .location = somewhere(commits_ + index),
                      .health = health,
                      .deaths = commits_ / cycle});
}

void StoreWorkload::add_history(Commit& commit) const {
  for (int index = 0; index < mix_.deaths; ++index)
    commit.rows.push_back(
        encode(world_, Death{.id = scattered(RecordType::death, commits_ * mix_.deaths + index),
                             .at = commit.time,
                             .victim = id_in_turn(RecordType::monster, index),
                             .victim_name = "walker",
                             .kind = {0},
                             .killer = id_in_turn(RecordType::player, index),
                             .killer_name = "Ann",
                             .cause = "slash",
                             .location = somewhere(commits_ + index),
                             .near = true}));
  for (int index = 0; index < mix_.transfers; ++index)
    commit.transfers.push_back(
        encode(world_, Transfer{.at = commit.time,
                                .taker = id_in_turn(RecordType::player, index),
                                .item = "coin",
                                .count = cycle,
                                .reason = "loot"}));
}

std::int64_t StoreWorkload::wrong_among(std::span<const Row> loaded) const {
  std::int64_t wrong = std::ssize(last_states_);
  for (const Row& row : loaded) {
    const auto last = last_states_.find(row.id);
    if (last != last_states_.end() && last->second == encode(world_, decode(world_, row)).json)
      --wrong;
  }
  return wrong;
}

}  // namespace yonder::bench

#include "tests/stage/stage.h"

#include <algorithm>

#include "sim/far/presence.h"
#include "sim/inspect/violations.h"

namespace yonder::test {
namespace {

template <class T>
void append(std::vector<T>& all, const std::vector<T>& more) {
  all.insert(all.end(), more.begin(), more.end());
}

}  // namespace

Stage::Stage(std::shared_ptr<const World> loaded, std::uint64_t seed)
    : world(std::move(loaded)), driver(*world, seed) {
  driver.observer = [this](SectorRef, const Outputs& outputs, const Changes& changes) {
    note(outputs.frame);
    append(reports, outputs.reports);
    append(receipts, changes.confirmations.receipts);
    append(acts, changes.acts);
    for (const AcceptedLogin& login : changes.confirmations.logins)
      logins_[login.player] = login.login;
    rows_written += changes.records.size() + changes.departures.size();
  };
  driver.settle();
}

void Stage::note(const Frame& frame) {
  append(lines, frame.lines);
  append(refusals, frame.refusals);
  for (const PlayerStatus& status : frame.players) statuses[status.player] = {frame.tick, status};
  for (const CellChanges& cell : frame.cells)
    for (const RecordId id : cell.left) require(mirror.erase(id) == 1, "only the present leave");
  for (const CellChanges& cell : frame.cells) {
    append(strikes, cell.strikes);
    for (const Entrant& entrant : cell.entered) {
      ++entries;
      require(mirror.emplace(entrant.appearance.id, entrant.appearance).second,
              "there is one of everybody");
    }
    for (const Appearance& appearance : cell.changed) mirror.at(appearance.id) = appearance;
  }
}

RecordId Stage::join(const std::string& name) {
  return log_in(new_player(*world, name));
}

RecordId Stage::join(const std::string& name, float x, float z) {
  PlayerRecord player = new_player(*world, name);
  player.location.position = {x, 0, z};
  return log_in(player);
}

RecordId Stage::log_in(const PlayerRecord& player) {
  driver.admit(player);
  driver.send({.to_record = player.id, .message = Login{}});
  driver.settle();
  return player.id;
}

void Stage::send(RecordId player, const command::Action& action) {
  send({.player = player, .action = action});
}

void Stage::send(Command command) {
  command.login = logins_.at(command.player);
  command.sequence = ++sequence_;
  driver.submit(command);
}

Refusal Stage::order(RecordId player, const command::Action& action) {
  send(player, action);
  run(tick_seconds);
  const auto refused = std::ranges::find(refusals, sequence_, &RefusedCommand::sequence);
  return refused == refusals.end() ? Refusal::none : refused->refusal;
}

Refusal Stage::use(RecordId player, const std::string& skill, RecordId target) {
  return order(player, command::UseSkill{world->skills.find(skill), target});
}

void Stage::walk(RecordId player, float x, float z) {
  require(order(player, command::MoveTo{{x, 0, z}}) == Refusal::none, "the walk is accepted");
  require(run_until([&] { return body(player)->state != BodyState::moving; }, 120), "it ends");
}

void Stage::cross(RecordId player, const std::string& portal) {
  const PortalRef ref = world->atlas.portals.find(portal);
  walk(player, world->atlas.portals[ref].entry.x, world->atlas.portals[ref].entry.z);
  require(order(player, command::UsePortal{ref}) == Refusal::none, "the portal lets them through");
  driver.settle();
}

void Stage::pin(MapRef map, Pin::As as) {
  for_cells_of(world->atlas, map, world->atlas.maps[map].terrain->bounds(),
               [&](CellKey cell) { driver.pin({cell, as}); });
}

void Stage::kill(RecordId victim) {
  const RecordId act = RecordId::from_hash(RecordType::act, hash_of(++sequence_));
  driver.send({.to_record = victim, .message = KillOrder{act, "a test"}});
  driver.settle();
}

void Stage::adopt(std::shared_ptr<const World> loaded) {
  driver.adopt(*loaded);
  world = std::move(loaded);
  mirror.clear();
}

void Stage::run(double seconds) {
  const GameTime end = driver.time() + world->calendar.span_of_ticks(ticks_in(seconds));
  while (driver.time() < end) {
    for (const auto& [player, login] : logins_)
      if (!silent && body(player)) driver.submit({player, login, 0, command::KeepAlive{}});
    driver.run_until(std::min(end, driver.time() + world->calendar.span_of(5)));
  }
}

bool Stage::run_until(const std::function<bool()>& condition, double seconds) {
  for (Tick tick = 0; tick < ticks_in(seconds) && !condition(); ++tick) run(tick_seconds);
  return condition();
}

const Body* Stage::body(RecordId id) const {
  return driver.sector(driver.owner_of(id)).state().bodies.find(id);
}

Location Stage::location(RecordId id) const {
  const SectorState& state = driver.sector(driver.owner_of(id)).state();
  if (!state.records.has(id)) return stored<PersonRecord>(id).location;
  return far::location_of(state, id, driver.time());
}

RecordId Stage::monster(int nth) const {
  std::vector<MonsterRecord> monsters = all<MonsterRecord>();
  std::ranges::sort(monsters, {}, [](const auto& it) { return std::pair(it.spawn, it.slot); });
  return monsters.at(nth).id;
}

RecordId Stage::person(const std::string& name) const {
  const std::vector<PersonRecord> people = all<PersonRecord>();
  const auto found = std::ranges::find(people, name, &PersonRecord::name);
  require(found != people.end(), "someone has that name");
  return found->id;
}

std::vector<std::string> Stage::violations() {
  driver.settle();
  return inspect::violations(driver.records(), driver.ledger(), driver.transfers());
}

}  // namespace yonder::test

#include "tests/cluster/simulation/database_line.h"

#include <spdlog/spdlog.h>

#include <utility>

namespace yonder::cluster {
namespace {

constexpr Time longest_timeout = 3s;
constexpr Time longest_lateness = 5s;

}  // namespace

DatabaseLine::Fate DatabaseLine::draw_fate() {
  const Time now = scheduler_.now();
  if (now < backend_.away_until) return Fate::request_lost;
  const Noise& noise = backend_.noise;
  if (now < requests_lost_until || scheduler_.chance(noise.lost_requests)) {
    findings_.count("lost requests");
    return Fate::request_lost;
  }
  if (now < replies_lost_until || scheduler_.chance(noise.lost_replies)) {
    findings_.count("lost replies");
    return Fate::reply_lost;
  }
  if (!scheduler_.chance(noise.late_calls)) return Fate::answered;
  findings_.count("late calls");
  return Fate::late;
}

void DatabaseLine::call(const char* name, Task effect) {
  if (!process_.alive()) throw StoreUnavailable("the process is dead");
  const Fate fate = draw_fate();
  const Time there = scheduler_.between(100us, backend_.longest_delay);
  Time back = scheduler_.between(100us, backend_.longest_delay);
  if (fate != Fate::answered && scheduler_.chance(0.3))
    back = scheduler_.between({}, longest_timeout);
  if (fate == Fate::late) {
    scheduler_.after(there + scheduler_.between({}, longest_lateness), nullptr, [=, this] {
      spdlog::debug("a late {} of {} arrives", name, process_.name);
      apply(name, effect);
    });
  }
  const auto answered = std::make_shared<bool>(false);
  process_.wait([&](const Task& resume) {
    scheduler_.after(there, nullptr, [=, this, act = std::move(effect)] {
      if (fate == Fate::answered || fate == Fate::reply_lost)
        *answered = apply(name, act) && fate == Fate::answered;
      process_.after(back, resume);
    });
  });
  if (!*answered || !process_.alive()) throw StoreUnavailable("the simulation lost the call");
}

// Nothing that this cluster asks should be refused.
bool DatabaseLine::apply(const char* name, const Task& effect) {
  if (scheduler_.now() < backend_.away_until) return false;
  scheduler_.trace(name, process_.name);
  try {
    effect();
    return true;
  } catch (const StoreRefused& refusal) {
    findings_.violation(fmt::format("the database refused a {}: {}", name, refusal.what()));
    return false;
  }
}

auto DatabaseLine::ask(const char* name, auto effect) {
  const auto answer = std::make_shared<decltype(effect())>();
  call(name, [answer, act = std::move(effect)] { *answer = act(); });
  return std::move(*answer);
}

// Store.

std::optional<StoredSector> DatabaseLine::load(const Lease& lease, std::span<const Row> founding) {
  return ask("load", [=, this, rows = std::vector(founding.begin(), founding.end())] {
    return backend_.store().load(lease, rows);
  });
}

CommitResult DatabaseLine::commit(const Commit& commit) {
  return ask("commit", [=, this] { return store(commit); });
}

CommitResult DatabaseLine::store(const Commit& commit) {
  const CommitResult result = backend_.store().commit(commit);
  spdlog::debug("{} commits {} in epoch {}, number {}: {}", process_.name, commit.lease.sector,
                commit.lease.epoch, commit.number,
                result == CommitResult::fenced ? "fenced" : "stored");
  if (result == CommitResult::fenced) {
    findings_.count("fenced commits");
    return result;
  }
  for (const Row& row : commit.rows) scheduler_.trace("row", row.json);
  for (const MailRow& mail : commit.sent) scheduler_.trace(mail.kind, mail.json);
  backend_.witness.stored(shard_, commit);
  if (const auto ambush = std::exchange(backend_.ambush, nullptr)) ambush(process_);
  return result;
}

std::vector<std::string> DatabaseLine::sectors_with_mail(ShardId shard) {
  return ask("poll", [=, this] { return backend_.store().sectors_with_mail(shard); });
}

std::vector<MailRow> DatabaseLine::read_mail(const std::string& sector,
                                             std::span<const MailId> skip, std::size_t limit) {
  return ask("read", [=, this, ids = std::vector(skip.begin(), skip.end())] {
    return backend_.store().read_mail(sector, ids, limit);
  });
}

bool DatabaseLine::send(const MailRow& mail) {
  return ask("send", [=, this] {
    backend_.witness.posted(mail);
    return backend_.store().send(mail);
  });
}

DeathPage DatabaseLine::deaths(const DeathQuery& query) {
  return ask("query", [=, this] { return backend_.store().deaths(query); });
}

std::int64_t DatabaseLine::prune_deaths(const Retention& retention, GameTime now,
                                        std::int64_t limit) {
  return ask("pruning", [=, this] { return backend_.store().prune_deaths(retention, now, limit); });
}

// Registry.

Membership DatabaseLine::join(const ShardIdentity& shard, const WorldIdentity& world) {
  const Membership joined =
      ask("join", [=, this] { return backend_.registry().join(shard, world); });
  shard_ = joined.shard;
  return joined;
}

Generation DatabaseLine::adopt(ShardId shard, const WorldIdentity& world) {
  return ask("adopt", [=, this] {
    return has_left_ ? Generation{} : backend_.registry().adopt(shard, world);
  });
}

GameTime DatabaseLine::beat(ShardId shard, GameTime shard_time, const ShardReport& report) {
  return ask("beat", [=, this] {
    return has_left_ ? shard_time : backend_.registry().beat(shard, shard_time, report);
  });
}

void DatabaseLine::leave(ShardId shard) {
  call("leave", [=, this] {
    backend_.registry().leave(shard);
    has_left_ = true;
  });
}

ClusterSurvey DatabaseLine::survey() {
  return ask("survey", [this] { return backend_.registry().survey(); });
}

std::vector<ShardEntry> DatabaseLine::shards() {
  return ask("survey", [this] { return backend_.registry().shards(); });
}

std::optional<Lease> DatabaseLine::take(ShardId taker, const std::string& sector,
                                        std::optional<Pulse> seen) {
  return ask("take", [=, this] {
    std::optional<Lease> lease = backend_.registry().take(taker, sector, seen);
    if (lease) spdlog::info("{} takes {} in epoch {}", process_.name, sector, lease->epoch);
    if (lease && seen && seen->shard != taker) findings_.count("takeovers");
    return lease;
  });
}

void DatabaseLine::hand_over(const Lease& lease, ShardId heir) {
  call("handover", [=, this] {
    if (backend_.ownership_of(lease.sector).epoch == lease.epoch) findings_.count("handovers");
    backend_.registry().hand_over(lease, heir);
  });
}

void DatabaseLine::blame(const Lease& lease, const std::string& why) {
  findings_.violation(fmt::format("{} broke: {}", lease.sector, why));
  call("blame", [=, this] { backend_.registry().blame(lease, why); });
}

void DatabaseLine::announce_mail() {
  call("announcement", [this] { backend_.registry().announce_mail(); });
}

void DatabaseLine::listen(ShardId shard, std::function<void(Hint)> heard) {
  if (!heard) {
    backend_.registry().listen(shard, {});
    return;
  }
  backend_.registry().listen(shard, [this, pass_on = std::move(heard)](Hint hint) {
    if (scheduler_.now() < replies_lost_until || scheduler_.chance(backend_.noise.lost_hints))
      findings_.count("lost hints");
    else
      process_.after(scheduler_.between(100us, backend_.longest_delay), [=] { pass_on(hint); });
  });
}

bool DatabaseLine::order_move(const std::string& sector, const std::optional<MoveOrder>& order) {
  return ask("order", [=, this] { return backend_.registry().order_move(sector, order); });
}

bool DatabaseLine::pin(const std::string& sector, const std::string& shard_name) {
  return ask("pin", [=, this] { return backend_.registry().pin(sector, shard_name); });
}

bool DatabaseLine::drain(const std::string& shard_name, std::optional<FightWait> wait) {
  return ask("drain", [=, this] { return backend_.registry().drain(shard_name, wait); });
}

bool DatabaseLine::lift_quarantine(const std::string& sector) {
  return ask("lift", [=, this] { return backend_.registry().lift_quarantine(sector); });
}

// Roster.

std::vector<CharacterEntry> DatabaseLine::characters_of(const std::string& account) {
  return ask("look-up", [=, this] { return backend_.roster().characters_of(account); });
}

std::optional<CharacterEntry> DatabaseLine::named(const std::string& name_key) {
  return ask("look-up", [=, this] { return backend_.roster().named(name_key); });
}

std::int64_t DatabaseLine::earlier_bearers(const std::string& name_key) {
  return ask("look-up", [=, this] { return backend_.roster().earlier_bearers(name_key); });
}

Obstacles DatabaseLine::obstacles_for(const std::string& account) {
  return ask("look-up", [=, this] { return backend_.roster().obstacles_for(account); });
}

Enrolment DatabaseLine::enrol(const std::string& account, std::int32_t limit, const Row& character,
                              const MailRow& arrival) {
  return ask("enrolment",
             [=, this] { return backend_.roster().enrol(account, limit, character, arrival); });
}

}  // namespace yonder::cluster

// The same random calls go to PostgreSQL and to the database in memory. Every answer, every hint
// and all that is stored must be the same.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <random>

#include "tests/memory/memory_database.h"
#include "tests/persistence/stored_world.h"

namespace yonder::test {
namespace {

// Two of these with one seed make the same calls for as long as they get the same answers.
class Caller : public WorldOnBackend {
 public:
  Caller(Engine engine, std::uint64_t seed) : WorldOnBackend(engine), random_(seed) {
    for (ShardId one = 1; one < 50; ++one) listen(one);
  }

  std::string call() {
    constexpr std::array calls{&Caller::on_shards,  &Caller::on_leases,  &Caller::on_leases,
                               &Caller::on_orders,  &Caller::any_commit, &Caller::any_commit,
                               &Caller::any_commit, &Caller::on_mail,    &Caller::on_ledger};
    try {
      return (this->*any_of(calls))();
    } catch (const StoreRefused&) {
      return "refused";
    }
  }

  std::string state() {
    const StoredContents stored = backend->contents();
    std::string text =
        fmt::format("hints {}\nrecords {}\nmail {} {}\n{}\n{}\n", heard(), stored.records,
                    stored.mail, stored.parked, stored.history, stored.transfers);
    const ClusterSurvey seen = registry.survey();
    for (const ShardEntry& one : seen.shards)
      text += fmt::format("shard {} {} {} {} {} {} {} {}\n", one.pulse.shard, one.pulse.beats,
                          one.identity.name, one.generation, one.silence.count(),
                          one.drain.value_or(FightWait(-1)).count(), one.report.stopping,
                          store.sectors_with_mail(one.pulse.shard));
    for (const Ownership& one : seen.sectors)
      text += fmt::format("{} {} {} {} pin {} move {} quarantine {}\n", one.sector, one.owner,
                          one.epoch, one.generation, one.pinned_to,
                          one.move.value_or(MoveOrder{}).to_shard, one.quarantine);
    return text;
  }

 private:
  std::int64_t below(std::int64_t limit) { return static_cast<std::int64_t>(random_() % limit); }
  bool one_in(std::int64_t count) { return below(count) == 0; }
  template <class List>
  List::value_type any_of(const List& list) {
    return list[below(std::ssize(list))];
  }

  std::string any_sector() { return one_in(12) ? "marsh" : any_of(std::array{"town", "wood"}); }
  std::string any_name() { return any_of(std::array{"a", "b", "c"}); }
  ShardId any_shard() { return shard - below(std::min<ShardId>(shard, 3)); }
  RecordId any_id(RecordType type, std::int64_t count) { return id(type, 1 + below(count)); }
  Lease any_lease() {
    const std::string sector = any_sector();
    return {sector, epochs_[sector] - (one_in(10) ? 1 : 0)};
  }

  Row any_record() {
    if (one_in(3)) return row(ContainerRecord{.id = any_id(RecordType::container, 20)});
    if (one_in(2))
      return row(
          PersonRecord{.id = any_id(RecordType::person, 20), .health = {one_in(3) ? 0 : 5.F}});
    return row(any_player());
  }
  PlayerRecord any_player() {
    PlayerRecord one = player(1 + below(20));
    one.account = any_name();
    one.deleted = one_in(5);
    return one;
  }
  MailRow any_mail() {
    MailRow one = mail(any_record().id, Login{random_()});
    if (one_in(3)) one = arrival(any_of(std::array{"town", "wood"}), any_player());
    one.at = {below(1000)};
    return one;
  }

  std::string on_shards() {
    backend->pass(std::chrono::milliseconds(one_in(100) ? 700'000 : below(2500)));
    if (!one_in(4)) {
      const ShardId one = any_shard();
      const GameTime time{one_in(10) ? below(10 * game_day.ms) : 0};
      return fmt::format("beat {}", registry.beat(one, time, {.stopping = one_in(2)}).ms);
    }
    if (one_in(4)) {
      registry.leave(any_shard());
      return "left";
    }
    identity.sectors = {"town", one_in(3) ? "marsh" : "wood"};
    identity.calendar.rate = one_in(8) ? 0.5 : 60;
    identity.sector_of_map = {{"inn", one_in(8) ? "wood" : "town"}};
    const Membership member = registry.join({.name = any_name()}, identity);
    shard = member.shard;
    return fmt::format("joined {} {} {}", member.shard, member.generation, member.now.ms);
  }

  std::string on_leases() {
    const Lease lease = any_lease();
    if (one_in(8)) registry.hand_over(lease, any_shard());
    if (one_in(2)) registry.blame(lease, any_name());
    std::optional<Pulse> seen;
    for (const Ownership& one : registry.survey().sectors)
      if (one.sector == lease.sector && one.owner != 0) seen = pulse(one.owner);
    if (seen && one_in(5)) --seen->beats;
    const std::optional<Lease> taken = registry.take(any_shard(), lease.sector, seen);
    if (taken) epochs_[lease.sector] = taken->epoch;

    const std::optional<StoredSector> stored =
        store.load(taken.value_or(lease), std::vector{any_record()});
    if (!stored) return "fenced";
    std::string text =
        fmt::format("loaded {} {}", stored->time.value_or(never).ms, stored->near_cells);
    for (const Row& one : stored->rows) text += row(decode(world, one)).json;
    return text;
  }

  std::string on_orders() {
    const std::string sector = any_sector();
    const std::string name = one_in(3) ? "" : any_name();
    if (one_in(4)) return fmt::format("pinned {}", registry.pin(sector, name));
    if (one_in(3)) return fmt::format("moved {}", registry.order_move(sector, MoveOrder{name}));
    if (one_in(2)) return fmt::format("lifted {}", registry.lift_quarantine(sector));
    return fmt::format("drained {}", registry.drain(name, FightWait(below(9))));
  }

  void add_history(Commit& changes) {
    Death fall =
        death(1 + below(300), any_id(one_in(2) ? RecordType::monster : RecordType::person, 3));
    fall.at = {static_cast<std::int64_t>(fall.id.value % 1000)};
    if (one_in(2)) changes.rows.push_back(row(fall));
    if (one_in(4))
      changes.rows.push_back(row(Act{.id = any_id(RecordType::act, 9), .done = one_in(2)}));
    if (one_in(6))
      changes.rows.push_back(row(Succession{.id = any_id(RecordType::succession, 50),
                                            .post = fall.victim,
                                            .successor = fall.victim}));
    if (one_in(4)) changes.transfers.push_back(encode(world, Transfer{.item = any_name()}));
  }

  std::string any_commit() {
    Commit changes{.lease = any_lease(),
                   .time = {below(game_day.ms)},
                   .near_cells = fmt::format("[{}]", below(9))};
    std::int64_t& last = commits[{changes.lease.sector, changes.lease.epoch}];
    changes.number = last + (one_in(8) ? below(3) : 1);
    while (one_in(2)) changes.rows.push_back(any_record());
    while (one_in(2)) changes.sent.push_back(any_mail());
    if (one_in(4)) changes.handovers.push_back({any_record(), any_sector()});
    if (one_in(3)) changes.destroyed.push_back(any_id(RecordType::container, 20));
    add_history(changes);
    for (const MailRow& one : store.read_mail(changes.lease.sector, {}, 3)) {
      if (one_in(3)) changes.consumed.push_back(one.id);
      if (one_in(6)) changes.parked.push_back({one.id, any_name()});
    }
    if (store.commit(changes) == CommitResult::fenced) return "fenced";
    last = std::max(last, changes.number);
    return "committed";
  }

  // PostgreSQL spends ids on mail that it refuses, so they are left out.
  std::string on_mail() {
    if (one_in(3)) return fmt::format("sent {}", store.send(any_mail()));
    if (one_in(2)) {
      PlayerRecord one = any_player();
      one.deleted = false;
      const Enrolment result = roster.enrol(one.account, 4, row(one), arrival("town", one));
      std::string text = fmt::format("enrolled {} {}", static_cast<int>(result),
                                     roster.earlier_bearers(one.name_key));
      for (const CharacterEntry& entry : roster.characters_of(one.account))
        text += fmt::format(" {} {}", entry.id.value, entry.name);
      return text;
    }
    registry.announce_mail();
    std::string text = "read";
    for (const MailRow& one : inbox(any_sector()))
      text += fmt::format(" {} {} {}", one.at.ms, one.to_the_dead,
                          encode(world, decode(world, one)).json);
    return text;
  }

  std::string on_ledger() {
    if (one_in(4)) return fmt::format("pruned {}", store.prune_deaths({{}}, {below(1000)}, 2));
    DeathQuery query{.filter = {.since = {below(500)}},
                     .limit = static_cast<std::int32_t>(below(4))};
    if (one_in(2)) query.filter.sort = RecordType::monster;
    if (const DeathPage first = store.deaths({.limit = 2}); first.more && one_in(2))
      query.after = first.deaths.back().id;
    const DeathPage page = store.deaths(query);
    std::string text = fmt::format("deaths {} {}", page.total, page.more);
    for (const DeathEntry& one : page.deaths)
      text += fmt::format(" {} {}", one.id.value, one.cause);
    return text;
  }

  std::mt19937_64 random_;
  std::map<std::string, std::int64_t> epochs_;
};

TEST(Agreement, PostgresAndMemoryAnswerRandomCallsAlike) {
  std::set<std::string> answers;
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    Caller postgres(Engine::postgres, seed);
    Caller memory(Engine::memory, seed);
    for (int step = 0; step < 700; ++step) {
      const std::string answer = postgres.call();
      ASSERT_EQ(answer, memory.call()) << "seed " << seed << ", step " << step;
      ASSERT_EQ(postgres.state(), memory.state()) << "seed " << seed << ", step " << step;
      answers.insert(answer.substr(0, answer.find(' ')));
    }
  }
  EXPECT_THAT(answers, testing::IsSupersetOf({"committed", "fenced", "refused", "loaded", "left"}));
}

// How many times the mail of one commit is stored, when it is tried twice in time and twice too
// late.
std::size_t copies_stored(Safeguards safeguards) {
  const auto memory =
      std::make_shared<MemoryDatabase>([] { return std::chrono::milliseconds(0); }, safeguards);
  const SmallWorld small({.store = memory, .registry = memory, .roster = memory});
  const Commit changes{
      .lease = small.take("town"), .number = 1, .sent = {small.arrival("wood", player(1))}};
  memory->commit(changes);
  memory->commit(changes);
  small.take("town");
  for (int late = 0; late < 2; ++late) memory->commit(changes);
  return memory->tables().mail.size();
}

TEST(Memory, EachSafeguardCanBeTakenOut) {
  EXPECT_EQ(copies_stored({}), 1);
  EXPECT_EQ(copies_stored({.retry_guard = false}), 2);
  EXPECT_EQ(copies_stored({.fence = false}), 3);
}

}  // namespace
}  // namespace yonder::test

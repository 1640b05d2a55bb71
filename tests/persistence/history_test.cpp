// Questions about deaths and successions, and what the ledger forgets.
#include <algorithm>

#include "sim/core/random.h"
#include "tests/persistence/stored_world.h"

namespace yonder::test {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;

using History = StoredWorld;

template <class T>
T pick(Random& random, const std::vector<T>& choices) {
  return choices[random.below(choices.size())];
}

const std::vector<RecordId> mortals{id(RecordType::player, 1), id(RecordType::person, 1),
                                    id(RecordType::person, 2), id(RecordType::monster, 1)};
const std::vector<std::string> texts{"Ann", "'; DROP TABLE deaths; --", "%", "{0} $1"};

Death any_death(Random& random, std::uint64_t number) {
  Death it{.id = id(RecordType::death, number),
           .at = {random.between(std::int64_t{0}, 50)},
           .victim = pick(random, mortals),
           .victim_name = pick(random, texts),
           .kind = pick<KindRef>(random, {{}, {0}}),
           .killer = random.below(3) == 0 ? RecordId{} : pick(random, mortals),
           .killer_name = pick(random, texts),
           .cause = pick(random, texts),
           .location = {pick<MapRef>(random, {{0}, {1}})},
           .place = pick<PlaceRef>(random, {{}, {0}}),
           .near = random.below(2) == 0};
  if (it.victim.type() == RecordType::person)
    for (std::uint32_t role = 0; role < 2; ++role)
      if (random.below(2) == 0) it.roles.push_back({role});
  return it;
}

DeathFilter any_filter(Random& random, const World& world) {
  DeathFilter filter;
  const auto sometimes = [&](auto& part, const auto& value) {
    if (random.below(6) == 0) part = value;
  };
  sometimes(filter.victim, pick(random, mortals));
  sometimes(filter.killer, pick(random, mortals));
  sometimes(filter.sort, pick(random, mortals).type());
  sometimes(filter.victim_name, pick(random, texts));
  sometimes(filter.killer_name, pick(random, texts));
  sometimes(filter.kind, "human");
  sometimes(filter.role, pick(random, world.roles.names()));
  sometimes(filter.map, "wood");
  sometimes(filter.place, "inn");
  sometimes(filter.cause, pick(random, texts));
  sometimes(filter.fidelity, pick<Fidelity>(random, {Fidelity::near, Fidelity::far}));
  sometimes(filter.since, GameTime{random.between(std::int64_t{0}, 50)});
  sometimes(filter.before, GameTime{random.between(std::int64_t{0}, 50)});
  return filter;
}

// Tallies and the headless driver go by `matches`, and the server by SQL.
TEST_F(History, AnyFilterFindsInTheDatabaseWhatItMatchesInMemory) {
  Random random{7};
  Commit changes;
  std::vector<DeathEntry> all;
  for (std::uint64_t number = 1; number <= 200; ++number) {
    const Death it = any_death(random, number);
    changes.rows.push_back(row(it));
    all.push_back(entry_of(world, it));
  }
  commit(take("town"), changes);
  std::ranges::sort(all, std::greater(), [](const auto& it) { return std::pair(it.at, it.id); });

  int narrowed = 0;
  for (int round = 0; round < 200; ++round) {
    DeathQuery query{.filter = any_filter(random, world), .limit = 30};
    std::vector<DeathEntry> expected = all;
    std::erase_if(expected, [&](const DeathEntry& it) { return !matches(query.filter, it); });
    std::vector<DeathEntry> found;
    for (bool more = true; more;) {
      const DeathPage page = round % 2 == 0 ? archive.deaths(query) : store.deaths(query);
      ASSERT_EQ(page.total, std::ssize(expected)) << round;
      found.insert(found.end(), page.deaths.begin(), page.deaths.end());
      more = page.more;
      if (more) query.after = found.back().id;
    }
    ASSERT_EQ(found, expected) << round;
    narrowed += !found.empty() && found.size() < all.size() ? 1 : 0;
  }
  EXPECT_GT(narrowed, 100);
}

TEST_F(History, PruningTakesOnlyOldMonstersInBatchesAndTheAuditStillCountsThem) {
  const KindRef dragon = world.kinds.add({.name = "dragon"});
  const MonsterRecord slot{.id = id(RecordType::monster, 1), .spawn = {0}, .deaths = 7};
  PlayerRecord ann = player(1);
  ann.deaths = 1;
  const PersonRecord bea{.id = id(RecordType::person, 1), .name = "Bea"};
  Commit changes{.rows = {row(Record{slot}), row(Record{ann}), row(Record{bea}),
                          row(death(100, ann.id)), row(death(101, bea.id))}};
  for (std::int64_t day = 1; day <= 7; ++day) {
    Death it = death(day, slot.id);
    it.at = GameTime{} + day * game_day;
    it.kind = day == 1 ? dragon : KindRef{};
    changes.rows.push_back(row(it));
  }
  commit(take("town"), changes);

  const Retention retention{3 * game_day, {"dragon"}};
  const GameTime now = GameTime{} + 10 * game_day;
  for (const std::int64_t pruned : {2, 2, 1, 0})
    EXPECT_EQ(store.prune_deaths(retention, now, 2), pruned);
  const auto numbered = [](int number) {
    return Field(&DeathEntry::id, id(RecordType::death, number));
  };
  EXPECT_THAT(archive.deaths({}).deaths,
              ElementsAre(numbered(7), numbered(1), numbered(101), numbered(100)));
  EXPECT_THAT(archive.audit(), IsEmpty());
  server.run("UPDATE pruned_deaths SET count = 4");
  EXPECT_THAT(archive.audit(), ElementsAre(HasSubstr("counts 7 deaths, and the ledger counts 6")));
}

}  // namespace
}  // namespace yonder::test

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <random>
#include <set>

#include "tests/server/play/rig.h"

namespace yonder::test {
namespace {

using testing::ElementsAre;

// Each has a sector more than the first, by the start. They differ in their skills, in the order of
// their definitions, and in the size of their cells.
std::shared_ptr<const World> edition(int number) {
  Sketch sketch = busy_field();
  sketch.files["maps/annex.tmx"] = tiled_map(open_ground(12, 12), {portal({2, 2}, "field", 8, 10)});
  sketch.add(portal({8, 8}, "annex", 5, 5));
  const std::string novelty = fmt::format("a_novelty_{}", number);
  sketch.files["skills.yaml"].insert(0, novelty + ": {range: 9, cooldown: 1s}\n");
  sketch.files["items.yaml"].insert(0, number % 2 == 0 ? "apple: {price: 1}\n" : "");
  std::string& kinds = sketch.files["kinds.yaml"];
  kinds.insert(kinds.find("sneak]"), novelty + ", ");
  kinds.insert(0, number % 2 == 0 ? "ant: {health: 1}\n" : "");
  std::string& settings = sketch.files["world.yaml"];
  if (number % 2 == 0) settings.replace(settings.find("cell: 16"), 8, "cell: 20");
  return sketch.load();
}

// The linked gateway follows the shard, or leads it, by up to a second.
void reload(Servers& servers, const std::shared_ptr<const World>& world, int number,
            std::mt19937_64& random) {
  std::vector order{&servers.whole, &servers.linked};
  if (random() % 2 == 0) std::swap(order[0], order[1]);
  std::vector<std::string> outcomes;
  for (Participant* process : order) {
    process->adopt(world, identity_of(*world, servers.seed, std::to_string(number)),
                   [&](const std::string& refusal) { outcomes.push_back(refusal); });
    for (auto rounds = random() % 10; rounds > 0; --rounds) servers.play_a_round();
  }
  for (int round = 0; round < 50; ++round) servers.play_a_round();
  ASSERT_THAT(outcomes, ElementsAre("", ""));
}

// Each id has one name, each entity one kind, and an id is defined before it is used.
void expect_steady_meanings(const Gamer& gamer) {
  std::map<std::pair<std::string, std::uint32_t>, std::string> names;
  std::map<std::uint64_t, std::uint32_t> kinds;
  const auto learn = [&](const std::string& sort, const auto& definitions) {
    for (const auto& it : definitions)
      EXPECT_EQ(names.try_emplace({sort, it.id()}, it.name()).first->second, it.name());
  };
  for (const v1::PlayResponse& response : gamer.heard) {
    const v1::Update& update = response.update();
    const v1::Welcome& welcome = response.has_welcome() ? response.welcome() : update.welcome();
    learn("kind", welcome.definitions().kinds());
    learn("skill", welcome.definitions().skills());
    learn("item", welcome.definitions().items());
    for (const v1::Strike& strike : update.strikes())
      EXPECT_TRUE(strike.skill_id() == 0 || names.contains({"skill", strike.skill_id()}));
    for (const v1::Stack& stack : update.sheet().items())
      EXPECT_THAT((names[{"item", stack.item_id()}]), testing::AnyOf("coin", "ale"));
    for (const v1::Entity& entity : update.appeared()) {
      const std::uint32_t kind = entity.condition().kind_id();
      EXPECT_EQ(kinds.try_emplace(entity.id(), kind).first->second, kind);
    }
  }
}

TEST(Reloads, CostNoStreamNoCommandAndNoReceipt) {
  const std::shared_ptr<const World> first = busy_field().load();
  const std::vector later{edition(1), edition(2), edition(3), edition(4)};
  std::set<std::string> maps_seen;
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937_64 random(seed);
    Servers servers(first, seed);
    for (int round = 0; round < 30; ++round) servers.play_a_round();
    for (int number = 1; number <= std::ssize(later); ++number)
      reload(servers, later[number - 1], number, random);
    const auto has_heard_all = [&](const Gamer& gamer) {
      const client::Picture& picture = gamer.stream->picture;
      return picture.last_sequence == gamer.sent.size() && picture.in_sector() &&
             std::ssize(picture.receipts) ==
                 servers.chronicle.records[gamer.id].back().last_receipt;
    };
    EXPECT_TRUE(servers.runtime.advance_until(
        [&] { return std::ranges::all_of(servers.gamers, has_heard_all); }));

    for (const Gamer& gamer : servers.gamers) {
      SCOPED_TRACE(gamer.name);
      const client::Picture& picture = gamer.stream->picture;
      EXPECT_FALSE(gamer.stream->ending) << gamer.stream->explanation;
      EXPECT_EQ(servers.chronicle.records[gamer.id].back().login, 1);
      EXPECT_EQ(picture.welcomes, 1 + later.size());
      EXPECT_NE(client::id_of(picture.welcome.definitions().skills(), "a_novelty_4"), 0);
      for (const v1::Refusal& refusal : picture.refusals)
        EXPECT_THAT(refusal.reason(),
                    testing::Not(testing::AnyOf(v1::REFUSAL_REASON_SECTOR_LOST,
                                                v1::REFUSAL_REASON_SECTOR_MOVING)));
      expect_steady_meanings(gamer);
      for (const v1::PlayResponse& response : gamer.heard)
        maps_seen.insert(response.update().map().name());
    }
  }
  EXPECT_TRUE(maps_seen.contains("annex"));
}

}  // namespace
}  // namespace yonder::test

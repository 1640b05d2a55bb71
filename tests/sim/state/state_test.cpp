#include <gmock/gmock.h>

#include <optional>
#include <set>
#include <vector>

#include "sim/core/random.h"
#include "sim/state/bodies.h"
#include "sim/state/claims.h"
#include "sim/state/codec.h"
#include "sim/state/legs.h"
#include "sim/state/record_book.h"
#include "sim/state/turns.h"
#include "tests/stage/stage.h"

namespace yonder {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

RecordId monster_id(std::uint64_t number) {
  return RecordId::from_hash(RecordType::monster, hash_of(number));
}

TEST(Bodies, AHandleFindsItsOwnBodyOrNothingWhateverComesAndGoes) {
  Random random{1};
  Bodies bodies;
  std::vector<std::pair<BodyHandle, RecordId>> issued;
  std::set<RecordId> present;
  for (std::uint64_t step = 0; step < 300; ++step) {
    if (issued.empty() || random.below(2) == 0) {
      issued.emplace_back(bodies.add({.id = monster_id(step)}).handle, monster_id(step));
      present.insert(monster_id(step));
    } else if (const auto [handle, id] = issued[random.below(issued.size())]; present.erase(id)) {
      bodies.remove(handle);
    }
    for (const auto& [handle, id] : issued) {
      const Body* body = bodies.find(handle);
      ASSERT_EQ(body ? body->id : RecordId{}, present.contains(id) ? id : RecordId{});
      ASSERT_EQ(bodies.find(id), body);
    }
  }
}

TEST(Bodies, ThePlayersAreListedInTheOrderOfAllWhateverComesAndGoes) {
  Random random{2};
  Bodies bodies;
  for (std::uint64_t step = 0; step < 500; ++step) {
    const RecordType type = random.below(2) == 0 ? RecordType::player : RecordType::monster;
    if (bodies.size() < 3 || random.below(2) == 0)
      bodies.add({.id = RecordId::from_hash(type, hash_of(step))});
    else
      bodies.remove(bodies[random.below(bodies.size())].handle);
    std::vector<BodyHandle> listed;
    for (const Body& player : bodies.players()) listed.push_back(player.handle);
    ASSERT_EQ(listed, bodies.those([](const Body& it) { return it.is_player(); }));
    for (const Body& body : bodies) ASSERT_EQ(bodies.is_player(body.handle), body.is_player());
  }
}

TEST(RecordBook, GivesEachChangedRecordOnceAndNoneThatHasLeft) {
  RecordBook book;
  for (std::uint64_t number = 0; number < 3; ++number)
    book.restore(MonsterRecord{.id = monster_id(number)});
  book.change<MonsterRecord>(monster_id(0)).deaths = 1;
  book.change<MonsterRecord>(monster_id(2)).deaths = 2;
  book.change<MonsterRecord>(monster_id(2)).deaths = 3;
  book.remove(monster_id(0));

  const std::vector<Record> changed = book.take_changed();
  ASSERT_EQ(changed.size(), 1);
  EXPECT_EQ(std::get<MonsterRecord>(changed[0]).deaths, 3);
  EXPECT_TRUE(book.take_changed().empty());
}

TEST(BodyStates, TheDeadAndTheEvadingTakeNoIntentAndACastIsNotReplaced) {
  EXPECT_EQ(admits(BodyState::dead, intent::Halt{}), Refusal::dead);
  EXPECT_EQ(admits(BodyState::evading, intent::Cast{}), Refusal::busy);
  EXPECT_EQ(admits(BodyState::casting, intent::Cast{}), Refusal::busy);
  EXPECT_EQ(admits(BodyState::casting, intent::GoTo{}), Refusal::none);
  EXPECT_EQ(admits(BodyState::moving, intent::Cast{}), Refusal::none);
}

// Stored worlds are keyed by these, so they may never change.
TEST(Ids, AreTheSameInEveryRelease) {
  const test::Stage stage(test::Sketch().add_inn(0).add(test::spawn("boar", {30, 10})));
  EXPECT_EQ(player_id("Ada").value, 462467007579422881U);
  EXPECT_EQ(stage.monster().value, 1101456280488873525U);
  EXPECT_EQ(stage.person("Ann").value, 598103441164773027U);
  EXPECT_EQ(stage.all<PostRecord>().at(0).id.value, 1336272472884058342U);
  EXPECT_EQ(stage.all<PoolRecord>().at(0).id.value, 1529891676975036341U);
}

TEST(Codec, EveryRecordReadsBackAsItWasWrittenThoughContentIsReordered) {
  test::Sketch sketch;
  sketch.add_inn(1).add(test::spawn("boar", {30, 10, 5, 5}));
  test::Stage stage(sketch);
  stage.kill(stage.join("Ada"));
  sketch.files["kinds.yaml"].insert(0, "aardvark: {}\n");
  const auto reordered = sketch.load();
  ASSERT_NE(reordered->players.kind, stage.world->players.kind);

  for (const Record& record : stage.driver.records()) {
    const Row row = encode(*stage.world, record);
    EXPECT_EQ(encode(*reordered, decode(*reordered, row)).json, row.json);
  }
}

TEST(Codec, NamesWhatTheWorldLacks) {
  const test::Stage stage(test::Sketch().add_inn(0));
  const Row post = encode(*stage.world, stage.all<PostRecord>().at(0));
  const auto without_inn = test::Sketch().load();
  EXPECT_THAT([&] { decode(*without_inn, post); },
              ThrowsMessage<DecodeError>(HasSubstr("role: the world has no \"innkeeper\"")));
  EXPECT_THROW(decode(*without_inn, MailRow{.kind = "login", .json = "{"}), DecodeError);
  EXPECT_THROW(decode(*without_inn, MailRow{.kind = "telegram", .json = "{}"}), DecodeError);
}

TEST(Claims, TheFirstFreeSpotOfARangeIsFoundWhateverTheNeighboursHold) {
  constexpr SpotNumber spots = 150;
  constexpr std::uint32_t places = 3;
  Random random{1};
  Claims claims;
  std::set<std::uint64_t> taken;
  for (int step = 0; step < 20'000; ++step) {
    const PlaceSpots place{.spots_before =
                               static_cast<std::uint32_t>(random.below(places)) * spots};
    const auto first = static_cast<SpotNumber>(random.below(spots));
    const SpotRange range{first, static_cast<SpotNumber>(random.below(spots - first + 1))};
    const std::uint64_t start = random.below(1000);
    std::optional<SpotNumber> expected;
    for (std::uint64_t tried = 0; tried < range.count && !expected; ++tried) {
      const auto spot = static_cast<SpotNumber>(first + (start + tried) % range.count);
      if (!taken.contains(place.spots_before + spot)) expected = spot;
    }
    ASSERT_EQ(claims.free_in(place, range, start), expected);
    if (expected) {
      claims.take(place, *expected);
      taken.insert(place.spots_before + *expected);
    } else if (taken.erase(place.spots_before + first) > 0) {
      claims.release(place, first);
    }
  }
}

TEST(Legs, AWrongGuessChangesNoAnswer) {
  const auto world = test::Sketch().load();
  Legs legs(world->atlas);
  const LegRef one = legs.add({.key = 1, .map = {0}});
  const LegRef two = legs.add({.key = 2, .map = {0}});
  EXPECT_EQ(legs.find(1, one), one);
  EXPECT_EQ(legs.find(1, two), one);
  legs.remove(one);
  EXPECT_FALSE(legs.find(1, one));
  EXPECT_FALSE(legs.find(0, one));
  ASSERT_EQ(legs.add({.key = 3, .map = {0}}), one);
  EXPECT_FALSE(legs.find(1, one));
}

TEST(Turns, ComeInOrderWhateverIsAddedOrErased) {
  Random random{1};
  for (const std::uint64_t horizon_ms : {10, 1'000'000, 100'000'000}) {
    Turns turns;
    std::multiset<Turn> expected;
    for (std::uint32_t step = 0; step < 20'000; ++step) {
      if (step % 3000 == 2999) {
        const auto is_odd = [](const Turn& turn) { return turn.slot % 2 == 1; };
        turns.erase_if(is_odd);
        std::erase_if(expected, is_odd);
      } else if (expected.empty() || random.below(3) > step / 1000 % 2) {
        const Turn turn{{static_cast<std::int64_t>(random.below(horizon_ms))}, step};
        turns.push(turn);
        expected.insert(turn);
      } else {
        ASSERT_EQ(turns.first(), *expected.begin());
        turns.pop();
        expected.erase(expected.begin());
      }
      ASSERT_EQ(turns.size(), expected.size());
    }
  }
}

}  // namespace
}  // namespace yonder

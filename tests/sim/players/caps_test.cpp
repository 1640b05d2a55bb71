#include <gmock/gmock.h>

#include <algorithm>

#include "sim/inspect/admission_violations.h"
#include "sim/state/sector_state.h"
#include "tests/sim/players/rig.h"

namespace yonder::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// A stage that also notes what waiters are told.
struct Doorway : Stage {
  explicit Doorway(const Sketch& sketch) : Stage(sketch) {
    driver.observer = [this, usual = driver.observer](SectorRef sector, const Outputs& outputs,
                                                      const Changes& changes) {
      usual(sector, outputs, changes);
      for (const QueuePlace& place : outputs.frame.queue) places[place.player].push_back(place);
      gone.insert(gone.end(), outputs.frame.gone.begin(), outputs.frame.gone.end());
      for (const PlayerRecord& it : changes.confirmations.characters) confirmed.push_back(it.id);
    };
  }

  const SectorState& state(SectorRef sector) const { return driver.sector(sector).state(); }
  std::vector<RecordId> queue(SectorRef sector) const {
    std::vector<RecordId> ids;
    for (const Waiter& waiter : state(sector).admissions.queue) ids.push_back(waiter.player);
    return ids;
  }
  // Logs a new character in at the far side of the gate.
  RecordId join_beyond(const std::string& name) {
    PlayerRecord player = new_player(*world, name);
    player.location = world->atlas.portals[gate].arrival;
    driver.admit(player);
    return join(name);
  }
  RecordId join_at_gate(const std::string& name) {
    const Vec3 entry = world->atlas.portals[gate].entry;
    return join(name, entry.x, entry.z);
  }
  PortalRef gate_from(const std::string& map) const {
    const Atlas& atlas = world->atlas;
    return *std::ranges::find_if(atlas.maps[atlas.maps.find(map)].portals,
                                 [&](PortalRef it) { return atlas.is_gate(atlas.portals[it]); });
  }

  SectorRef near = world->atlas.sectors.find("near");
  SectorRef beyond = world->atlas.sectors.find("beyond");
  PortalRef gate = gate_from("field");
  std::map<RecordId, std::vector<QueuePlace>> places;
  std::vector<PlayerGone> gone;
  std::vector<RecordId> confirmed;
};

struct OneSeat : testing::Test, Doorway {
  OneSeat() : Doorway(with_rules("cap: 1, queue: 2").add(spawn("dummy", {15, 12}))) {}

  RecordId ada = join("Ada");
  RecordId bo = join("Bo");
  RecordId cy = join("Cy");
};

TEST_F(OneSeat, LoginsWaitInOrderWithNoBodyAndAreToldTheirPlaces) {
  EXPECT_THAT(confirmed, Contains(cy));
  EXPECT_FALSE(body(bo));
  EXPECT_EQ(places[cy].back().position, 2);
  EXPECT_TRUE(driver.sector(near).census().full);
  order(ada, command::Logout{});
  run(1);
  EXPECT_TRUE(body(bo));
  EXPECT_TRUE(stored<PlayerRecord>(bo).online);
  EXPECT_EQ(places[cy].back().position, 1);
  EXPECT_EQ(places[cy].back().length, 1);
}

TEST_F(OneSeat, AFullQueueTurnsALoginAwayAndLeavesItLoggedOut) {
  const RecordId di = join("Di");
  EXPECT_EQ(gone.back().player, di);
  EXPECT_TRUE(gone.back().turned_away && gone.back().logged_out);
  EXPECT_FALSE(stored<PlayerRecord>(di).logged_in());
}

TEST_F(OneSeat, LoggingInAgainKeepsTheBodyOrThePlace) {
  join("Ada");
  join("Bo");
  EXPECT_TRUE(body(ada));
  EXPECT_THAT(queue(near), ElementsAre(bo, cy));
  EXPECT_EQ(places[bo].back().login, 2);
  driver.submit({bo, 1, 0, command::Logout{}});
  run(1);
  EXPECT_THAT(queue(near), ElementsAre(bo, cy));
}

TEST_F(OneSeat, ABodyThatLingersKeepsItsSeat) {
  use(ada, "shoot", monster());
  order(ada, command::Logout{});
  run(1);
  EXPECT_THAT(queue(near), ElementsAre(bo, cy));
  join("Ada");
  EXPECT_TRUE(stored<PlayerRecord>(ada).online);
}

TEST_F(OneSeat, AWaiterMayOnlyKeepAliveAcknowledgeAndLogOut) {
  kill(bo);
  EXPECT_EQ(order(bo, command::Respawn{}), Refusal::queued);
  ASSERT_THAT(stored<PlayerRecord>(bo).receipts, testing::Not(IsEmpty()));
  EXPECT_EQ(order(bo, command::Acknowledge{stored<PlayerRecord>(bo).last_receipt}), Refusal::none);
  EXPECT_THAT(stored<PlayerRecord>(bo).receipts, IsEmpty());
  EXPECT_THAT(delete_character(*this, bo).refusal, HasSubstr("queue"));
  order(bo, command::Logout{});
  EXPECT_THAT(queue(near), ElementsAre(cy));
  EXPECT_TRUE(delete_character(*this, bo).done);
}

TEST_F(OneSeat, AWaiterWhoIsNotHeardFromIsLoggedOut) {
  silent = true;
  for (int second = 0; second < 16; ++second) {
    send(ada, command::KeepAlive{});
    send(cy, command::KeepAlive{});
    run(1);
  }
  EXPECT_THAT(queue(near), ElementsAre(cy));
  EXPECT_TRUE(gone.back().player == bo && gone.back().logged_out);
}

TEST_F(OneSeat, ALoadedSectorConfirmsAllWhoAreLoggedInAndKeepsTheirOrder) {
  confirmed.clear();
  places.clear();
  restart(*this, near);
  driver.settle();
  EXPECT_THAT(confirmed, testing::UnorderedElementsAre(ada, bo, cy));
  EXPECT_EQ(places[cy].at(0).position, 2);
}

TEST_F(OneSeat, ASlowSectorTellsPlacesEachRealSecond) {
  silent = true;
  driver.tempo.percent = 25;
  places.clear();
  run(1);  // twenty ticks, which take four seconds
  EXPECT_EQ(places[bo].size(), 4);
}

TEST_F(OneSeat, ASectorThatIsBehindWithItsCommandsStillHearsKeepAlives) {
  silent = true;
  run(10);
  for (int count = 0; count < 4096; ++count) driver.submit({cy, 1, 0, command::KeepAlive{}});
  send(ada, command::KeepAlive{});
  run(10);
  EXPECT_EQ(refusals.back().refusal, Refusal::overloaded);
  EXPECT_TRUE(body(ada));
}

TEST_F(OneSeat, ALowerCapThrowsNobodyOutAndAHigherOneLetsWaitersIn) {
  const auto load_under = [&](const World& content, std::vector<Record> records) {
    Sector sector({content, 1, near, 0, driver.time()}, std::move(records));
    sector.step({.time = driver.time()});
    return sector;
  };
  const auto roomier = with_rules("cap: 2").load();
  Sector two = load_under(
      *roomier, {stored<PlayerRecord>(cy), stored<PlayerRecord>(bo), stored<PlayerRecord>(ada)});
  EXPECT_TRUE(two.state().bodies.find(bo));
  const auto tighter = with_rules("cap: 1").load();
  const Sector one = load_under(*tighter, two.take_changes().records);
  EXPECT_EQ(one.census().players, 2);
  EXPECT_EQ(one.census().queued, 1);
  EXPECT_THAT(inspect::admission_violations(one.state()), ElementsAre("near is over its cap"));
}

TEST(Caps, AQueueThatContradictsTheRecordsIsAViolation) {
  const auto world = Sketch().load();
  SectorState state{.now = {*world, 1, SectorRef{0}, 0, {}}};
  PlayerRecord player = new_player(*world, "Ada");
  player.online = true;
  player.queued_at = {};
  state.records.add(player);
  EXPECT_THAT(inspect::admission_violations(state),
              ElementsAre(HasSubstr("has no body"), HasSubstr("not that of its records")));
  state.bodies.add({.id = player.id});
  EXPECT_THAT(inspect::admission_violations(state), Contains(HasSubstr("queued and has a body")));
}

TEST(Caps, AGateToAFullSectorIsRefusedUntilThereIsRoom) {
  Doorway stage(with_rules("caps: {beyond: 1}"));
  const RecordId ada = stage.join_beyond("Ada");
  const RecordId bo = stage.join_at_gate("Bo");
  EXPECT_EQ(stage.order(bo, command::UsePortal{stage.gate}), Refusal::sector_full);
  EXPECT_THAT(stage.receipts, IsEmpty());
  stage.order(ada, command::Logout{});
  EXPECT_EQ(stage.order(bo, command::UsePortal{stage.gate}), Refusal::none);
}

TEST(Caps, TravellersWhoArriveAllTheSameWaitBeforeLoginsEvenInAFullQueue) {
  Doorway stage(with_rules("caps: {beyond: 1}, queue: 1"));
  std::vector<RecordId> expected{stage.join_at_gate("Cy"), stage.join_at_gate("Bo")};
  for (const char* name : {"Ada", "Di"}) stage.order(stage.join_beyond(name), command::Logout{});
  stage.driver.holds_back = [](const Mail& mail) { return !mail.to_record; };
  for (const RecordId id : expected) stage.order(id, command::UsePortal{stage.gate});
  for (const char* name : {"Ada", "Di"})
    stage.driver.send({.to_record = player_id(name), .message = Login{}});
  stage.run(0.2);
  stage.driver.holds_back = nullptr;
  stage.receipts.clear();
  stage.driver.settle();
  expected.push_back(player_id("Di"));
  EXPECT_EQ(stage.queue(stage.beyond), expected);
  EXPECT_EQ(receipts_of<receipt::Crossed>(stage).size(), 2);
}

TEST(Caps, OneWhoRisesInAFullSectorWaits) {
  Doorway stage(with_rules("caps: {near: 1}"));
  stage.join("Ada");
  const RecordId bo = stage.join_beyond("Bo");
  stage.kill(bo);
  stage.run(3);
  EXPECT_EQ(stage.order(bo, command::Respawn{}), Refusal::none);
  stage.driver.settle();
  EXPECT_THAT(stage.queue(stage.near), ElementsAre(bo));
}

// Players come, go and cross at random, while mail is late and sectors crash.
struct Crush : Doorway {
  explicit Crush(std::uint64_t seed)
      : Doorway(with_rules("cap: 3, caps: {beyond: 2}, queue: 3")), random{seed} {
    for (int number = 0; number < 12; ++number) {
      const std::string name = "p" + std::to_string(number);
      players.push_back(number % 2 == 0 ? join_at_gate(name) : join_beyond(name));
    }
    driver.holds_back = [this](const Mail&) { return random.below(4) != 0; };
  }

  void stir() {
    const RecordId id = players[random.below(players.size())];
    const SectorRef sector = driver.owner_of(id);
    const std::uint64_t roll = random.below(20);
    if (roll == 0) restart(*this, sector);
    if (roll >= 1 && roll < 6) driver.send({.to_record = id, .message = Login{}});
    if (roll >= 6 && roll < 11) send(id, command::Logout{});
    if (roll >= 11) send(id, command::UsePortal{sector == near ? gate : gate_from("beyond")});
  }

  // Nobody who was waiting is overtaken, except a login by a traveller.
  void check_order(SectorRef sector, const std::vector<RecordId>& before) {
    const std::vector<RecordId> after = queue(sector);
    const auto only_those_in = [](std::vector<RecordId> list, const std::vector<RecordId>& other) {
      std::erase_if(list, [&](RecordId id) { return std::ranges::count(other, id) == 0; });
      return list;
    };
    const std::vector<RecordId> stayed = only_those_in(before, after);
    ASSERT_EQ(stayed, only_those_in(after, before));
    if (stayed.empty()) return;
    for (auto it = std::ranges::find(before, stayed.front()); it != before.end(); ++it)
      ASSERT_FALSE(state(sector).bodies.find(*it));
    for (auto it = after.begin(); *it != stayed.back(); ++it) {
      if (std::ranges::count(before, *it) > 0) continue;
      ++overtakings;
      ASSERT_FALSE(state(sector).records.get<PlayerRecord>(*it).receipts.empty());
      ASSERT_LT(state(sector).records.get<PlayerRecord>(*it).queued_at, GameTime{});
    }
  }

  Random random;
  std::vector<RecordId> players;
  int overtakings = 0;
};

TEST(CapsProperty, NoSectorIsEverOverItsCapAndWhoeverCameFirstIsServedFirst) {
  int overtakings = 0;
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    SCOPED_TRACE(seed);
    Crush crush(seed);
    for (int tick = 0; tick < 1000 && !testing::Test::HasFailure(); ++tick) {
      const std::map<SectorRef, std::vector<RecordId>> before{
          {crush.near, crush.queue(crush.near)}, {crush.beyond, crush.queue(crush.beyond)}};
      crush.stir();
      crush.run(tick_seconds);
      for (const auto& [sector, queue] : before) {
        ASSERT_THAT(inspect::admission_violations(crush.state(sector)), IsEmpty());
        crush.check_order(sector, queue);
      }
    }
    EXPECT_THAT(crush.violations(), IsEmpty());
    overtakings += crush.overtakings;
  }
  EXPECT_GT(overtakings, 0);
}

}  // namespace
}  // namespace yonder::test

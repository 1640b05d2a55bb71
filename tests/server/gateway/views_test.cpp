#include <gmock/gmock.h>

#include "sim/core/random.h"
#include "tests/server/gateway/rig.h"

namespace yonder::test {
namespace {

constexpr float keep_m = 44;

struct Views : testing::Test, Rig {
  explicit Views(const GatewayLimits& given = {}) : Rig(given) {}

  Appearance& put(std::uint64_t number, float x, MapRef map = street) {
    return in_town.place(monster(number), {map, {x, 0, 0}}).appearance;
  }
  const v1::Entity* seen(std::uint64_t number) const {
    return picture.entity(monster(number).value);
  }

  FakeClient& client = join();
  client::Picture& picture = client.picture;
};

TEST_F(Views, EnteringAMapTellsItsBoundsAndPortals) {
  EXPECT_EQ(picture.map.name(), "street");
  EXPECT_EQ(picture.map.bounds().max().x(), 200);
  ASSERT_EQ(picture.map.portals_size(), 2);
  EXPECT_EQ(picture.map.portals(0).ShortDebugString(),
            R"(id: 1 label: "Hatch" region { min { x: 1 z: 1 } max { x: 2 z: 2 } } )"
            R"(entry { x: 1 z: 2 } reach_m: 1.5 to_map: "cellar" type: PORTAL_TYPE_DOOR)");
  EXPECT_EQ(picture.map.portals(1).type(), v1::PORTAL_TYPE_GATE);
}

TEST_F(Views, ThePlayersOwnStateIsExactAndIsNoEntity) {
  in_town.place(ada, {street, {1.23456F, 0, -7.5F}}).appearance.health = 61;
  step(in_town);
  EXPECT_EQ(picture.position(), Vec3(1.23456F, 0, -7.5F));
  EXPECT_EQ(picture.own.condition().health(), 61);
  EXPECT_EQ(std::pair(picture.tick, picture.time_ms), std::pair(2L, 6000L));
  EXPECT_TRUE(picture.entities.empty());
}

TEST_F(Views, SomebodyWhoGainsATitleInSightAppearsAgainWithIt) {
  const Appearance heir = put(1, 3);
  step(in_town);
  in_town.next.cells.push_back({.cell = cell_at(world->atlas, {street, heir.position}),
                                .left = {heir.id},
                                .entered = {{.appearance = heir, .title = "Innkeeper"}}});
  step(in_town);
  EXPECT_EQ(picture.entities.size(), 1);
  EXPECT_EQ(seen(1)->title(), "Innkeeper");
}

TEST_F(Views, AnEntityComesWithAllThatCanBeSeenOfIt) {
  put(1, 0) = {monster(1), {1}, {-1.5F, 2, 3}, {-1, 0, 0}, 9, BodyState::casting, ada, {0}, {0}};
  step(in_town);
  EXPECT_EQ(seen(1)->ShortDebugString(),
            "handle: 1 id: " + std::to_string(monster(1).value) +
                R"( type: ENTITY_TYPE_MONSTER name: "somebody" x_cm: -150 y_cm: 200 z_cm: 300)"
                " heading: 192 condition { kind_id: 2 health: 9 state: BODY_STATE_CASTING"
                " target_id: " +
                std::to_string(ada.value) + " casting_skill_id: 1 activity_id: 1 }");
}

TEST_F(Views, TheOwnStateHasWhatPredictionAndASkillBarNeed) {
  const auto frame = in_town.step();
  PlayerStatus& status = frame->players.at(0);
  status.energy = 7;
  status.cooldowns = {{SkillRef{1}, 90}};
  status.run_m_per_s = 2.5F;
  status.path = {{1, 0, 2}};
  status.lead_ticks = -1;
  gateway.publish(frame);
  runtime.advance();
  EXPECT_THAT(picture.own.ShortDebugString(),
              testing::EndsWith("energy: 7 stats: 100 stats: 5 cooldowns { skill_id: 2 ready_tick: "
                                "90 } run_m_per_s: 2.5 lead_ticks: -1 path { x: 1 z: 2 }"));
}

TEST_F(Views, AChangeOfStatusShieldOrEquipmentIsNews) {
  Appearance& body = put(1, 3);
  step(in_town);
  body.statuses = {{StatusRef{0}, 2, 50}};
  body.worn = {ItemRef{1}};
  body.shield = 4;
  step(in_town);
  EXPECT_EQ(seen(1)->condition().ShortDebugString(),
            "state: BODY_STATE_IDLE shield: 4 statuses { status_id: 1 stacks: 2 end_tick: 50 } "
            "worn_item_ids: 2");
}

TEST_F(Views, ContainersHaveASortAndPlayersTheirLooks) {
  const RecordId chest = RecordId::from_hash(RecordType::container, 256);
  in_town.place(chest, {street, {}}).sort = ContainerSort::corpse;
  in_town.place(character("Bo"), {street, {}}).looks = "cmVk";
  step(in_town);
  EXPECT_EQ(picture.entity(chest.value)->type(), v1::ENTITY_TYPE_CONTAINER);
  EXPECT_EQ(picture.entity(chest.value)->container_sort(), v1::CONTAINER_SORT_CORPSE);
  EXPECT_FALSE(picture.entity(chest.value)->has_condition());
  EXPECT_EQ(picture.entity(character("Bo").value)->looks(), "red");
}

TEST_F(Views, AHiddenBodyIsKnownToItsOwnPlayerAlone) {
  const RecordId bo = character("Bo");
  const client::Picture& bos = join("Bo").picture;
  put(1, 3).target = bo;
  step(in_town);
  ASSERT_TRUE(picture.entity(bo.value));
  in_town.bodies[bo].appearance.hidden = true;
  in_town.strike(bo, monster(1), 1);
  in_town.strike(monster(1), bo, 2);
  step(in_town);
  EXPECT_FALSE(picture.entity(bo.value));
  EXPECT_EQ(seen(1)->condition().target_id(), 0);
  ASSERT_EQ(picture.strikes.size(), 1);
  EXPECT_EQ(picture.strikes[0].attacker_id(), 0);

  EXPECT_TRUE(bos.own.hidden());
  EXPECT_EQ(bos.entity(monster(1).value)->condition().target_id(), bo.value);
  ASSERT_EQ(bos.strikes.size(), 2);
  EXPECT_EQ(bos.strikes[0].attacker_id(), bo.value);
}

TEST_F(Views, PacingOnTheEdgeOfRangeDoesNotFlicker) {
  for (const auto& [x, visible] : std::vector<std::pair<float, bool>>{
           {41, false}, {39, true}, {41, true}, {43, true}, {45, false}, {41, false}}) {
    put(1, x);
    step(in_town);
    EXPECT_EQ(seen(1) != nullptr, visible) << x;
  }
}

TEST_F(Views, ADoorSwapsOneMapsEntitiesForTheOthers) {
  put(1, 3);
  put(2, 3, cellar);
  step(in_town);
  EXPECT_TRUE(seen(1) && !seen(2));
  in_town.place(ada, {cellar, {}});
  step(in_town);
  EXPECT_EQ(picture.map.name(), "cellar");
  EXPECT_TRUE(!seen(1) && seen(2));
}

TEST_F(Views, ALateFrameFromTheSectorBehindDoesNotPullThePlayerBack) {
  const auto still_here = in_town.step();
  in_town.send_off(ada);
  in_wilds.place(ada, {moor, {}}).login = 1;
  std::vector<std::string> maps;
  client.after_each_message = [&] {
    if (client.last.update().has_map()) maps.push_back(picture.map.name());
  };
  step(in_wilds);
  gateway.publish(still_here);
  settle();
  step(in_town);
  step(in_wilds);
  EXPECT_THAT(maps, testing::ElementsAre("moor"));
  EXPECT_TRUE(picture.in_sector());
}

TEST_F(Views, WhatALostSectorDoesNotPublishAgainIsGone) {
  put(1, 3);
  put(2, 4);
  step(in_town);
  gateway.report(town, SectorCondition::lost);
  in_town.bodies.erase(monster(1));
  in_town.forget_what_was_published();
  step(in_town);
  EXPECT_TRUE(!seen(1) && seen(2));
}

TEST_F(Views, TargetsAndAttackersOutOfRangeAreNotNamed) {
  put(1, 30).target = monster(2);
  put(2, 50);
  step(in_town);
  in_town.strike(monster(1), monster(2), 1);
  in_town.strike(monster(2), monster(1), 2);
  step(in_town);
  EXPECT_EQ(seen(1)->condition().target_id(), 0);
  ASSERT_EQ(picture.strikes.size(), 1);
  EXPECT_EQ(picture.strikes[0].damage(), 2);
  EXPECT_EQ(picture.strikes[0].attacker_id(), 0);
  put(2, 35);
  step(in_town);
  EXPECT_EQ(seen(1)->condition().target_id(), monster(2).value);
}

TEST_F(Views, TheBlowThatFellsABodyIsToldAsItGoes) {
  put(1, 2);
  step(in_town);
  in_town.strike(ada, monster(1), 30);
  in_town.bodies.erase(monster(1));
  step(in_town);
  EXPECT_FALSE(seen(1));
  EXPECT_EQ(picture.strikes.at(0).attacker_id(), ada.value);
}

TEST_F(Views, ALineReachesOnlyThePlayerWhoHeardIt) {
  const FakeClient& other = join("Bo");
  in_town.next.lines.push_back({ada, monster(1), "Cook", {0}, "Hello"});
  step(in_town);
  EXPECT_EQ(picture.lines.at(0).text(), "Hello");
  EXPECT_TRUE(other.picture.lines.empty());
}

TEST_F(Views, ARunningEntityTakesAtMostEightBytes) {
  constexpr int crowd = 150;
  for (int tick = 0; tick < 20; ++tick) {
    for (int number = 1; number <= crowd; ++number) {
      Appearance& body = put(number, static_cast<float>(number + 2 * tick) / 5);
      body.position.z = static_cast<float>(-tick) / 3;
      body.facing = {std::sin(tick + number), 0, std::cos(tick + number)};
    }
    step(in_town);
  }
  EXPECT_EQ(client.last.update().moves().handles_size(), crowd);
  EXPECT_LE(client.last_bytes, 8 * crowd);
}

TEST_F(Views, ASlowClientGetsOneMergedUpdateAndTheNewestEvents) {
  client.stalled = true;
  put(1, 0);
  step(in_town);
  const std::int64_t updates = picture.updates;
  for (int tick = 1; tick <= 200; ++tick) {
    put(1, static_cast<float>(tick) / 10);
    in_town.strike(monster(1), ada, tick);
    in_town.next.lines.push_back({.player = ada, .line = {0}, .text = std::to_string(tick)});
    step(in_town);
  }
  client.catch_up();
  runtime.advance();
  EXPECT_EQ(picture.updates, updates + 1);
  EXPECT_EQ(seen(1)->x_cm(), 2000);
  EXPECT_EQ(picture.strikes.size(), 128);
  EXPECT_EQ(picture.strikes.back().damage(), 200);
  EXPECT_EQ(picture.lines.size(), 32);
  EXPECT_EQ(picture.lines.back().text(), "200");
  EXPECT_EQ(client.last.update().events_dropped(), (200 - 128) + (200 - 32));
}

TEST_F(Views, AConditionThatChangesBackOrCrossesCellsIsNotToldAgain) {
  Appearance& body = put(1, 31);
  client.stalled = true;
  step(in_town);
  for (const std::int32_t health : {5, 0}) {
    body.health = health;
    step(in_town);
  }
  put(1, 33);
  step(in_town);
  client.catch_up();
  runtime.advance();
  EXPECT_EQ(client.last.update().moves().handles_size(), 1);
  EXPECT_TRUE(client.last.update().changed().empty());
}

struct TightBudget : Views {
  TightBudget() : Views({.entity_bytes = 1}) {}
};

TEST_F(TightBudget, AnAttackerComesFirstAndThenTheNearest) {
  put(1, 20);
  put(2, 5);
  put(3, 35).target = ada;
  for (const int next : {3, 2, 1}) {
    EXPECT_FALSE(seen(next));
    step(in_town);
    EXPECT_TRUE(seen(next));
  }
}

TEST_F(TightBudget, TheFarthestIsNotStarvedByThoseWhoNeverStandStill) {
  put(1, 39);
  for (int tick = 0; tick < 40; ++tick) {
    put(2, static_cast<float>(tick % 2));
    step(in_town);
  }
  EXPECT_TRUE(seen(1));
}

// Bodies that come, go, jump, hide, fight and change maps at random, the player among them.
struct Bedlam : Rig {
  static constexpr std::uint64_t bodies = 40;

  Bedlam(std::uint64_t seed, std::size_t budget) : Rig({.entity_bytes = budget}), random{seed} {}

  RecordId anyone() {
    const std::uint64_t number = random.below(bodies);
    return number == 0 ? ada : monster(number);
  }
  Vec3 offset(float reach_m) {
    return {random.between(-reach_m, reach_m), random.unit(), random.between(-reach_m, reach_m)};
  }

  void stir(RecordId id) {
    if (!in_town.bodies.contains(id) || random.below(20) == 0) {
      in_town.place(id, {random.below(4) == 0 ? cellar : street, offset(55)});
    } else if (id != ada && random.below(20) == 0) {
      in_town.bodies.erase(id);
    } else {
      Appearance& appearance = in_town.bodies[id].appearance;
      appearance.position += offset(3);
      appearance.health = static_cast<std::int32_t>(random.below(3));
      appearance.target = anyone();
      appearance.hidden = random.below(6) == 0;
    }
  }

  // A strike's damage is its serial number.
  void strike(RecordId attacker, RecordId target) {
    if (!in_town.bodies.contains(attacker) || !in_town.bodies.contains(target)) return;
    in_town.strike(attacker, target, static_cast<std::int32_t>(strikes.size()));
    strikes.emplace_back(near(attacker, keep_m), near(target, keep_m));
  }

  bool near(RecordId id, float range_m) const {
    if (!in_town.bodies.contains(id)) return false;
    if (id != ada && in_town.bodies.at(id).appearance.hidden) return false;
    const Location eye = in_town.bodies.at(ada).location();
    const Location there = in_town.bodies.at(id).location();
    return eye.map == there.map && within(eye.position, there.position, range_m);
  }

  void expect_nothing_out_of_range(const FakeClient& client) const {
    const v1::Update& update = client.last.update();
    const auto expect_near = [&](std::uint64_t id) { EXPECT_TRUE(id == 0 || near({id}, keep_m)); };
    for (const auto& [handle, entity] : client.picture.entities) expect_near(entity.id());
    for (const v1::Entity& entity : update.appeared()) {
      EXPECT_TRUE(near({entity.id()}, view_m));
      expect_near(entity.condition().target_id());
    }
    for (const v1::Change& change : update.changed()) expect_near(change.condition().target_id());
    expect_near(update.own().condition().target_id());
    for (const v1::Strike& told : update.strikes()) {
      const auto [attacker_was_near, target_was_near] = strikes.at(told.damage());
      EXPECT_TRUE(target_was_near && (attacker_was_near || told.attacker_id() == 0));
    }
  }

  void expect_the_truth(const client::Picture& picture) const {
    EXPECT_EQ(picture.position(), in_town.bodies.at(ada).appearance.position);
    for (const auto& [id, body] : in_town.bodies) {
      const v1::Entity* entity = picture.entity(id.value);
      EXPECT_TRUE(entity || id == ada || !near(id, view_m));
      if (!entity) continue;
      const Appearance& truth = body.appearance;
      EXPECT_LT(glm::distance(client::position_of(*entity), truth.position), 0.009F);
      EXPECT_EQ(entity->condition().health(), truth.health);
      const bool target_known = truth.target == ada || picture.entity(truth.target.value);
      EXPECT_EQ(entity->condition().target_id(), target_known ? truth.target.value : 0);
    }
  }

  Random random;
  std::vector<std::pair<bool, bool>> strikes;
};

TEST(ViewProperty, AnyClientConvergesToTheTruthInRangeAndLearnsNothingBeyondItOrHidden) {
  std::size_t entities_compared = 0;
  std::size_t strikes_checked = 0;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    const std::size_t budget = std::size_t{1} << (seed % 12);
    Bedlam rig(seed, budget);
    FakeClient& client = rig.join();
    client.after_each_message = [&] {
      rig.expect_nothing_out_of_range(client);
      v1::Update entities;
      *entities.mutable_appeared() = client.last.update().appeared();
      *entities.mutable_moves() = client.last.update().moves();
      *entities.mutable_changed() = client.last.update().changed();
      EXPECT_LE(entities.ByteSizeLong(), budget + 80);  // the last one may cross the line
    };
    client.stalled = true;
    for (int tick = 0; tick < 80; ++tick) {
      for (int count = 0; count < 15; ++count) rig.stir(rig.anyone());
      for (int count = 0; count < 4; ++count) rig.strike(rig.anyone(), rig.anyone());
      rig.step(rig.in_town);
      if (rig.random.below(1 + seed % 7) != 0) continue;
      client.catch_up();
      rig.runtime.advance();
    }
    client.stalled = false;
    client.catch_up();
    for (std::uint64_t tick = 0; tick < 2 * Bedlam::bodies; ++tick) rig.step(rig.in_town);
    rig.expect_the_truth(client.picture);
    entities_compared += client.picture.entities.size();
    strikes_checked += client.picture.strikes.size();
  }
  EXPECT_GT(entities_compared, 200);
  EXPECT_GT(strikes_checked, 1000);
}

}  // namespace
}  // namespace yonder::test

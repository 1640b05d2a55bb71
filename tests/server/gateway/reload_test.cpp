#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <random>

#include "server/gateway/lexicon.h"
#include "tests/server/gateway/rig.h"

namespace yonder::test {
namespace {

using namespace std::chrono_literals;
using client::id_of;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

template <class Definition>
void put_first(Catalog<Definition>& catalog, const Definition& first) {
  const Catalog<Definition> rest = std::exchange(catalog, {});
  catalog.add(first);
  for (const Definition& definition : rest) catalog.add(definition);
}

constexpr SectorRef new_town{1};
constexpr SkillRef new_slash{0};

// Bite is gone and kick is new. The sectors and the stats have moved up by one.
std::shared_ptr<World> revised() {
  auto world = std::make_shared<World>(*stage_world());
  world->skills = {};
  world->skills.add({.name = "slash", .range_m = 9});
  const SkillRef kick = world->skills.add({.name = "kick"});
  world->kinds[world->players.kind].prowess.skills = {new_slash, kick};
  put_first(world->stats, {"armour"});
  put_first(world->atlas.sectors, {"annex"});
  for (const MapRef map : world->atlas.maps.refs()) ++world->atlas.maps[map].sector.index;
  world->players.party.size = 9;
  world->languages = {"de", "en"};
  return world;
}

struct Reloading : testing::Test, Rig {
  const v1::Definitions& definitions() const { return client.picture.welcome.definitions(); }
  std::uint32_t skill(std::string_view name) const { return id_of(definitions().skills(), name); }

  // The town runs again, on the new content, with the bodies that it had.
  void run_anew() {
    anew.bodies = in_town.bodies;
    gateway.report(new_town, SectorCondition::running);
    step(anew);
  }

  std::shared_ptr<World> newer = revised();
  StageSector anew{*newer, new_town};
  FakeClient& client = join();
  const std::uint32_t bite = skill("bite");
  const std::uint32_t slash = skill("slash");
};

TEST_F(Reloading, AnUpdateBringsTheNewWelcomeOnceAndIdsKeepTheirMeaning) {
  const v1::Welcome before = client.picture.welcome;
  gateway.adopt(newer);
  runtime.advance(3s);
  const v1::Welcome& welcome = client.picture.welcome;
  EXPECT_EQ(client.picture.welcomes, 2);
  EXPECT_EQ(skill("slash"), slash);
  EXPECT_EQ(client.picture.skill(slash)->range_m(), 9);
  EXPECT_EQ(client.picture.skill(bite), nullptr);
  EXPECT_THAT(welcome.skill_ids(), ElementsAre(slash, 3));
  EXPECT_EQ(welcome.limits().party_size(), 9);
  EXPECT_EQ(welcome.language(), "de");
  EXPECT_EQ(welcome.character_name(), before.character_name());
  EXPECT_FALSE(client.ending);
}

TEST_F(Reloading, ACommandIsHeldThroughItAndKeepsItsMeaningOrIsToldWhatWasRemoved) {
  const std::uint64_t out = client.send(client::use_skill(slash, 0));
  const std::uint64_t lapsed = client.send(client::use_skill(bite, 0));
  runtime.advance();
  gateway.report(town, SectorCondition::moving);
  const std::uint64_t held = client.send(client::use_skill(slash, 0));
  runtime.advance();
  gateway.adopt(newer);
  const std::uint64_t late = client.send(client::use_skill(bite, 0));
  settle();
  run_anew();

  std::vector<std::uint64_t> sent;
  for (const Command& command : shards.those<command::UseSkill>(new_town)) {
    sent.push_back(command.sequence);
    EXPECT_EQ(std::get<command::UseSkill>(command.action).skill, new_slash);
  }
  EXPECT_THAT(sent, ElementsAre(out, held));
  ASSERT_EQ(client.picture.refusals.size(), 2);
  for (const std::uint64_t sequence : {lapsed, late}) {
    EXPECT_EQ(client.refusal(sequence), v1::REFUSAL_REASON_UNKNOWN_SKILL);
    EXPECT_THAT(client.picture.refusal(sequence)->explanation(),
                HasSubstr("removed the skill 'bite'"));
  }
}

TEST_F(Reloading, ASectorThatStillRunsTheOldContentAnswersForWhatItWasSent) {
  in_town.bodies[ada].last_sequence = client.send(client::use_skill(bite, 0));
  gateway.adopt(newer);
  run_anew();
  EXPECT_EQ(shards.before_reload[town].back().sequence, 1);
  EXPECT_EQ(client.picture.last_sequence, 1);
  EXPECT_THAT(client.picture.refusals, IsEmpty());
}

TEST_F(Reloading, WhatWaitedForASlowClientKeepsItsMeaning) {
  in_town.place(monster(1), {street, {1, 0, 1}}).appearance.casting = world->skills.find("bite");
  step(in_town);
  const std::uint32_t handle = client.picture.entity(monster(1).value)->handle();
  client.stalled = true;
  runtime.advance(1s);
  in_town.place(monster(2), {street, {2, 0, 2}}).appearance.casting = world->skills.find("slash");
  in_town.next.cells.push_back({.strikes = {{monster(1), ada, world->skills.find("slash"), 5}}});
  in_town.next.cells.back().cell.map = street;
  const std::shared_ptr<Frame> frame = in_town.step();
  frame->players[0].stats[world->stats.find("damage")] = 7;
  gateway.publish(frame);
  gateway.adopt(newer);
  client.stalled = false;
  client.catch_up();
  settle();

  const client::Picture& picture = client.picture;
  EXPECT_EQ(picture.entity(monster(1).value)->handle(), handle);
  EXPECT_EQ(picture.entity(monster(1).value)->condition().casting_skill_id(), 0);
  EXPECT_EQ(picture.entity(monster(2).value)->condition().casting_skill_id(), slash);
  EXPECT_EQ(picture.strikes.at(0).skill_id(), slash);
  EXPECT_EQ(picture.stat("damage"), 7);
}

TEST_F(Reloading, AMapIsToldAgainOnlyIfItWasEdited) {
  int maps_told = 0;
  client.after_each_message = [&] { maps_told += client.last.update().has_map() ? 1 : 0; };
  in_town.place(monster(1), {street, {30, 0, 1}});
  step(in_town);
  gateway.adopt(newer);
  settle();
  EXPECT_EQ(maps_told, 0);

  const std::shared_ptr<World> edited = revised();
  edited->atlas.maps[street].portals.erase(edited->atlas.maps[street].portals.begin());
  edited->atlas.maps[street].cell_m = 5;
  gateway.adopt(edited);
  settle();
  EXPECT_EQ(maps_told, 1);
  ASSERT_EQ(client.picture.map.portals_size(), 1);
  EXPECT_EQ(client.picture.map.portals(0).id(), 2);
  EXPECT_NE(client.picture.entity(monster(1).value), nullptr);
}

TEST_F(Reloading, ACharacterThatIsGivenAnotherKindIsWelcomedAsThat) {
  roster.records.at(ada).kind = world->kinds.find("otter");
  gateway.confirm({.characters = {roster.records.at(ada)}});
  settle();
  EXPECT_EQ(client.picture.welcome.kind_id(), id_of(definitions().kinds(), "otter"));
  EXPECT_THAT(client.picture.welcome.skill_ids(), ElementsAre(bite));
}

TEST_F(Reloading, APlayerOnAMapThatTheGatewayIsYetToHavePlaysOnAndMissesNoReceipt) {
  gateway.cannot_serve({ada, "no such map"});
  in_town.bodies[ada].last_sequence = client.send(client::stop());
  const std::shared_ptr<Frame> frame = in_town.step();
  frame->players[0].location.map = {};
  gateway.publish(frame);
  runtime.advance(2s);
  EXPECT_EQ(client.picture.last_sequence, 1);

  PlayerRecord committed = roster.records.at(ada);
  committed.receipts = {{1}, {2}};
  committed.last_receipt = 2;
  gateway.adopt(newer);
  gateway.confirm({.receipts = {{ada, {2}}}, .characters = {committed}});
  run_anew();
  runtime.advance(2 * GatewayLimits{}.time_to_agree);
  EXPECT_FALSE(client.ending);
  EXPECT_EQ(client.picture.receipts.size(), 2);
}

TEST_F(Reloading, ADisagreementThatLastsSendsThePlayerElsewhere) {
  gateway.cannot_serve({ada, "no such map"});
  runtime.advance(GatewayLimits{}.time_to_agree - 1s);
  EXPECT_FALSE(client.ending);
  gateway.cannot_serve({ada, "no such map"});
  runtime.advance(2s);
  EXPECT_EQ(client.ending, Ending::unavailable);
  EXPECT_THAT(shards.those<command::Logout>(town), IsEmpty());
}

TEST(RetiredIds, TooManyEndTheStreamsWithNoLogoutAndNumberAfresh) {
  Rig rig({.retired_ids = 0});
  const FakeClient& client = rig.join();
  rig.gateway.adopt(revised());
  rig.settle();
  EXPECT_EQ(client.ending, Ending::unavailable);
  EXPECT_THAT(rig.shards.those<command::Logout>(new_town), IsEmpty());
  const FakeClient& again = rig.ask_to_join("Ada");
  rig.gateway.confirm(rig.confirming(rig.last_login_as(2)));
  rig.settle();
  EXPECT_EQ(id_of(again.picture.welcome.definitions().skills(), "slash"), 1);
}

TEST(NumberingProperty, NoIdEverChangesItsName) {
  std::mt19937_64 random(1);
  std::vector<std::string> all{"a", "b", "c", "d", "e", "f", "g"};
  Numbering numbering;
  std::map<std::uint32_t, std::string> meanings;
  for (int reload = 0; reload < 300; ++reload) {
    std::ranges::shuffle(all, random);
    const std::vector names(all.begin(), all.begin() + static_cast<int>(random() % all.size()));
    numbering.adopt(names);
    for (std::uint32_t index = 0; index < names.size(); ++index) {
      const std::uint32_t id = numbering.id_at(index);
      ASSERT_EQ(meanings.try_emplace(id, names[index]).first->second, names[index]);
      ASSERT_EQ(numbering.index_of(id), index);
    }
    ASSERT_EQ(numbering.retired(), meanings.size() - names.size());
  }
  EXPECT_EQ(meanings.size(), all.size());
}

}  // namespace
}  // namespace yonder::test

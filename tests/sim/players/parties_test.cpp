#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "sim/inspect/party_violations.h"
#include "tests/sim/players/rig.h"

namespace yonder::test {
namespace {

using command::AnswerInvitation;
using command::Invite;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// Parties of three at most. Ada and Cy are in one sector, and Bo and Di in the other.
class Parties : public testing::Test {
 public:
  Parties() {
    stage.cross(bo, "field#2");
    stage.cross(di, "field#2");
  }
  void TearDown() override { EXPECT_THAT(stage.violations(), IsEmpty()); }

  Refusal settled(RecordId player, const command::Action& action) {
    const Refusal refusal = stage.order(player, action);
    stage.driver.settle();
    return refusal;
  }
  void recruit(RecordId leader, RecordId guest) {
    ASSERT_EQ(settled(leader, Invite{guest}), Refusal::none);
    ASSERT_EQ(settled(guest, AnswerInvitation{true}), Refusal::none);
  }
  Company company(RecordId player) const { return stage.stored<PlayerRecord>(player).company; }
  std::vector<std::string> roster(RecordId player) const {
    const std::vector<Member> members = company(player).members;
    std::vector<std::string> names(members.size());
    std::ranges::transform(members, names.begin(), &Member::name);
    return names;
  }

  Stage stage{with_rules("party: {size: 3, invitation_lasts: 20s, limit: {every: 1h, burst: 6}}")};
  RecordId ada = stage.join("Ada");
  RecordId bo = stage.join("Bo");
  RecordId cy = stage.join("Cy");
  RecordId di = stage.join("Di");
};

TEST_F(Parties, HoldTogetherThroughGatesLogoutsAndRestarts) {
  settled(ada, Invite{bo});
  EXPECT_EQ(company(bo).invited_by.name, "Ada");
  EXPECT_THAT(company(ada).invited, ElementsAre(bo));
  settled(bo, AnswerInvitation{true});
  stage.cross(ada, "field#2");
  settled(bo, command::Logout{});
  for (const SectorRef sector : stage.world->atlas.sectors.refs()) restart(stage, sector);
  recruit(ada, cy);
  EXPECT_THAT(roster(bo), ElementsAre("Ada", "Bo", "Cy"));
  EXPECT_EQ(company(bo).leader, ada);
  EXPECT_EQ(settled(ada, Invite{di}), Refusal::party_full);
}

TEST_F(Parties, OnlyTheLeaderInvitesExpelsAndPromotes) {
  EXPECT_EQ(settled(ada, command::Expel{bo}), Refusal::no_party);
  EXPECT_EQ(settled(ada, command::LeaveParty{}), Refusal::no_party);
  EXPECT_EQ(settled(ada, Invite{ada}), Refusal::invalid_target);
  recruit(ada, bo);
  EXPECT_EQ(settled(ada, Invite{bo}), Refusal::in_party);
  EXPECT_EQ(settled(ada, command::Promote{cy}), Refusal::invalid_target);
  EXPECT_EQ(settled(bo, Invite{cy}), Refusal::not_leader);
  EXPECT_EQ(settled(bo, command::Expel{ada}), Refusal::not_leader);
  recruit(ada, cy);
  settled(ada, command::Promote{bo});
  settled(bo, command::Expel{ada});
  EXPECT_FALSE(company(ada).party);
  EXPECT_THAT(roster(cy), ElementsAre("Bo", "Cy"));
}

TEST_F(Parties, ALeaderWhoHasJustHandedOverCanExpelNobody) {
  recruit(ada, bo);
  stage.send(ada, command::Promote{bo});
  settled(ada, command::Expel{bo});
  EXPECT_EQ(company(ada).leader, bo);
}

TEST_F(Parties, TheLongestStandingMemberSucceedsAndTheLastIsLeftWithNoParty) {
  recruit(ada, bo);
  recruit(ada, cy);
  settled(ada, command::LeaveParty{});
  EXPECT_EQ(company(cy).leader, bo);
  settled(cy, command::LeaveParty{});
  EXPECT_EQ(company(bo), Company{});
  EXPECT_THAT(stage.all<PartyRecord>(), IsEmpty());
}

TEST_F(Parties, AnInvitationEndsWhenItIsDeclinedWithdrawnOrLapses) {
  for (const RecordId guest : {bo, cy, di}) settled(ada, Invite{guest});
  settled(bo, AnswerInvitation{false});
  settled(ada, command::Expel{cy});
  EXPECT_THAT(company(ada).invited, ElementsAre(di));
  EXPECT_EQ(settled(cy, AnswerInvitation{true}), Refusal::no_invitation);
  restart(stage, stage.driver.owner_of(ada));
  stage.run(21);
  EXPECT_EQ(company(di), Company{});
  EXPECT_THAT(stage.all<PartyRecord>(), IsEmpty());
}

TEST_F(Parties, OfTwoInvitationsAtOnceOneStands) {
  stage.send(ada, Invite{cy});
  settled(bo, Invite{cy});
  ASSERT_EQ(stage.all<PartyRecord>().size(), 1);
  EXPECT_EQ(company(cy).invited_by.id, stage.all<PartyRecord>()[0].leader);
}

TEST_F(Parties, TwoWhoInviteEachOtherCanStillMakeOneParty) {
  stage.send(ada, Invite{bo});
  settled(bo, Invite{ada});
  settled(bo, AnswerInvitation{true});
  EXPECT_THAT(roster(ada), ElementsAre("Ada", "Bo"));
  EXPECT_EQ(stage.all<PartyRecord>().size(), 1);
}

TEST_F(Parties, AnAcceptanceThatCrossesTheDisbandingJoinsNothing) {
  settled(ada, Invite{bo});
  stage.send(ada, command::LeaveParty{});
  stage.run(tick_seconds);
  EXPECT_EQ(settled(bo, AnswerInvitation{true}), Refusal::none);
  EXPECT_EQ(company(bo), Company{});
}

TEST_F(Parties, AnAcceptanceOfAWithdrawnInvitationDoesNotAnswerTheNext) {
  recruit(ada, cy);
  settled(ada, Invite{bo});
  stage.send(ada, command::Expel{bo});
  stage.order(ada, Invite{bo});
  EXPECT_EQ(settled(bo, AnswerInvitation{true}), Refusal::none);
  EXPECT_THAT(roster(ada), ElementsAre("Ada", "Cy"));
}

TEST_F(Parties, OfTwoWhoAcceptTheLastSeatOneGetsIt) {
  recruit(ada, bo);
  settled(ada, Invite{cy});
  settled(ada, Invite{di});
  stage.send(cy, AnswerInvitation{true});
  EXPECT_EQ(settled(di, AnswerInvitation{true}), Refusal::none);
  EXPECT_EQ(roster(ada).size(), 3);
  EXPECT_NE(company(cy) == Company{}, company(di) == Company{});
}

TEST_F(Parties, ADeletedCharacterLeavesAndIsInvitedNoMore) {
  recruit(ada, bo);
  recruit(ada, cy);
  settled(ada, command::Logout{});
  ASSERT_TRUE(delete_character(stage, ada).done);
  EXPECT_THAT(roster(bo), ElementsAre("Bo", "Cy"));
  settled(bo, Invite{ada});
  EXPECT_THAT(company(bo).invited, IsEmpty());
}

TEST_F(Parties, ALeadersRequestsAreLimitedEvenAcrossParties) {
  for (int round = 0; round < 6; ++round) {
    ASSERT_EQ(settled(ada, Invite{bo}), Refusal::none);
    settled(ada, command::LeaveParty{});
  }
  EXPECT_EQ(settled(ada, Invite{bo}), Refusal::too_fast);
}

TEST_F(Parties, ASectorThatContentHasDroppedDisbandsItsParties) {
  recruit(ada, bo);
  settled(ada, Invite{cy});
  const GameTime now = stage.driver.time();
  Sector dropped({*stage.world, 1, {}, 0, now}, {stage.all<PartyRecord>().at(0)});
  dropped.step({.time = now});
  const Changes changes = dropped.take_changes();
  EXPECT_THAT(changes.destroyed, ElementsAre(company(ada).party));

  Sketch renamed;
  replace(renamed, "world.yaml", "near: [", "nigh: [");
  Stage after(renamed);
  for (const RecordId player : {ada, bo, cy}) carry_over(stage, player, after);
  EXPECT_EQ(after.order(cy, AnswerInvitation{true}), Refusal::no_invitation);
  EXPECT_EQ(after.order(ada, command::Promote{bo}), Refusal::no_party);
  EXPECT_EQ(after.order(ada, command::LeaveParty{}), Refusal::none);
  for (const Mail& mail : changes.sent) after.driver.send(mail);
  after.run(10);
  for (const PlayerRecord& player : after.all<PlayerRecord>()) EXPECT_EQ(player.company, Company{});
}

TEST_F(Parties, TheCheckOfTheirAgreementCanFail) {
  recruit(ada, bo);
  settled(ada, Invite{cy});
  const auto spoilt = [&](const std::function<void(PartyRecord&)>& spoil) {
    std::vector<Record> records = stage.driver.records();
    for (Record& record : records)
      if (auto* party = std::get_if<PartyRecord>(&record)) spoil(*party);
    return inspect::party_violations(records);
  };
  EXPECT_THAT(spoilt([](auto& party) { party.members.pop_back(); }),
              Contains(HasSubstr("claims a party")));
  EXPECT_THAT(spoilt([&](auto& party) { party.members.push_back({di, "Di"}); }),
              Contains(HasSubstr("wrongly listed in")));
  EXPECT_THAT(spoilt([&](auto& party) { party.leader = bo; }), Contains(HasSubstr("differs")));
  EXPECT_THAT(spoilt([&](auto& party) { party.leader = di; }), Contains(HasSubstr("no member")));
  EXPECT_THAT(spoilt([&](auto& party) { party.invited[0].id = di; }),
              testing::IsSupersetOf({HasSubstr("not open"), HasSubstr("as invited")}));
  EXPECT_THAT(spoilt([](auto& party) { party = {.id = party.id}; }),
              Contains(HasSubstr("should have disbanded")));
}

// One thing that a player might do, with no wait for the mail of the last.
void act_at_random(Stage& stage, Random& random, const std::vector<PlayerRecord>& players) {
  const RecordId player = players[random.below(players.size())].id;
  const RecordId other = players[random.below(players.size())].id;
  const std::uint64_t choice = random.below(100);
  if (choice < 30) {
    stage.send(player, Invite{other});
  } else if (choice < 60) {
    stage.send(player, AnswerInvitation{choice < 56});
  } else if (choice < 66) {
    stage.send(player, command::LeaveParty{});
  } else if (choice < 72) {
    stage.send(player, command::Expel{other});
  } else if (choice < 78) {
    stage.send(player, command::Promote{other});
  } else if (choice < 94) {
    // Each stands in a gate, and one of these is it.
    for (const char* gate : {"field#2", "beyond#1"})
      stage.send(player, command::UsePortal{stage.world->atlas.portals.find(gate)});
  } else if (choice < 96) {
    stage.send(player, command::Logout{});
  } else if (choice < 99) {
    stage.driver.send({.to_record = player, .message = Login{}});
  } else {
    restart(stage, stage.driver.owner_of(player));
  }
}

TEST(RandomParties, AlwaysEndWithRecordsThatAgree) {
  Sketch sketch = with_rules("party: {size: 3, invitation_lasts: 0.4s, limit: {burst: 1000}}");
  sketch.on_field[1] = portal({2, 20}, "beyond", 2, 20);
  sketch.beyond[0] = portal({2, 20}, "field", 2, 20);
  const auto world = sketch.load();
  std::size_t full_parties = 0;
  std::size_t crossings = 0;
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    Stage stage(world, seed);
    Random random{seed};
    for (const char* name : {"Ada", "Bo", "Cy", "Di", "Ed"}) stage.join(name, 2.5F, 20.5F);
    const std::vector<PlayerRecord> players = stage.all<PlayerRecord>();
    for (int round = 0; round < 25; ++round) {
      for (int tick = 0; tick < 12; ++tick) {
        for (std::uint64_t acts = random.below(5); acts > 0; --acts)
          act_at_random(stage, random, players);
        stage.run(tick_seconds);
      }
      ASSERT_THAT(stage.violations(), IsEmpty()) << "seed " << seed << ", round " << round;
      for (const PartyRecord& party : stage.all<PartyRecord>()) {
        ASSERT_LE(party.members.size(), 3);
        full_parties += party.members.size() / 3;
      }
    }
    crossings += receipts_of<receipt::Crossed>(stage).size();
  }
  EXPECT_GT(full_parties, 10);
  EXPECT_GT(crossings, 100);
}

}  // namespace
}  // namespace yonder::test

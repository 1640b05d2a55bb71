// The contract for shards, leases, generations, orders, hints and the calendar.

#include "tests/persistence/stored_world.h"

namespace yonder::test {
namespace {

using std::chrono::hours;
using std::chrono::milliseconds;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

constexpr milliseconds instant{1};

std::vector<std::string> names_in(Registry& registry) {
  std::vector<std::string> names;
  for (const ShardEntry& entry : registry.shards()) names.push_back(entry.identity.name);
  return names;
}

TEST_P(Contract, ADatabaseThatNobodyHasJoinedIsEmpty) {
  const ClusterSurvey seen = make_backend(GetParam())->database().registry->survey();
  EXPECT_EQ(seen.world, "");
  EXPECT_THAT(seen.shards, IsEmpty());
  EXPECT_THAT(seen.sectors, IsEmpty());
}

TEST_P(Contract, TheDatabaseKeepsItsWorldAndItsSeed) {
  identity.seed = 5;
  EXPECT_EQ(registry.join({.name = "second"}, identity).seed, ~0ULL);
  identity.name = "other";
  EXPECT_THAT([&] { join("third"); }, throws<StoreRefused>("'small', not 'other'"));
  EXPECT_EQ(registry.survey().world, "small");
}

TEST_P(Contract, ASurveyShowsEachShardAsItJoinedAndLastReported) {
  const ShardId second = registry.join({"b", "10.0.0.2:7000", "1.2", {1, 3}}, identity).shard;
  const ShardReport report{true,
                           {{"town", 1, 2, 3, true, true, true, true, true, {true, 40}}, {"wood"}}};
  registry.beat(second, {}, report);
  backend->pass(milliseconds(1500));

  const std::vector<ShardEntry> shards = registry.survey().shards;
  ASSERT_THAT(shards, SizeIs(2));
  EXPECT_EQ(shards[0].report, ShardReport{});
  EXPECT_EQ(shards[1].report, report);
  EXPECT_EQ(shards[1].pulse, (Pulse{second, 1}));
  EXPECT_EQ(shards[1].identity.link_address, "10.0.0.2:7000");
  EXPECT_EQ(shards[1].identity.version, "1.2");
  EXPECT_EQ(shards[1].identity.protocols.newest, 3);
  EXPECT_EQ(shards[1].generation, 2);
  EXPECT_EQ(shards[1].silence, milliseconds(1500));
}

TEST_P(Contract, AShardThatCannotRunBesideAnotherIsToldWhyUntilThatOneStops) {
  registry.leave(shard);
  identity.sector_of_map = {{"inn", "town"}};
  const ShardIdentity old{.name = "old", .version = "1.0", .protocols = {1, 2}};
  WorldIdentity faster = identity;
  faster.calendar.rate = 90;
  WorldIdentity redrawn = identity;
  redrawn.sector_of_map = {{"inn", "wood"}, {"cave", "wood"}};
  const ShardIdentity same{.name = "new"};
  const ShardIdentity later{.name = "new", .version = "3.0", .protocols = {3, 3}};

  const auto refused = [&](const ShardIdentity& joiner, const WorldIdentity& content,
                           const std::string& why) {
    registry.join(old, identity);
    backend->pass(lease_duration - instant);
    EXPECT_THAT([&] { registry.join(joiner, content); },
                testing::ThrowsMessage<StoreRefused>(
                    AllOf(HasSubstr("'new' cannot run beside shard 'old'"), HasSubstr(why),
                          HasSubstr("or stop every shard first"))));
    backend->pass(instant);
    registry.leave(registry.join(joiner, content).shard);
  };
  refused(later, identity, "3.0 speaks protocol 3 here, and version 1.0 speaks protocols 1 to 2");
  refused(same, faster, "rate is 90 here and 60 there");
  refused(same, redrawn, "'inn' is in sector 'wood' here and in 'town' there");
}

TEST_P(Contract, AGenerationIsNewUnlessTheLatestOrARunningShardsIsTheSame) {
  const auto generation = [&](const std::string& version, const std::string& fingerprint) {
    identity.fingerprint = fingerprint;
    return registry.join({.version = version}, identity).generation;
  };
  EXPECT_EQ(generation("", "changed"), 2);
  EXPECT_EQ(generation("2.0", "changed"), 3);
  EXPECT_EQ(generation("", ""), 1);
  backend->pass(lease_duration);
  EXPECT_EQ(generation("2.0", "changed"), 3);
  EXPECT_EQ(generation("", ""), 4);
}

TEST_P(Contract, ASectorHasTheHighestGenerationThatTookItOrBroughtItIntoContent) {
  identity.sectors = {"town", "marsh"};
  const ShardId second = join("second");
  EXPECT_EQ(ownership("marsh").generation, 2);
  EXPECT_EQ(ownership("town").generation, 1);
  registry.take(second, "town", {});
  take("town");
  EXPECT_EQ(ownership("town").generation, 2);

  identity.sectors = {"town", "marsh", "wood"};
  join("third");
  EXPECT_EQ(ownership("wood").generation, 3);
  EXPECT_EQ(ownership("marsh").generation, 2);
}

TEST_P(Contract, ALeaseHasNoExpiry) {
  const Lease town = take("town");
  backend->pass(hours(100));
  const ShardId second = join("second");
  registry.beat(second, {}, {});
  EXPECT_FALSE(registry.take(second, "town", std::nullopt));
  commit(town, {});
}

TEST_P(Contract, ATakerMustHaveWatchedTheOwnersPulseStandStill) {
  const Lease town = take("town");
  const ShardId second = join("second");
  const Pulse seen = pulse(shard);
  registry.beat(shard, {}, {});
  EXPECT_FALSE(registry.take(second, "town", seen));
  EXPECT_FALSE(registry.take(second, "wood", pulse(shard)));
  EXPECT_FALSE(registry.take(second, "nowhere", std::nullopt));
  EXPECT_EQ(registry.take(shard, "town", seen).value().epoch, town.epoch + 1);

  EXPECT_EQ(registry.take(second, "town", pulse(shard)).value().epoch, town.epoch + 2);
  EXPECT_EQ(ownership("town").owner, second);
}

TEST_P(Contract, TheNewEpochComesBeforeTheLoadSoOnlyOneOfTwoOwnersCommits) {
  const Lease old = take("town");
  commit(old, {.rows = {row(player(1))}});
  const Lease taken = registry.take(join("second"), "town", pulse(shard)).value();
  EXPECT_EQ(store.commit({.lease = old, .number = 2, .rows = {row(player(2))}}),
            CommitResult::fenced);
  EXPECT_THAT(store.load(taken, {}).value().rows, SizeIs(1));
  commit(taken, {});
}

TEST_P(Contract, LeavingReleasesAndFences) {
  const Lease town = take("town");
  registry.leave(shard);
  EXPECT_EQ(ownership("town").owner, 0);
  EXPECT_EQ(store.commit({.lease = town, .number = 1}), CommitResult::fenced);
  EXPECT_FALSE(registry.take(shard, "town", std::nullopt));
  EXPECT_THROW(registry.beat(shard, {}, {}), StoreRefused);
}

TEST_P(Contract, ASilentShardThatOwnsNothingIsForgottenUntilItBeatsAgain) {
  take("town");
  const ShardId idle = registry.join({"idle", "here:1", "1.0", {1, 2}}, identity).shard;
  registry.drain("idle", FightWait(7));
  registry.beat(idle, {}, {});
  backend->pass(forgotten_after);
  const ShardId again = join("idle");
  registry.beat(again, {}, {});
  EXPECT_THAT(names_in(registry), ElementsAre("first", "idle", "idle"));
  backend->pass(instant);
  registry.beat(again, {}, {});
  EXPECT_THAT(names_in(registry), ElementsAre("first", "idle"));
  EXPECT_FALSE(registry.shards().at(1).drain);

  registry.beat(idle, {}, {.stopping = true});
  const ShardEntry back = registry.shards().at(1);
  EXPECT_EQ(back.pulse, (Pulse{idle, 2}));
  EXPECT_EQ(back.identity.link_address, "here:1");
  EXPECT_EQ(back.identity.protocols.newest, 2);
  EXPECT_EQ(back.generation, 2);
  EXPECT_EQ(back.drain, FightWait(7));
  EXPECT_TRUE(back.report.stopping);
}

TEST_P(Contract, AHandOverFencesTheOwnerAndIsSafeToTryAgain) {
  const Lease town = take("town");
  const ShardId heir = join("heir");
  registry.hand_over(town, heir);
  EXPECT_EQ(ownership("town").owner, heir);
  EXPECT_EQ(store.commit({.lease = town, .number = 1}), CommitResult::fenced);

  const Lease inherited = registry.take(heir, "town", pulse(heir)).value();
  registry.hand_over(town, heir);
  commit(inherited, {});
  registry.hand_over(inherited, 404);
  EXPECT_EQ(ownership("town").owner, 0);
  EXPECT_EQ(ownership("town").epoch, inherited.epoch + 1);
}

TEST_P(Contract, AMoveStandsUntilItsTargetIsHandedTheSectorOrTakesIt) {
  const MoveOrder order{"target", FightWait(5)};
  const ShardId target = join("target");
  for (const char* sector : {"town", "wood"}) EXPECT_TRUE(registry.order_move(sector, order));
  registry.hand_over(take("town"), join("other"));
  registry.hand_over(take("town"), 0);
  EXPECT_EQ(ownership("town").move, order);

  registry.hand_over(take("town"), target);
  EXPECT_FALSE(ownership("town").move);
  registry.take(target, "wood", std::nullopt);
  EXPECT_FALSE(ownership("wood").move);
}

TEST_P(Contract, OrdersSayWhetherTheyFoundTheirSubjectAndCanBeTakenBack) {
  EXPECT_FALSE(registry.pin("nowhere", "first"));
  EXPECT_FALSE(registry.order_move("nowhere", std::nullopt));
  EXPECT_FALSE(registry.lift_quarantine("nowhere"));
  EXPECT_FALSE(registry.drain("nobody", FightWait(0)));

  EXPECT_TRUE(registry.pin("town", "later") && registry.order_move("town", MoveOrder{"later"}) &&
              registry.drain("first", FightWait(0)));
  EXPECT_EQ(ownership("town").pinned_to, "later");
  EXPECT_EQ(registry.shards().at(0).drain, FightWait(0));

  EXPECT_TRUE(registry.pin("town", "") && registry.order_move("town", std::nullopt) &&
              registry.drain("first", std::nullopt));
  EXPECT_EQ(ownership("town").pinned_to, "");
  EXPECT_FALSE(ownership("town").move);
  EXPECT_FALSE(registry.shards().at(0).drain);
}

TEST_P(Contract, ASectorThatKeepsKillingItsOwnerIsQuarantined) {
  for (int strike = 1; strike < strikes_to_quarantine; ++strike) {
    const Lease stale = take("town");
    const Lease current = take("town");
    for (const Lease& lease : {stale, current, current}) registry.blame(lease, "early");
    backend->pass(strikes_last - instant);
  }
  const Lease last = take("town");
  registry.blame(last, std::string(2 * max_quarantine_bytes, 'x'));
  EXPECT_EQ(ownership("town").quarantine, std::string(max_quarantine_bytes, 'x'));
  EXPECT_EQ(ownership("town").owner, 0);
  EXPECT_EQ(store.commit({.lease = last, .number = 1}), CommitResult::fenced);
  EXPECT_FALSE(registry.take(shard, "town", std::nullopt));

  EXPECT_TRUE(registry.lift_quarantine("town"));
  registry.blame(take("town"), "once more");
  EXPECT_EQ(ownership("town").quarantine, "");
}

TEST_P(Contract, StrikesFarApartAreForgivenAndANewGenerationLiftsAQuarantine) {
  for (int strike = 0; strike < strikes_to_quarantine; ++strike) {
    backend->pass(strikes_last);
    registry.blame(take("town"), "");
  }
  for (int strike = 1; strike < strikes_to_quarantine; ++strike) registry.blame(take("town"), "");
  join("same");
  EXPECT_NE(ownership("town").quarantine, "");
  identity.fingerprint = "mended";
  join("mended");
  EXPECT_EQ(ownership("town").quarantine, "");
}

TEST_P(Contract, NotifyIsOnlyAHintAndACommitSendsNone) {
  const Lease town = take("town");
  const ShardId second = join("second");
  registry.take(second, "wood", std::nullopt);
  listen(shard);
  listen(second);
  commit(town, {.sent = {arrival("wood", player(1))}});
  EXPECT_THAT(heard(), IsEmpty());
  EXPECT_THAT(store.sectors_with_mail(second), ElementsAre("wood"));
  registry.announce_mail();
  EXPECT_THAT(heard(), ElementsAre("2 mail"));

  registry.listen(second, {});
  registry.announce_mail();
  EXPECT_THAT(heard(), IsEmpty());
}

TEST_P(Contract, MailFromOutsideHintsTheOwnerEvenWhileItsRecordIsArriving) {
  take("town");
  listen(join("second"));
  listen(shard);
  roster.enrol("ann", 1, row(player(1)), arrival("town", player(1)));
  EXPECT_THAT(heard(), ElementsAre("1 mail"));
  store.send(mail(player(1).id, Login{}));
  EXPECT_THAT(heard(), ElementsAre("1 mail"));
  store.send(arrival("wood", player(2)));
  EXPECT_THAT(heard(), IsEmpty());
}

TEST_P(Contract, WhatChangesPlacementIsHintedToAll) {
  const ShardId second = join("second");
  listen(shard);
  listen(second);
  for (const auto& change : std::vector<std::function<void()>>{
           [&] { registry.hand_over(take("town"), second); },
           [&] { registry.order_move("town", MoveOrder{"first"}); },
           [&] { registry.pin("town", "first"); }, [&] { registry.drain("first", FightWait(0)); },
           [&] { registry.lift_quarantine("town"); }, [&] { join("third"); },
           [&] { registry.leave(second); }}) {
    change();
    EXPECT_THAT(heard(), ElementsAre("1 placement", "2 placement"));
  }
}

TEST_P(Contract, TheCalendarRunsFromItsOriginAtItsRateWhileAShardRuns) {
  backend->pass(hours(1));
  const GameTime now = registry.beat(shard, {}, {});
  EXPECT_EQ(now, identity.calendar.start + 60 * game_hour);
  backend->pass(milliseconds(1000));
  EXPECT_EQ(registry.join({}, identity).now, now + game_minute);
}

TEST_P(Contract, TheCalendarStandsStillWhileNoShardRuns) {
  const GameTime crashed_at = registry.beat(shard, GameTime{} + 2 * game_day, {});
  backend->pass(hours(1));
  const Membership second = registry.join({}, identity);
  EXPECT_EQ(second.now, crashed_at);

  backend->pass(hours(1));
  const GameTime left_at = registry.beat(second.shard, {}, {});
  registry.leave(second.shard);
  backend->pass(hours(1));
  EXPECT_EQ(registry.join({}, identity).now, left_at);
}

TEST_P(Contract, ShardsThatAdoptTheSameContentShareItsGenerationAndNeverGoBack) {
  const ShardId second = join("second");
  WorldIdentity next = identity;
  next.fingerprint = "next";
  next.sectors.emplace_back("moor");
  EXPECT_EQ(registry.adopt(shard, next), 2);
  EXPECT_EQ(registry.adopt(shard, next), 2);
  EXPECT_EQ(registry.survey().sectors.size(), 3U);
  EXPECT_EQ(registry.adopt(shard, identity), 3);
  EXPECT_EQ(registry.adopt(second, identity), 3);
  registry.beat(shard, {}, {});
  for (const ShardEntry& entry : registry.shards()) EXPECT_EQ(entry.generation, 3);

  next.calendar.rate *= 2;
  EXPECT_THROW(registry.adopt(shard, next), StoreRefused);
}

TEST_P(Contract, TheCalendarNeverResumesBeforeASectorsLastCommit) {
  commit(take("town"), {.time = GameTime{} + 9 * game_day});
  backend->pass(hours(1));
  EXPECT_EQ(registry.join({}, identity).now, GameTime{} + 9 * game_day);
}

TEST_P(Contract, AShardThatIsAheadOfTheCalendarPullsTheOthersForward) {
  const ShardId second = join("second");
  const GameTime ahead = GameTime{} + 5 * game_day;
  EXPECT_EQ(registry.beat(shard, ahead, {}), ahead);
  EXPECT_EQ(registry.beat(second, {}, {}), ahead);
}

}  // namespace
}  // namespace yonder::test

// The contract for loads, commits, mail and the roster.

#include <bit>
#include <cmath>
#include <random>

#include "tests/persistence/stored_world.h"

namespace yonder::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

std::string name_in(const World& world, const Row& row) {
  return std::get<PlayerRecord>(decode(world, row)).name;
}

// Any finite float, the very large and the subnormal included.
float any_float(std::mt19937_64& random) {
  const auto value = std::bit_cast<float>(static_cast<std::uint32_t>(random()));
  return std::isfinite(value) ? value : 7.038531e-26F;
}

std::vector<Record> any_records(std::mt19937_64& random) {
  const auto any_id = [&](RecordType type) { return RecordId::from_hash(type, random()); };
  const auto number = [&] { return static_cast<std::int64_t>(random()); };
  const auto small = [&] { return static_cast<std::int32_t>(random()); };
  const auto time = [&] { return random() % 2 == 0 ? never : GameTime{number()}; };
  const Location at{{1}, {any_float(random), any_float(random), any_float(random)}};
  const Health health{any_float(random), time()};
  const Health living{0.1F, time()};  // dead people are not loaded
  const RecordId someone = any_id(RecordType::person);
  const Appointment appointment{any_id(RecordType::post), {1}, small(), 2, 5, false};
  const Receipt receipt{number(), time(), number(),
                        receipt::Died{any_id(RecordType::death), {}, "é"}};
  const Belongings belongings{
      {{"coin", max_item_count}, {"hat, \"red\"", 1}}, {"hat, \"red\""}, time()};
  const Member member{any_id(RecordType::player), "Cy"};
  const std::vector<NamedDatum> notes{{"helpers.1@", number()}, {"share", 2.0}};
  RareList<CarriedScenario> carried;
  carried.change().push_back({"escort", Attachment::attached, notes});
  return {
      PlayerRecord{
          .id = any_id(RecordType::player),
          .account = "ann@example",
          .name = "Ann",
          .name_key = std::to_string(random()),
          .looks = "AAE=",
          .kind = {0},
          .location = at,
          .health = health,
          .vitals = {.cooldowns = {{"bolt", time()}}},
          .level = 7,
          .experience = number(),
          .belongings = belongings,
          .company = {.party = any_id(RecordType::party), .members = {member}},
          .custom = {{"a", true}, {"b", number()}, {"c", 2.0}, {"d", "text"}, {"e", 1e-300}},
          .deaths = 1,
          .online = true,
          .login = 2,
          .last_command = number(),
          .last_receipt = 3,
          .receipts = {receipt}},
      PersonRecord{.id = someone,
                   .name = "Bo",
                   .kind = {0},
                   .home = {0},
                   .location = at,
                   .located_at = time(),
                   .health = living,
                   .wanted_until = time(),
                   .dies_at = time(),
                   .beaten = true,
                   .appointments = {appointment},
                   .scenarios = carried,
                   .belongings = belongings},
      ScenarioRecord{any_id(RecordType::scenario),
                     "town",
                     "escort",
                     time(),
                     {{member.id, time()}},
                     {{member.id, {someone}, true, time(), notes}},
                     {{"rate", number(), time(), "é"}}},
      MonsterRecord{.id = any_id(RecordType::monster),
                    .spawn = {0},
                    .slot = 7,
                    .kind = {0},
                    .location = at,
                    .health = health,
                    .deaths = number(),
                    .respawn_at = time()},
      ContainerRecord{.id = any_id(RecordType::container),
                      .sort = ContainerSort::corpse,
                      .name = "Bo",
                      .location = at,
                      .belongings = belongings,
                      .claimants = {member.id},
                      .ends_at = time()},
      PartyRecord{.id = any_id(RecordType::party),
                  .keeper = "town",
                  .leader = member.id,
                  .members = {member}},
      PostRecord{appointment.post, {1}, random() % 2 == 0 ? someone : RecordId{}, small(), 4},
      PoolRecord{any_id(RecordType::pool),
                 {0},
                 {someone},
                 {appointment},
                 number(),
                 time(),
                 {},
                 {appointment}},
      FlagsRecord{any_id(RecordType::flags), "town", {{"war", "true", time(), "wilds"}}, time()}};
}

TEST_P(Contract, EveryFieldComesBackExactlyWithTheSectorsTimeAndNearCells) {
  std::mt19937_64 random(1);
  std::map<RecordId, std::string> written;
  Commit changes{.time = {123}, .near_cells = "[1, 2]"};
  for (int round = 0; round < 200; ++round)
    for (const Record& record : any_records(random))
      written[id_of(record)] = changes.rows.emplace_back(row(record)).json;
  commit(take("town"), changes);

  const StoredSector stored = store.load(take("town"), {}).value();
  EXPECT_EQ(stored.time, GameTime{123});
  EXPECT_EQ(stored.near_cells, "[1, 2]");
  ASSERT_EQ(stored.rows.size(), written.size());
  auto expected = written.begin();
  for (const Row& loaded : stored.rows)
    ASSERT_EQ(row(decode(world, loaded)).json, (expected++)->second);
}

TEST_P(Contract, FoundingNeverOverwritesOrStealsARecord) {
  const std::vector founding{row(player(1)), row(player(2))};
  const Lease town = take("town");
  EXPECT_EQ(store.load(town, founding).value().time, std::nullopt);
  commit(town, {.rows = {row(player(1, "changed"))}});

  const std::vector<Row> rows = store.load(take("town"), founding).value().rows;
  ASSERT_THAT(rows, SizeIs(2));
  EXPECT_EQ(name_in(world, rows[0]), "changed");
  EXPECT_THAT(store.load(take("wood"), founding).value().rows, IsEmpty());
}

TEST_P(Contract, OnlyItsOwnerDestroysARecord) {
  const ContainerRecord pile{.id = id(RecordType::container, 1), .sort = ContainerSort::pile};
  const Lease town = take("town");
  commit(town, {.rows = {row(pile)}});
  commit(take("wood"), {.destroyed = {pile.id}});
  EXPECT_THAT(backend->contents().records, ElementsAre("1 town"));
  commit(town, {.rows = {row(pile)}, .destroyed = {pile.id, id(RecordType::party, 2)}});
  EXPECT_THAT(backend->contents().records, IsEmpty());
}

TEST_P(Contract, TransfersKeepTheirOrderAndStandOnceAfterARetry) {
  Commit changes{.lease = take("town"), .number = 1};
  for (const char* item : {"pelt", "coin", "'; --"})
    changes.transfers.push_back(
        encode(world, Transfer{.taker = player(1).id, .item = item, .count = 2, .reason = "loot"}));
  ASSERT_EQ(store.commit(changes), CommitResult::committed);
  ASSERT_EQ(store.commit(changes), CommitResult::committed);
  EXPECT_THAT(backend->contents().transfers, ElementsAre("pelt", "coin", "'; --"));
}

TEST_P(Contract, AReplacedOwnerChangesNothing) {
  const Lease old = take("town");
  ASSERT_TRUE(store.send(arrival("town", player(9))));
  ASSERT_TRUE(store.send(arrival("town", player(8))));
  const std::vector<MailRow> waiting = inbox("town");
  take("town");

  const Commit late{
      .lease = old,
      .number = 1,
      .rows = {row(player(1)), row(death(1, player(1).id)), row(Act{.id = id(RecordType::act, 1)})},
      .transfers = {encode(world, Transfer{.item = "coin", .count = 1})},
      .sent = {arrival("wood", player(2))},
      .consumed = {waiting[0].id},
      .parked = {{waiting[1].id, "odd"}}};
  EXPECT_EQ(store.commit(late), CommitResult::fenced);
  EXPECT_FALSE(store.load(old, late.rows));
  const StoredContents stored = backend->contents();
  EXPECT_THAT(stored.records, IsEmpty());
  EXPECT_THAT(stored.history, IsEmpty());
  EXPECT_THAT(stored.transfers, IsEmpty());
  EXPECT_THAT(inbox("town"), SizeIs(2));
  EXPECT_THAT(inbox("wood"), IsEmpty());
}

TEST_P(Contract, ARefusedCommitStoresNoPartOfItself) {
  const Lease town = take("town");
  commit(take("wood"), {.rows = {row(player(1)), row(death(1, player(1).id))}});

  const std::vector<std::pair<Commit, std::string>> faults{
      {{.number = 1, .rows = {row(player(1, "thief"))}}, "another sector owns"},
      {{.number = 1, .handovers = {{row(player(1)), "town"}}}, "another sector owns"},
      {{.number = 1, .rows = {row(death(1, player(1).id))}}, "deaths"},
      {{.number = 1, .consumed = {404}}, "mail that is gone"},
      {{.number = 1, .parked = {{404, "odd"}}}, "mail that is gone"},
      {{.number = 1, .handovers = {{row(player(3)), "nowhere"}}}, "nowhere"},
      {{.number = 1, .sent = {{.to_sector = "nowhere", .json = "{}"}}}, "nowhere"},
      {{.number = 1, .rows = {{RecordId{5}, "{}"}}}, "not the id of any type"},
      {{.number = 2}, "the next is 1"}};
  for (const auto& [fault, message] : faults) {
    Commit changes = fault;
    changes.lease = town;
    changes.rows.push_back(row(player(2)));
    changes.sent.push_back(mail(player(1).id, Login{}));
    EXPECT_THAT([&] { store.commit(changes); }, throws<StoreRefused>(message));
  }
  EXPECT_THAT(backend->contents().records, ElementsAre("1 wood"));
  EXPECT_EQ(name_in(world, store.load(take("wood"), {}).value().rows.at(0)), "Ann");
  EXPECT_THAT(inbox("wood"), IsEmpty());
  commit(town, {});
}

TEST_P(Contract, ARecordKeepsItsLastStateAndAnActItsFirst) {
  const Lease town = take("town");
  const RecordId act = id(RecordType::act, 1);
  commit(town, {.rows = {row(player(1, "early")), row(player(1, "late")), row(player(2, "stays")),
                         row(Act{.id = act, .done = true})},
                .handovers = {{row(player(2, "leaves")), "wood"}}});
  commit(town, {.rows = {row(Act{.id = act, .refusal = "already dead"})}});

  EXPECT_THAT(backend->contents().records, ElementsAre("1 town", "2 wood arriving"));
  EXPECT_THAT(backend->contents().history, ElementsAre("acts 1 done"));
  EXPECT_EQ(name_in(world, store.load(town, {}).value().rows.at(0)), "late");
}

TEST_P(Contract, MailFollowsARecordAndWaitsForItsArrival) {
  const Lease town = take("town");
  const Lease wood = take("wood");
  const PlayerRecord ann = player(1);
  commit(town, {.rows = {row(ann)}});
  ASSERT_TRUE(store.send(mail(ann.id, Login{~0ULL})));
  EXPECT_THAT(store.sectors_with_mail(shard), ElementsAre("town"));

  commit(town, {.handovers = {{row(ann), "wood"}}, .sent = {arrival("wood", ann)}});
  EXPECT_THAT(store.sectors_with_mail(shard), ElementsAre("wood"));
  EXPECT_THAT(store.sectors_with_mail(shard + 1), IsEmpty());
  EXPECT_THAT(store.load(wood, {}).value().rows, IsEmpty());
  ASSERT_THAT(inbox("wood"), SizeIs(1));
  const Commit late{.lease = town, .number = 3, .rows = {row(ann)}};
  EXPECT_THROW(store.commit(late), StoreRefused);

  commit(wood, {.rows = {row(ann)}, .consumed = {inbox("wood")[0].id}});
  ASSERT_THAT(inbox("wood"), SizeIs(1));
  EXPECT_EQ(std::get<Login>(decode(world, inbox("wood")[0]).message).ticket, ~0ULL);
  EXPECT_THAT(store.load(wood, {}).value().rows, SizeIs(1));
}

TEST_P(Contract, MailIsReadInTheOrderSentWithoutWhatIsSkippedOrParked) {
  const Lease town = take("town");
  Commit changes{.rows = {row(player(1))}};
  for (std::uint64_t ticket = 0; ticket < 100; ++ticket)
    changes.sent.push_back(mail(player(1).id, Login{ticket}));
  commit(town, changes);
  const std::vector<MailRow> all = inbox("town");
  ASSERT_THAT(all, SizeIs(100));
  for (std::uint64_t ticket = 0; ticket < 100; ++ticket)
    EXPECT_EQ(std::get<Login>(decode(world, all[ticket]).message).ticket, ticket);

  commit(town, {.consumed = {all[0].id}, .parked = {{all[1].id, "broken"}}});
  const std::vector<MailRow> next = store.read_mail("town", std::vector{all[2].id}, 2);
  ASSERT_THAT(next, SizeIs(2));
  EXPECT_EQ(next[0].id, all[3].id);
}

TEST_P(Contract, MailFromOutsideNeedsARecordWithRoom) {
  const MailRow login = mail(player(1).id, Login{});
  EXPECT_FALSE(store.send(login));
  commit(take("town"), {.rows = {row(player(1))}, .sent = {max_waiting_mail - 1, login}});
  EXPECT_TRUE(store.send(login));
  EXPECT_THAT([&] { store.send(login); }, throws<StoreRefused>("too much mail"));
  EXPECT_THAT(inbox("town"), SizeIs(max_waiting_mail));
}

TEST_P(Contract, ACharacterIsEnrolledOnce) {
  database.roster->enrol("ann", 8, row(player(1)), arrival("town", player(1)));
  database.roster->enrol("ann", 8, row(player(1)), arrival("wood", player(1)));
  EXPECT_THAT(backend->contents().records, ElementsAre("1 town arriving"));
  EXPECT_THAT(inbox("town"), SizeIs(1));
  EXPECT_THAT(inbox("wood"), IsEmpty());
}

TEST_P(Contract, AnAccountHasALimitAndANameOneBearerAtATime) {
  const auto enrol = [&](std::uint64_t number, const std::string& account, const std::string& key) {
    PlayerRecord character = player(number);
    character.account = account;
    character.name_key = key;
    return roster.enrol(account, 2, row(character), arrival("town", character));
  };
  EXPECT_EQ(enrol(1, "ann", "zed"), Enrolment::enrolled);
  EXPECT_EQ(enrol(2, "bo", "zed"), Enrolment::name_taken);
  EXPECT_EQ(enrol(3, "ann", "abe"), Enrolment::enrolled);
  EXPECT_EQ(enrol(4, "ann", "cy"), Enrolment::account_full);
  EXPECT_EQ(roster.characters_of("ann").at(0).id, player(3).id);

  const PlayerRecord gone{.id = player(1).id, .account = "ann", .name_key = "zed", .deleted = true};
  commit(take("town"), {.rows = {row(gone)}});
  EXPECT_FALSE(roster.named("zed"));
  EXPECT_EQ(roster.earlier_bearers("zed"), 1);
  EXPECT_EQ(enrol(2, "bo", "zed"), Enrolment::enrolled);
  EXPECT_EQ(roster.named("zed").value().account, "bo");
  EXPECT_THAT(roster.characters_of("ann"), SizeIs(1));
}

TEST_P(Contract, ACommitIsNamedByEpochAndNumberAndMayBeTriedAgainUnchanged) {
  const Commit first{.lease = take("town"),
                     .number = 1,
                     .rows = {row(player(1, "first")), row(death(1, player(1).id))},
                     .sent = {arrival("wood", player(2))}};
  ASSERT_EQ(store.commit(first), CommitResult::committed);
  ASSERT_EQ(store.commit({.lease = first.lease, .number = 2, .rows = {row(player(1, "second"))}}),
            CommitResult::committed);
  EXPECT_EQ(store.commit(first), CommitResult::committed);
  EXPECT_THAT(inbox("wood"), SizeIs(1));

  const Lease next = take("town");
  EXPECT_EQ(name_in(world, store.load(next, {}).value().rows.at(0)), "second");
  commit(next, {.sent = first.sent});  // number 1 again
  EXPECT_THAT(inbox("wood"), SizeIs(2));
}

TEST_P(Contract, AnOwnerThatFindsAnotherEpochIsToldNeitherSuccessNorFailure) {
  const Commit stored{.lease = take("town"), .number = 1};
  ASSERT_EQ(store.commit(stored), CommitResult::committed);
  commit(take("town"), {});
  EXPECT_EQ(store.commit(stored), CommitResult::fenced);
  EXPECT_EQ(store.commit({.lease = stored.lease, .number = 2}), CommitResult::fenced);
}

TEST_P(Contract, AnOldSectorThatSavesLateChangesNothing) {
  const Lease town = take("town");
  const Lease wood = take("wood");
  const Commit departure{.lease = town, .number = 1, .handovers = {{row(player(1)), "wood"}}};
  ASSERT_EQ(store.commit(departure), CommitResult::committed);
  commit(wood, {.rows = {row(player(1, "arrived"))}});

  EXPECT_EQ(store.commit(departure), CommitResult::committed);
  const Commit late{.lease = town, .number = 2, .rows = {row(player(1, "stale"))}};
  EXPECT_THAT([&] { store.commit(late); }, throws<StoreRefused>("another sector owns"));
  EXPECT_EQ(name_in(world, store.load(wood, {}).value().rows.at(0)), "arrived");
}

TEST_P(Contract, MailTakesEffectOnceSinceACommitThatDeletesLessThanItConsumedAborts) {
  const Lease town = take("town");
  ASSERT_TRUE(store.send(arrival("town", player(1))));
  ASSERT_TRUE(store.send(arrival("town", player(2))));
  const std::vector<MailRow> both = inbox("town");
  commit(town, {.consumed = {both[0].id}});

  const Commit again{
      .lease = town, .number = 2, .rows = {row(player(1))}, .consumed = {both[0].id, both[1].id}};
  EXPECT_THAT([&] { store.commit(again); }, throws<StoreRefused>("mail that is gone"));
  EXPECT_THAT(inbox("town"), SizeIs(1));
  EXPECT_THAT(backend->contents().records, IsEmpty());
}

TEST_P(Contract, MailCarriesItsCalendarTimeAndSaysWhenItIsForTheDead) {
  const PersonRecord living{.id = id(RecordType::person, 1), .health = {0.001F}};
  const PersonRecord dead{.id = id(RecordType::person, 2)};
  MailRow first = mail(living.id, KillOrder{});
  first.at = {777};
  const Lease town = take("town");
  commit(town, {.rows = {row(living), row(dead)}, .sent = {first, mail(dead.id, KillOrder{})}});

  const std::vector<MailRow> both = inbox("town");
  ASSERT_THAT(both, SizeIs(2));
  EXPECT_EQ(both[0].at, first.at);
  EXPECT_FALSE(both[0].to_the_dead);
  EXPECT_TRUE(both[1].to_the_dead);
  EXPECT_THAT(store.load(town, {}).value().rows, SizeIs(1));
}

TEST_P(Contract, ADeadMonsterIsBuriedOnlyIfItHasNoSpawn) {
  const MonsterRecord slot{.id = id(RecordType::monster, 1), .spawn = {0}};
  const MonsterRecord living{.id = id(RecordType::monster, 2), .health = {1}};
  const MonsterRecord dead{.id = id(RecordType::monster, 3)};
  const Lease town = take("town");
  commit(town, {.rows = {row(slot), row(living), row(dead)},
                .sent = {mail(slot.id, ReviveOrder{}), mail(dead.id, ReviveOrder{})}});
  EXPECT_FALSE(inbox("town").at(0).to_the_dead);
  EXPECT_TRUE(inbox("town").at(1).to_the_dead);
  EXPECT_THAT(store.load(town, {}).value().rows, SizeIs(2));
}

TEST_P(Contract, ParkedMailIsKeptWithItsReasonAndOfferedToTheNextOwner) {
  for (const auto& [name, number] : {std::pair("town", 1), std::pair("wood", 2)}) {
    const Lease lease = take(name);
    commit(lease, {.rows = {row(player(number))},
                   .sent = {arrival(name, player(9)), mail(player(number).id, Login{})}});
    commit(lease, {.parked = {{inbox(name).at(0).id, name}, {inbox(name).at(1).id, name}}});
  }
  EXPECT_THAT(store.sectors_with_mail(shard), IsEmpty());
  EXPECT_FALSE(registry.take(shard, "town", std::nullopt));
  EXPECT_THAT(backend->contents().parked, ElementsAre("town", "town", "wood", "wood"));

  take("town");
  EXPECT_THAT(inbox("town"), SizeIs(2));
  EXPECT_THAT(backend->contents().parked, ElementsAre("wood", "wood"));
}

INSTANTIATE_TEST_SUITE_P(On, Contract, testing::Values(Engine::postgres, Engine::memory),
                         [](const auto& test) {
                           return test.param == Engine::postgres ? "Postgres" : "Memory";
                         });

}  // namespace
}  // namespace yonder::test

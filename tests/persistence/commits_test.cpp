#include <bit>
#include <future>
#include <random>

#include "tests/persistence/stored_world.h"
#include "tests/support/process.h"

namespace yonder::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

using Commits = StoredWorld;
using Mailing = StoredWorld;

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

TEST_F(Commits, EveryFieldComesBackExactly) {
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

TEST_F(Commits, FoundingNeverOverwritesOrStealsARecord) {
  const std::vector founding{row(player(1)), row(player(2))};
  const Lease town = take("town");
  EXPECT_EQ(store.load(town, founding).value().time, std::nullopt);
  commit(town, {.rows = {row(player(1, "changed"))}});

  EXPECT_THAT(store.load(take("town"), founding).value().rows, SizeIs(2));
  EXPECT_THAT(store.load(take("wood"), founding).value().rows, IsEmpty());
  EXPECT_EQ(server.value("SELECT name FROM players ORDER BY id"), "changed");
}

TEST_F(Commits, OnlyItsOwnerDestroysARecord) {
  const ContainerRecord pile{.id = id(RecordType::container, 1), .sort = ContainerSort::pile};
  const Lease town = take("town");
  commit(town, {.rows = {row(pile)}});
  commit(take("wood"), {.destroyed = {pile.id}});
  EXPECT_EQ(server.value("SELECT count(*) FROM containers"), "1");
  commit(town, {.destroyed = {pile.id, id(RecordType::party, 2)}});
  EXPECT_EQ(server.value("SELECT count(*) FROM containers"), "0");
}

TEST_F(Commits, TransfersKeepTheirOrderAndStandOnceAfterARetry) {
  Commit changes{.lease = take("town"), .number = 1};
  for (const char* item : {"pelt", "coin", "'; --"})
    changes.transfers.push_back(
        encode(world, Transfer{.taker = player(1).id, .item = item, .count = 2, .reason = "loot"}));
  ASSERT_EQ(store.commit(changes), CommitResult::committed);
  ASSERT_EQ(store.commit(changes), CommitResult::committed);
  EXPECT_EQ(server.value("SELECT string_agg(item, ' ' ORDER BY number) FROM transfers"),
            "pelt coin '; --");
}

TEST_F(Commits, AReplacedOwnerChangesNothing) {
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
  EXPECT_EQ(server.value("SELECT count(*) FROM (SELECT id FROM records UNION ALL "
                         "SELECT number FROM transfers UNION ALL "
                         "SELECT id FROM deaths UNION ALL SELECT id FROM acts) AS written"),
            "0");
  EXPECT_THAT(inbox("town"), SizeIs(2));
  EXPECT_THAT(inbox("wood"), IsEmpty());
}

TEST_F(Commits, TriesThatOverlapTakeEffectOnce) {
  const Commit changes{.lease = take("town"),
                       .number = 1,
                       .rows = {row(death(1, player(1).id))},
                       .sent = {arrival("wood", player(2))}};
  sql::Connection obstacle(server.url());
  obstacle.run_script("BEGIN; SELECT FROM sectors FOR NO KEY UPDATE");
  const auto keep_trying = [&] {
    for (;;) {
      try {
        return store.commit(changes);
      } catch (const StoreUnavailable&) {
        continue;  // a slow machine ran into the lock timeout
      }
    }
  };
  auto first = std::async(std::launch::async, keep_trying);
  auto second = std::async(std::launch::async, keep_trying);
  EXPECT_TRUE(eventually([&] {
    return server.value("SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'") ==
           "2";
  }));
  obstacle.run_script("ROLLBACK");

  EXPECT_EQ(first.get(), CommitResult::committed);
  EXPECT_EQ(second.get(), CommitResult::committed);
  EXPECT_EQ(store.commit(changes), CommitResult::committed);
  EXPECT_EQ(archive.deaths({}).total, 1);
  EXPECT_THAT(inbox("wood"), SizeIs(1));
}

TEST_F(Commits, ARefusedCommitStoresNoPartOfItself) {
  const Lease town = take("town");
  commit(take("wood"), {.rows = {row(player(1)), row(death(1, player(1).id))}});
  PlayerRecord lost = player(3);
  lost.location.position.x = NAN;

  const std::vector<std::pair<Commit, std::string>> faults{
      {{.number = 1, .rows = {row(player(1, "thief"))}}, "another sector owns"},
      {{.number = 1, .handovers = {{row(player(1)), "town"}}}, "another sector owns"},
      {{.number = 1, .rows = {row(death(1, player(1).id))}}, "deaths_pkey"},
      {{.number = 1, .consumed = {404}}, "mail that is gone"},
      {{.number = 1, .parked = {{404, "odd"}}}, "mail that is gone"},
      {{.number = 1, .handovers = {{row(player(3)), "nowhere"}}}, "nowhere"},
      {{.number = 1, .rows = {row(lost)}}, "column \"x\""},
      {{.number = 1, .rows = {{RecordId{5}, "{}"}}}, "not the id of any type"},
      {{.number = 2}, "the next is 1"}};
  for (const auto& [fault, message] : faults) {
    Commit changes = fault;
    changes.lease = town;
    changes.rows.push_back(row(player(2)));
    changes.sent.push_back(mail(player(1).id, Login{}));
    EXPECT_THAT([&] { store.commit(changes); }, throws<StoreRefused>(message));
  }
  EXPECT_EQ(server.value("SELECT string_agg(name || sector, ' ') FROM players"), "Annwood");
  EXPECT_THAT(inbox("wood"), IsEmpty());
  commit(town, {});
}

TEST_F(Commits, ARecordKeepsItsLastStateAndAnActItsFirst) {
  const Lease town = take("town");
  const RecordId act = id(RecordType::act, 1);
  commit(town, {.rows = {row(player(1, "early")), row(player(1, "late")), row(player(2, "stays")),
                         row(Act{.id = act, .done = true})},
                .handovers = {{row(player(2, "leaves")), "wood"}}});
  commit(town, {.rows = {row(Act{.id = act, .refusal = "already dead"})}});

  EXPECT_EQ(server.value("SELECT string_agg(name || ' ' || sector, ', ' ORDER BY id) FROM players"),
            "late town, leaves wood");
  EXPECT_TRUE(archive.find_act(act).value().done);
}

TEST_F(Commits, TextStaysText) {
  const std::string odd = "'); DROP TABLE players; -- \" \\ \\u0000 $1 %s {0} \n ☃";
  identity.sectors.push_back(odd);
  shard = registry.join({.name = odd}, identity).shard;
  const Lease lease = take(odd);
  Death fall = death(1, player(1).id);
  fall.cause = odd;
  commit(lease, {.rows = {row(player(1, odd)), row(fall)},
                 .sent = {mail(player(1).id, KillOrder{.cause = odd})}});

  const Record loaded = decode(world, store.load(lease, {}).value().rows.at(0));
  EXPECT_EQ(std::get<PlayerRecord>(loaded).name, odd);
  EXPECT_EQ(std::get<KillOrder>(decode(world, inbox(odd).at(0)).message).cause, odd);
  EXPECT_EQ(archive.deaths({}).deaths.at(0).cause, odd);
  EXPECT_EQ(archive.sectors().at(0).shard, odd);
}

TEST_F(Commits, ANulIsRefusedFromOutsideButStopsNoSector) {
  const std::string nul("a\0b", 3);
  commit(take("town"), {.rows = {row(player(1, nul))}});
  EXPECT_EQ(server.value("SELECT name FROM players"), "a\uFFFDb");
  EXPECT_THROW(store.send(mail(player(1).id, KillOrder{.cause = nul})), StoreRefused);
  EXPECT_THAT([&] { registry.join({.name = nul}, identity); }, throws<StoreRefused>("NUL"));
}

TEST_F(Mailing, MailFollowsARecordAndWaitsForItsArrival) {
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

TEST_F(Mailing, MailIsReadInTheOrderSentWithoutWhatIsSkippedOrParked) {
  const Lease town = take("town");
  Commit changes{.rows = {row(player(1))}};
  for (std::uint64_t ticket = 0; ticket < 100; ++ticket)
    changes.sent.push_back(mail(player(1).id, Login{ticket}));
  commit(town, changes);
  const std::vector<MailRow> all = inbox("town");
  ASSERT_THAT(all, SizeIs(100));
  for (std::uint64_t ticket = 0; ticket < 100; ++ticket)
    EXPECT_EQ(std::get<Login>(decode(world, all[ticket]).message).ticket, ticket);

  commit(town, {.consumed = {all[0].id}, .parked = {{all[1].id, "broken \xff text"}}});
  const std::vector<MailRow> next = store.read_mail("town", std::vector{all[2].id}, 2);
  ASSERT_THAT(next, SizeIs(2));
  EXPECT_EQ(next[0].id, all[3].id);
}

TEST_F(Mailing, MailFromOutsideNeedsARecordWithRoom) {
  const MailRow login = mail(player(1).id, Login{});
  EXPECT_FALSE(store.send(login));
  commit(take("town"), {.rows = {row(player(1))}, .sent = {max_waiting_mail - 1, login}});
  EXPECT_TRUE(store.send(login));
  EXPECT_THAT([&] { store.send(login); }, throws<StoreRefused>("too much mail"));
  EXPECT_THAT(inbox("town"), SizeIs(max_waiting_mail));
}

TEST_F(Mailing, ACharacterIsEnrolledOnce) {
  database.roster->enrol("ann", 8, row(player(1)), arrival("town", player(1)));
  database.roster->enrol("ann", 8, row(player(1)), arrival("wood", player(1)));
  EXPECT_EQ(server.value("SELECT sector FROM players WHERE arriving"), "town");
  EXPECT_THAT(inbox("town"), SizeIs(1));
  EXPECT_THAT(inbox("wood"), IsEmpty());
}

}  // namespace
}  // namespace yonder::test

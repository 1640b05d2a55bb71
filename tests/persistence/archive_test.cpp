#include "tests/persistence/stored_world.h"

namespace yonder::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// A settled world: a keeper at his post, a wanderer in her pool, a player and a monster.
class Archives : public StoredWorld {
 public:
  Archives() {
    store.load(wood, std::vector{row(keeper), row(wanderer), row(monster)});
    store.load(town, std::vector{row(post), row(pool), row(player(1))});
  }

  void kill(PersonRecord& person, std::vector<MailRow> news) {
    person.health.points = 0;
    person.pool = {};
    person.appointments.clear();
    commit(wood, {.rows = {row(person), row(death(person.id.value % 100, person.id))},
                  .sent = std::move(news)});
  }

  // The world is sound, and only thanks to the mail: were that lost, the audit would say so.
  void expect_excused_by_mail(const std::string& violation) {
    EXPECT_THAT(archive.audit(), IsEmpty());
    server.run("UPDATE mail SET parked = 'lost'");
    EXPECT_THAT(archive.audit(), Contains(HasSubstr(violation)));
    server.run("UPDATE mail SET parked = NULL");
  }
  std::vector<MailId> oldest(const std::string& sector) const { return {inbox(sector).at(0).id}; }

  const Lease town = take("town");
  const Lease wood = take("wood");
  PostRecord post{id(RecordType::post, 1), {0}, id(RecordType::person, 1), 1};
  PersonRecord keeper{
      .id = post.holder, .name = "Kay", .health = {1}, .appointments = {{post.id, {0}, 1}}};
  PersonRecord wanderer{.id = id(RecordType::person, 2), .name = "Wen", .health = {1}, .pool = {0}};
  PoolRecord pool{id(RecordType::pool, 1), {0}, {wanderer.id}};
  MonsterRecord monster{.id = id(RecordType::monster, 1)};
};

TEST_F(Archives, EveryStepOfASuccessionPassesTheAudit) {
  EXPECT_THAT(archive.audit(), IsEmpty());
  kill(keeper, {mail(post.id, AppointmentEnded{1})});
  expect_excused_by_mail("who is dead");
  EXPECT_THAT(archive.roles(), ElementsAre(FieldsAre("keeper", IsEmpty(), testing::SizeIs(1))));

  post.holder = {};
  const Appointment offered{post.id, post.role, ++post.offer};
  commit(
      town,
      {.rows = {row(post)}, .sent = {mail(pool.id, Vacancy{offered})}, .consumed = oldest("town")});
  EXPECT_THAT(archive.audit(), IsEmpty());

  pool.members.clear();
  commit(town, {.rows = {row(pool)},
                .sent = {mail(wanderer.id, Offer{offered})},
                .consumed = oldest("town")});
  EXPECT_THAT(archive.audit(), IsEmpty());

  wanderer.pool = {};
  wanderer.appointments = {offered};
  commit(wood, {.rows = {row(wanderer)},
                .sent = {mail(post.id, Acceptance{offered.offer, wanderer.id})},
                .consumed = oldest("wood")});
  expect_excused_by_mail("which the post does not know");

  post.holder = wanderer.id;
  commit(town, {.rows = {row(post)}, .consumed = oldest("town")});
  EXPECT_THAT(archive.audit(), IsEmpty());
  EXPECT_THAT(
      archive.roles(),
      ElementsAre(FieldsAre("keeper", ElementsAre(FieldsAre(wanderer.id, "Wen")), IsEmpty())));
}

TEST_F(Archives, AMembersDeathAndAJourneyPassTheAudit) {
  kill(wanderer, {mail(pool.id, MemberLost{wanderer.id})});
  expect_excused_by_mail("who is dead");
  commit(town, {.handovers = {{row(player(1)), "wood"}}, .sent = {arrival("wood", player(1))}});
  expect_excused_by_mail("with 0 arrivals");
  const Mail moved{.to_sector = {0}, .message = Arrival<MonsterRecord>{monster}};
  commit(wood, {.handovers = {{row(monster), "town"}}, .sent = {encode(world, moved)}});
  EXPECT_THAT(archive.audit(), IsEmpty());
}

TEST_F(Archives, ANewPostForSomeoneWhoAlreadyLivesPassesTheAudit) {
  PostRecord added{id(RecordType::post, 2), {1}, keeper.id, 0};
  store.load(town, std::vector{row(added)});
  EXPECT_THAT(archive.audit(), IsEmpty());
  added.offer = 1;
  commit(town, {.rows = {row(added)}, .sent = {mail(keeper.id, Offer{{added.id, {1}, 1}})}});
  expect_excused_by_mail("does not have that appointment");
}

TEST_F(Archives, AClaimToAWithdrawnOfferPassesTheAuditWhileItsDismissalIsInTheMail) {
  PersonRecord displaced{.id = id(RecordType::person, 9), .health = {1}};
  displaced.appointments = keeper.appointments;
  --displaced.appointments[0].offer;
  commit(town, {.rows = {row(displaced)},
                .sent = {mail(displaced.id, Dismissal{displaced.appointments[0]})}});
  EXPECT_THAT(archive.audit(), IsEmpty());
  server.run("DELETE FROM mail");
  EXPECT_THAT(archive.audit(), Contains(HasSubstr("held more than once")));
}

TEST_F(Archives, ARecordsSectorIsKnownAndWhetherItIsBuried) {
  EXPECT_THAT(archive.sector_of(wanderer.id).value().buried, false);
  kill(wanderer, {});
  EXPECT_THAT(archive.sector_of(wanderer.id).value().buried, true);
  commit(town, {.handovers = {{row(player(1)), "wood"}}, .sent = {arrival("wood", player(1))}});
  EXPECT_THAT(archive.sector_of(player(1).id).value(), FieldsAre("wood", false));
  EXPECT_FALSE(archive.sector_of(player(2).id));
}

TEST_F(Archives, AGrantThatIsRefusedForTooMuchMailLeavesItsKeyFree) {
  AccountBook& accounts = *database.accounts;
  const MailRow order = mail(player(1).id, GrantOrder{});
  const GrantEntry entry{"terms", id(RecordType::act, 1)};
  for (std::int64_t key = 0; key < max_waiting_mail / 2; ++key)
    accounts.grant(std::to_string(key), entry, order);
  EXPECT_THAT([&] { accounts.grant("late", entry, order); }, throws<StoreRefused>("too much mail"));
  EXPECT_FALSE(accounts.find_grant("late"));
  EXPECT_EQ(accounts.grant("0", {"other terms", id(RecordType::act, 2)}, order).act, entry.act);
  EXPECT_EQ(std::ssize(inbox("town")), max_waiting_mail / 2);
}

TEST_F(Archives, RecordsMayBeMissingOnlyUntilEverySectorHasLoaded) {
  identity.sectors.emplace_back("marsh");
  registry.join({.name = "second"}, identity);
  server.run("DELETE FROM people");
  commit(town, {.sent = {mail(keeper.id, Offer{keeper.appointments[0]})}});
  EXPECT_THAT(archive.audit(), IsEmpty());

  store.load(take("marsh"), {});
  EXPECT_THAT(archive.audit(),
              ElementsAre(HasSubstr("held by"), HasSubstr("lists"), HasSubstr("is for record")));
}

TEST_F(Archives, EachRuleOfTheAuditCanFail) {
  const std::string post_mail =
      "INSERT INTO mail (to_sector, to_record, at, kind, body, parked) SELECT ";
  const auto died = [](const std::string& victim) {
    return "INSERT INTO deaths SELECT 1, 'town', 0, (" + victim +
           "), '', '', NULL, '', '', '', 0, 0, 0, '', '{}', false";
  };
  const std::vector<std::pair<std::string, std::string>> faults{
      {"DELETE FROM people WHERE name = 'Kay'", "who does not exist"},
      {"UPDATE people SET health = 0 WHERE name = 'Kay'", "who is dead"},
      {"UPDATE posts SET offer = 2", "does not have that appointment"},
      {"UPDATE posts SET holder = NULL", "which the post does not know"},
      {"DELETE FROM posts", "which the post does not know"},
      {"UPDATE people SET appointments = (SELECT appointments FROM people WHERE name = 'Kay')",
       "held more than once"},
      {"UPDATE posts SET successor = holder", "both a holder and a successor"},
      {"UPDATE posts SET successor = holder, holder = NULL", "does not have that appointment"},
      {"UPDATE posts SET holder = NULL", "nothing will fill it"},
      {"UPDATE posts SET successions = 1", "counts 1 successions, and history has 0"},
      {"UPDATE posts SET turn = 1, turns = 1", "holders one turn"},
      {R"(UPDATE people SET appointments = '[{"post": 1, "turns": 2}, {"post": 2, "turns": 2}]')",
       "in two rotas"},
      {R"(UPDATE pools SET specialists = '[{"person": 404}]')", "whom it does not list"},
      {"UPDATE pools SET members = '{404}'", "lists 404, who does not exist"},
      {"UPDATE people SET pool = 'pilgrims'", "is not in that pool"},
      {"UPDATE pools SET members = members || members", "listed more than once"},
      {"UPDATE people SET health = 0", "still has an appointment or a pool"},
      {"UPDATE people SET health = 0", "is dead, and the ledger counts 0"},
      {died("SELECT min(id) FROM people"), "is alive, and the ledger counts 1"},
      {died("SELECT id FROM players"), "counts 0 deaths, and the ledger counts 1"},
      {"UPDATE monsters SET deaths = 2", "counts 2 deaths, and the ledger counts 0"},
      {died("404"), "a death of 404"},
      {"UPDATE people SET arriving = true", "with 0 arrivals"},
      {post_mail + "'wood', NULL, 0, 'player_arrival', "
                   "jsonb_build_object('traveller', players), NULL FROM players",
       "where it is not arriving"},
      {post_mail + "NULL, 404, 0, 'login', '{}', NULL", "is for record 404"},
      {post_mail + "'town', NULL, 0, 'odd', '{}', 'unknown kind'", "is parked: \"unknown kind\""},
      {post_mail + "NULL, 404, 0, 'login', '{}', NULL FROM generate_series(1, 150)", "50 more"}};

  for (const auto& [fault, violation] : faults) {
    server.run(fault);
    EXPECT_THAT(archive.audit(), Contains(HasSubstr(violation))) << fault;

    server.run("TRUNCATE players, people, monsters, posts, pools, deaths, mail");
    store.load(town, std::vector{row(keeper), row(wanderer), row(monster), row(post), row(pool),
                                 row(player(1))});
    ASSERT_THAT(archive.audit(), IsEmpty());
  }
}

TEST_F(Archives, TheLedgerPagesNewestFirstWithoutGapsOrRepeats) {
  Commit changes;
  for (std::uint64_t number = 1; number <= 25; ++number) {
    Death entry = death(number, number % 5 == 0 ? keeper.id : monster.id);
    entry.at = {static_cast<std::int64_t>(number / 4)};  // ties that straddle the pages
    changes.rows.push_back(row(entry));
  }
  commit(town, changes);

  std::uint64_t expected = 25;
  DeathQuery query{.limit = 5};
  for (bool more = true; more;) {
    const DeathPage page = archive.deaths(query);
    EXPECT_EQ(page.total, 25);
    for (const DeathEntry& entry : page.deaths)
      ASSERT_EQ(entry.id, id(RecordType::death, expected--));
    query.after = page.deaths.at(4).id;
    more = page.more;
  }
  EXPECT_EQ(expected, 0);
  EXPECT_THAT(archive.deaths({.filter = {.victim = keeper.id}, .limit = 2}),
              FieldsAre(5, testing::SizeIs(2), true));
  EXPECT_THROW(archive.deaths({.after = keeper.id}), StoreRefused);
}

TEST_F(Archives, AnswersCarryWhatWasCommitted) {
  const Location spot{{1}, {0.1F, -2, 3e20F}};
  const Death fall{id(RecordType::death, 1),
                   {7},
                   keeper.id,
                   "Kay",
                   {0},
                   monster.id,
                   "wolf",
                   "bite",
                   spot,
                   {0},
                   {{0}, {1}},
                   true};
  const Act act{id(RecordType::act, 1), {7}, "kill", keeper.id, true, "none", fall.id};
  commit(town, {.time = {8}, .near_cells = "[1, 2, 3]", .rows = {row(fall), row(act)}});

  EXPECT_THAT(archive.deaths({}).deaths,
              ElementsAre(FieldsAre(fall.id, fall.at, keeper.id, "Kay", "human", monster.id, "wolf",
                                    "bite", "wood", spot.position, "inn",
                                    ElementsAre("keeper", "guard, \"night\""), true)));
  EXPECT_EQ(row(archive.find_act(act.id).value()).json, row(act).json);
  EXPECT_FALSE(archive.find_act(id(RecordType::act, 2)));
  EXPECT_THAT(archive.sectors().at(0), FieldsAre("town", "first", 1, 3, GameTime{8}));
  registry.leave(shard);
  EXPECT_THAT(archive.sectors().at(0), FieldsAre("town", "", 1, 0, GameTime{8}));
}

}  // namespace
}  // namespace yonder::test

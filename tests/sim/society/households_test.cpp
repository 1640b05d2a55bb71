// Generated households, mistakes in a society's content, and whole villages under random deaths.
#include <array>
#include <set>

#include "sim/core/random.h"
#include "sim/far/posts.h"
#include "sim/society/pools.h"
#include "tests/sim/society/village.h"

namespace yonder::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Sketch lane(const std::string& more_members = "", int count = 8, int wanderers = 4) {
  Sketch sketch =
      village(R"(
townsman: {home: near, dwelling: true, pool: drifters}
family: {carries: {spoon: 1}}
keeper: {home: near, essential: true, workplace: inn, heirs: [lane.1.head], deputies: [hand], pool: drifters}
hand: {home: near, workplace: inn, on_shift: 2, wears: [apron], pool: drifters}
scout: {home: beyond, workplace: camp, pool: drifters, specialisation: warrior}
cultist: {home: beyond, secret: true, deputies: [family], carries: {spoon: 2}})",
              R"(ann,villager,inn,"keeper,townsman,cultist",tapwell)",
              "kind: {drifter: 2, sellsword: 1}, refill: 4 game hours, haunts: [camp, inn], "
              "stay: 9 game hours, size: " +
                  std::to_string(wanderers));
  sketch.append("items.yaml", "apron: {slot: body}\nspoon: {stack: 5}");
  sketch.append("temperaments.yaml", "calm:\nbold:");
  sketch.append("schedules.csv", R"(role,from,to,place,activity,shift
hand,08:00,16:00,my.workplace,serve,on
scout,08:00,16:00,my.workplace,serve,
family,18:00,06:00,my.home,sleep,)");
  return sketch.append("households.yaml", R"(
lane:
  homes: [cottage, shrine]
  count: )" + std::to_string(count) + R"(
  roles: [townsman, family]
  names: [Wat, Joan, Hob, Tib, Col]
  surnames: [Reed, Holt]
  temperament: [calm, bold]
  members:
    )" + more_members + R"(
    head: {kind: villager, one_of: [hand, scout]}
    spouse: {kind: [villager, drifter], chance: 70%}
    child: {kind: child, count: [0, 3]})");
}

TEST(Households, FollowTheirTemplate) {
  const auto world = lane().load();
  std::set<std::size_t> sizes;
  std::set<std::pair<PlaceRef, std::int32_t>> beds;
  for (const HouseholdDef& household : world->households) {
    sizes.insert(household.members.size());
    std::set<std::string> names;
    for (const PersonRef member : household.members) {
      const PersonDef& person = world->people[member];
      EXPECT_EQ(person.home, world->people[household.members[0]].home);
      EXPECT_TRUE(names.insert(person.display_name).second) << person.name;
      EXPECT_TRUE(beds.emplace(person.home, person.bed).second) << person.name;
      EXPECT_EQ(world->containers[person.chest].name, person.name + ".chest");
    }
  }
  EXPECT_EQ(world->households.size(), 9);
  EXPECT_GT(sizes.size(), 2);
  EXPECT_EQ(world->roles[world->roles.find("hand")].posts.size(), 4);
  EXPECT_EQ(world->schedules.given_temperaments.size(), world->people.size() - 1);
}

TEST(Households, AnEditToATemplateRenumbersNobody) {
  const auto before = lane().load();
  const auto after = lane("lodger: {kind: drifter, names: [Zed]}", 11).load();
  EXPECT_GT(after->people.size(), before->people.size() + 8);
  for (const PersonDef& person : before->people) {
    const PersonDef& same = after->people[after->people.find(person.name)];
    EXPECT_EQ(std::tie(same.display_name, same.kind, same.home, same.roles),
              std::tie(person.display_name, person.kind, person.home, person.roles));
  }
}

TEST(Households, AStoredPersonTakesTheMembershipsThatContentNowGives) {
  const Stage stage(village("family: {}\nelder: {}", "ann,villager,inn,family"));
  Record record = stage.stored<PersonRecord>(stage.person("ann"));
  EXPECT_FALSE(far::revise(*stage.world, record));
  const auto edited = village("family: {}\nelder: {}", "ann,villager,cottage,elder").load();
  EXPECT_TRUE(far::revise(*edited, record));
  const auto& ann = std::get<PersonRecord>(record);
  EXPECT_THAT(ann.appointments, ElementsAre(Appointment{.role = edited->roles.find("elder")}));
  EXPECT_EQ(ann.home, edited->atlas.places.find("cottage"));
}

TEST(SocietyContent, ACoverOrAPostThatCouldNeverServeIsWarnedOf) {
  const auto warnings_of = [](const std::string& second_role) {
    const ScratchDir folder;
    village("a: {secret: true, cover: sleep}\nb: " + second_role, "ann,villager,inn,a")
        .append("schedules.yaml", "- {role: [a, b], from: '06:00', place: inn, activity: chant}")
        .write(folder);
    std::string all;
    for (const auto& it : formats::load_world(folder.path(), brain::make_vocabulary()).warnings)
      all += it.file == "roles.yaml" ? it.message : "";
    return all;
  };
  EXPECT_EQ(warnings_of("{secret: true, cover: sleep}"), "");
  EXPECT_THAT(warnings_of("{secret: true}"), HasSubstr("give both one cover"));
  EXPECT_THAT(warnings_of("{}"), HasSubstr("its cover is never shown"));
  EXPECT_THAT(warnings_of("{home: near, essential: true}"), HasSubstr("no post to fill"));
}

TEST(SocietyContent, EachMistakeIsReportedOnceWithItsPlace) {
  const std::vector<std::array<std::string, 3>> cases{
      {"a: {pool: drifters}", "", "roles.yaml:1: 'pool' is for a role with posts"},
      {"a: {home: near, succession: [kin, pol]}", "", "did you mean 'pool'"},
      {"a: {home: near, succession: [lodgers]}", "", "only a dwelling is offered to lodgers"},
      {"a: {home: near, heirs: [an]}", "ann,villager,inn", "unknown person 'an'"},
      {"a: {home: near, pool: drifters, specialisation: mage}", "",
       "has the specialisation 'mage'"},
      {"a: {home: near, secret: true, kind: villager}", "", "a secret role has no 'kind'"},
      {"a: {secret: true, wears: [mail]}", "", "everyone sees its wearer's health"},
      {"a: {secret: true, wears: [cap]}\nb: {wears: [cap]}", "",
       "roles.yaml:2: 'cap' is worn by 'a' too"},
      {"a: {cover: sleep}", "", "add 'secret: true'"},
      {"a: {talk: odd}", "", "needs a value for 'weather'"},
      {"a: {shop: box}", "", "'box' is a chest"},
      {"a: {carries: {cap: 30}}", "ann,villager,inn,a",
       "people.csv:2: the kind 'villager' has no room"},
      {"a: {home: beyond, dwelling: true}", "ann,villager,inn,a", "lives outside the home sector"},
      {"a: {home: near, on_shift: 1}\nb: {home: near, on_shift: 1}", "ann,villager,inn,\"a,b\"",
       "would be double-booked"}};
  for (const auto& [roles, people, error] : cases) {
    Sketch sketch = village(roles, people);
    sketch.append("items.yaml", "cap: {slot: head}\nmail: {slot: body, modifiers: {health: 5}}");
    sketch.append("lines.yaml", "odd: \"{weather}\"").append("containers.yaml", "box: {at: inn}");
    EXPECT_THAT(errors_of(sketch), ElementsAre(HasSubstr(error)));
  }
  EXPECT_THAT(errors_of(lane("x: {kind: }")), ElementsAre(HasSubstr("needs one or more kinds")));
  EXPECT_THAT(errors_of(lane("x: {kind: vilager}")),
              ElementsAre(HasSubstr("households.yaml:10: unknown kind")));
  EXPECT_THAT(errors_of(lane("x: {kind: child, count: [3, 1]}")),
              ElementsAre(HasSubstr("households.yaml:10")));
}

std::vector<RecordId> the_living(const Stage& stage) {
  std::vector<RecordId> living;
  for (const PersonRecord& person : stage.all<PersonRecord>())
    if (person.health.alive()) living.push_back(person.id);
  return living;
}

void expect_one_claim_to_a_post(const Stage& stage) {
  std::set<RecordId> claimed;
  for (const PersonRecord& person : stage.all<PersonRecord>())
    for (const Appointment& claim : person.appointments)
      EXPECT_TRUE(!claim.post || claimed.insert(claim.post).second);
  for (const PoolRecord& pool : stage.all<PoolRecord>())
    for (const Appointment& vacancy : pool.vacancies)
      EXPECT_FALSE(society::member_for(*stage.world, pool, vacancy.role));
}

void suffer_misfortunes(Stage& stage, Random& random) {
  const GameSpan tick = stage.world->calendar.span_of_ticks(1);
  for (int turn = 0; turn < 250; ++turn) {
    std::vector<RecordId> victims = the_living(stage);
    // Successors die more often than chance would have it, since that is where the races are.
    for (const PostRecord& post : stage.all<PostRecord>())
      if (post.successor) victims.insert(victims.end(), 4, post.successor);
    const std::uint64_t roll = random.below(10);
    if (roll == 0 && !victims.empty())
      stage.driver.send(
          {.to_record = victims[random.below(victims.size())], .message = KillOrder{}});
    if (roll == 1) stage.driver.reload({static_cast<std::uint32_t>(random.below(2))});
    stage.driver.run_until(stage.driver.time() + (roll == 2 ? 5 * game_hour : 2 * tick));
    expect_one_claim_to_a_post(stage);
  }
}

TEST(Society, RecoversFromAnyOrderOfDeathsReloadsAndLateMail) {
  const auto world = lane().load();
  std::set<std::string> steps;
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    SCOPED_TRACE(seed);
    Stage stage(world, seed);
    const std::size_t population = the_living(stage).size();
    Random random{seed};
    stage.driver.holds_back = [&](const Mail&) { return random.below(4) > 0; };
    stage.kill(stage.person("ann"));
    suffer_misfortunes(stage, random);
    pass(stage, 12 * game_day);
    EXPECT_THAT(stage.violations(), IsEmpty());
    EXPECT_GT(stage.driver.ledger().size(), population / 3);
    for (const PostRecord& post : stage.all<PostRecord>())
      EXPECT_TRUE(post.holder) << world->roles[post.role].name;
    // Only those who came for a post and found no bed are extra.
    const auto lodgers = std::ranges::count(stage.all<PostRecord>(), true, &PostRecord::lodger);
    EXPECT_THAT(the_living(stage).size(),
                testing::AllOf(testing::Ge(population), testing::Le(population + lodgers + 4)));
    for (const Succession& row : stage.driver.successions()) steps.insert(row.step);
  }
  EXPECT_THAT(steps, testing::UnorderedElementsAreArray(step_names()));
}

TEST(Society, LosesTrackOfNobodyWhenSuccessorsAreOftenPassedOver) {
  Sketch sketch = lane();
  std::string& roles = sketch.files["roles.yaml"];
  for (std::size_t at = roles.rfind("pool:"); at != std::string::npos;
       at = roles.rfind("pool:", at - 1))
    roles.insert(at, "patience: 12 game minutes, ");
  const auto world = sketch.load();
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    SCOPED_TRACE(seed);
    Stage stage(world, seed);
    Random random{seed};
    stage.driver.holds_back = [&](const Mail&) { return random.below(4) > 0; };
    suffer_misfortunes(stage, random);
    pass(stage, 2 * game_day);
    EXPECT_THAT(stage.reports, testing::Contains(HasSubstr("is passed over")));
    EXPECT_THAT(stage.violations(), IsEmpty());
    for (const PersonRecord& person : stage.all<PersonRecord>())
      EXPECT_TRUE(!person.health.alive() || person.pool || !person.appointments.empty())
          << person.name;
  }
}

TEST(Society, DwindlesWithItsPoolsOff) {
  Stage stage(lane("", 8, 0));
  const std::vector<RecordId> people = the_living(stage);
  for (std::size_t index = 0; index < people.size(); index += 2) stage.kill(people[index]);
  pass(stage, 5 * game_day);
  EXPECT_EQ(the_living(stage).size(), people.size() / 2);
  EXPECT_THAT(stage.violations(), IsEmpty());
}

}  // namespace
}  // namespace yonder::test

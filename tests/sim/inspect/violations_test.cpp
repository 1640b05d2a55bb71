#include "sim/inspect/violations.h"

#include <gmock/gmock.h>

#include "tests/stage/stage.h"

namespace yonder::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

class Violations : public testing::Test {
 protected:
  template <class T>
  std::vector<std::string> after(const std::function<void(T&)>& damage) {
    std::vector<Record> records = stage.driver.records();
    for (Record& record : records)
      if (T* typed = std::get_if<T>(&record)) damage(*typed);
    return inspect::violations(records, stage.driver.ledger(), stage.driver.transfers());
  }

  Stage stage{Sketch().add_inn(2).add(spawn("boar", {30, 10}))};
};

TEST_F(Violations, EachRuleCatchesItsFault) {
  stage.join("Ada");
  EXPECT_THAT(stage.violations(), testing::IsEmpty());
  const auto says = [](const char* text) { return Contains(HasSubstr(text)); };
  EXPECT_THAT(after<PlayerRecord>([](auto& it) { it.deaths = 1; }), says("as the ledger says"));
  EXPECT_THAT(after<PlayerRecord>([](auto& it) { it.queued_at = {}; }), says("online and queued"));
  EXPECT_THAT(after<PlayerRecord>([](auto& it) { it.deleted = true; }), says("and logged in"));
  EXPECT_THAT(after<MonsterRecord>([](auto& it) { it.health = {}; }), says("never respawn"));
  EXPECT_THAT(after<PersonRecord>([](auto& it) { it.health = {}; }), says("nobody alive"));
  EXPECT_THAT(after<PersonRecord>([](auto& it) { it.appointments = {}; }), says("does not claim"));
  EXPECT_THAT(after<PersonRecord>([](auto& it) { it.pool = {}; }), says("wrongly listed"));
  EXPECT_THAT(after<PersonRecord>([](auto& it) { it.id = {1}; }), says("exists twice"));
  EXPECT_THAT(after<PostRecord>([](auto& it) { it.holder = {}; }), says("not theirs"));
  EXPECT_THAT(after<PoolRecord>([](auto& it) { it.vacancies = {{}}; }), says("vacancy waiting"));
  EXPECT_THAT(after<PoolRecord>([](auto& it) { it.specialists = {{}}; }), says("not list them"));
  EXPECT_THAT(after<PoolRecord>([](auto& it) { it.members = {}; }), says("no pool lists"));
  EXPECT_THAT(after<PersonRecord>([](auto& it) { it.health = {}; }), says("still has a role"));
  EXPECT_THAT(after<PersonRecord>([](auto& it) { it.appointments.resize(3, {.turns = 2}); }),
              says("two rotas"));
  EXPECT_THAT(after<PostRecord>([](auto& it) { it.holder = {}; }), says("nothing will fill"));
  EXPECT_THAT(after<PostRecord>([](auto& it) { it.successor = it.holder; }),
              says("and a successor"));
  EXPECT_THAT(after<PostRecord>([](auto& it) { it.turns = 2; }), says("wrong turn"));
}

TEST(ItemViolations, WhatIsHeldMustBeWhatTheLedgerLeaves) {
  const RecordId ada = player_id("Ada");
  const RecordId pile = RecordId::from_hash(RecordType::container, 1 << 8);
  const auto audit = [&](const Belongings& held, const std::vector<Transfer>& ledger) {
    return inspect::violations(std::vector<Record>{PlayerRecord{.id = ada, .belongings = held}}, {},
                               ledger);
  };
  const auto says = [](const char* text) { return testing::ElementsAre(HasSubstr(text)); };
  const Transfer given{.taker = ada, .item = "coin", .count = 5};
  const Transfer dropped{.giver = ada, .taker = pile, .item = "coin", .count = 2};
  const Transfer decayed{.giver = pile, .item = "coin", .count = 2};
  EXPECT_THAT(audit({{{"coin", 3}}}, {given, dropped, decayed}), testing::IsEmpty());
  EXPECT_THAT(audit({{{"coin", 6}}}, {given}), says("holds 6 of coin, and the ledger leaves it 5"));
  EXPECT_THAT(audit({}, {given}), says("holds 0 of coin, and the ledger leaves it 5"));
  EXPECT_THAT(audit({{{"coin", 3}}}, {given, dropped}), says("the ledger leaves it 2"));
  EXPECT_THAT(audit({{{"coin", 0}}}, {}), says("out of bounds"));
  EXPECT_THAT(audit({{{"coin", 2}, {"coin", 3}}}, {given}), says("of order"));
  EXPECT_THAT(audit({.worn = {"cap"}}, {}), says("wears what it lacks"));

  const std::vector<Record> empty{
      ContainerRecord{.id = pile, .sort = ContainerSort::pile, .ends_at = GameTime{}}};
  EXPECT_THAT(inspect::violations(empty, {}, {}), says("a pile that is empty"));
  const std::vector<Record> endless{
      ContainerRecord{.id = pile, .sort = ContainerSort::pile, .belongings = {{{"coin", 2}}}}};
  const Transfer left{.taker = pile, .item = "coin", .count = 2};
  EXPECT_THAT(inspect::violations(endless, {}, std::vector{left}), says("will never end"));
}

}  // namespace
}  // namespace yonder::test

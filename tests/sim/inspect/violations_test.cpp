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
  EXPECT_THAT(after<MonsterRecord>([](auto& it) { it.health = {}; }), says("never respawn"));
  EXPECT_THAT(after<PersonRecord>([](auto& it) { it.health = {}; }), says("nobody alive"));
  EXPECT_THAT(after<PersonRecord>([](auto& it) { it.appointments = {}; }), says("does not claim"));
  EXPECT_THAT(after<PersonRecord>([](auto& it) { it.pool = {}; }), says("wrongly listed"));
  EXPECT_THAT(after<PersonRecord>([](auto& it) { it.id = {1}; }), says("exists twice"));
  EXPECT_THAT(after<PostRecord>([](auto& it) { it.holder = {}; }), says("not theirs"));
  EXPECT_THAT(after<PoolRecord>([](auto& it) { it.vacancies = {{}}; }), says("vacancy waiting"));
}

}  // namespace
}  // namespace yonder::test

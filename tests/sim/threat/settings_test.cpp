#include <gmock/gmock.h>

#include <stdexcept>

#include "tests/sim/threat/arena.h"

namespace yonder::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

std::string error_in(const Sketch& sketch) {
  try {
    sketch.load();
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "no error";
}

TEST(TemperSettings, AMistakeInAKindIsNamedWithItsFile) {
  for (const auto& [keys, complaint] :
       {std::pair{"temper: timmid", "timid"},
        {"sight: 501", "500"},
        {"memory: 100ms", "1s or more"},
        {"threat_decay: 120%", "100%"},
        {"leash: {}", "one of 'polygon' and 'place'"},
        {"leash: {place: nowhere}", "unknown place 'nowhere'"},
        {"leash: {polygon: [[1, 1], [2, 2]]}", "3 to 64 corners, not 2"},
        {"leash: {polygon: [1, 2, 3]}", "two numbers"},
        {"leash: {polygon: [[1, 1], [5, 1], [5, 5]]}", "[0, 0] inside"},
        {"pvp: open", "pvp"}}) {
    EXPECT_THAT(error_in(arena(std::string("it: {") + keys + "}")),
                AllOf(StartsWith("kinds.yaml:"), HasSubstr(complaint)));
  }
}

TEST(TemperSettings, AMistakeInTheWorldsIsNamedWithItsFile) {
  for (const auto& [section, complaint] : {std::pair{"{overtake_in_melee: 90%}", "100% or more"},
                                           {"{pvp: sometimes}", "closed"},
                                           {"{pvp_maps: {feild: open}}", "did you mean 'field'?"},
                                           {"{pvp_places: {ring: open}}", "unknown place 'ring'"},
                                           {"{leesh: 3}", "did you mean 'leash'?"}}) {
    EXPECT_THAT(error_in(arena("", section)),
                AllOf(StartsWith("world.yaml:"), HasSubstr(complaint)));
  }
}

TEST(TemperSettings, AFactionCannotBeBothFriendAndEnemy) {
  EXPECT_THAT(error_in(arena().append("factions.yaml", "torn: {friends: wild, enemies: wild}")),
              HasSubstr("'wild' is listed as both"));
}

}  // namespace
}  // namespace yonder::test

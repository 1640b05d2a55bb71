#include "server/gateway/directory.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <deque>
#include <utility>

#include "sim/core/random.h"
#include "tests/server/stage.h"

namespace yonder::test {
namespace {

using namespace std::chrono_literals;

TEST(Directory, ATravellerIsListedOnTheWayButNotForEver) {
  const RecordId bo = character("Bo");
  Directory directory;
  directory.take({.sector = town, .present = {{bo, "bo"}}}, {});
  directory.take({.sector = town, .in_transit = {bo}}, {});
  directory.take({.sector = town, .complete = true}, Instant{9s});
  EXPECT_EQ(directory.find("bo"), bo);
  directory.expire(Instant{10s});
  EXPECT_FALSE(directory.find(bo));
}

TEST(DirectoryProperty, HoweverRollsOvertakeEachOtherItEndsWithTheTruth) {
  const RecordId bo = character("Bo");
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
    Random random{seed};
    std::array<std::deque<RollCall>, 3> rolls;
    SectorRef here{0};
    bool online = false;
    for (int move = 0; move < 8; ++move) {
      if (online && random.below(3) == 0) {
        rolls[here.index].push_back({.sector = here, .logged_out = {bo}});
        online = false;
        continue;
      }
      if (std::exchange(online, true)) {
        rolls[here.index].push_back({.sector = here, .in_transit = {bo}});
        here = SectorRef{static_cast<std::uint32_t>((here.index + 1 + random.below(2)) % 3)};
      }
      rolls[here.index].push_back({here, random.below(2) == 0, {{bo, "bo"}}});
    }
    Directory directory;
    while (std::ranges::any_of(rolls, [](const auto& it) { return !it.empty(); })) {
      std::deque<RollCall>& next = rolls[random.below(3)];
      if (next.empty()) continue;
      directory.take(next.front(), {});
      next.pop_front();
    }
    directory.expire(Instant{1min});
    ASSERT_EQ(directory.find("bo") == bo, online) << seed;
  }
}

}  // namespace
}  // namespace yonder::test

#include "server/node/signals.h"

#include <gtest/gtest.h>

#include <cstdio>
#include <thread>

#include "server/shard/suspicion.h"
#include "tests/memory/memory_database.h"

namespace yonder::test {
namespace {

// Never returns.
void crash(bool working_for_a_sector) {
  MemoryDatabase memory([] { return std::chrono::milliseconds(0); });
  const ShardId shard = memory.join({"a"}, {.name = "w", .sectors = {"town"}}).shard;
  std::optional<Lease> lease;
  for (int strike = 1; strike <= strikes_to_quarantine; ++strike) {
    if (lease) memory.blame(*lease, "earlier");
    lease = memory.take(shard, "town", lease ? std::optional(Pulse{shard}) : std::nullopt);
  }
  // The blame that is still to come is the last, which makes the registry keep its reason.
  const std::string& quarantine = memory.tables().sectors.at("town").ownership.quarantine;
  memory.listen(shard, [&](Hint) { std::fputs(quarantine.c_str(), stderr); });

  hold_crashes();
  const std::jthread ticking([&] {
    std::optional<Suspicion> suspicion;
    if (working_for_a_sector) suspicion.emplace(lease.value());
    std::raise(SIGSEGV);
  });
  for (const StopSignals signals; !signals.wait();) blame_crash(memory);
}

TEST(CrashDeathTest, ASectorThatCrashesItsShardIsBlamedBeforeTheProcessDies) {
  EXPECT_EXIT(crash(true), testing::KilledBySignal(SIGSEGV), "it crashed its shard");
}

TEST(CrashDeathTest, AnyOtherCrashBlamesNobody) {
  EXPECT_EXIT(crash(false), testing::KilledBySignal(SIGSEGV), "^$");
}

}  // namespace
}  // namespace yonder::test

// What libFuzzer calls. tools/fuzz runs it, and names the target and a folder for its seeds.
#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <fstream>

#include "tests/fuzz/targets/targets.h"

namespace {

using yonder::test::FuzzTarget;

FuzzTarget chosen_target() {
  const char* name = std::getenv("YONDER_FUZZ");
  const std::vector<FuzzTarget> targets = yonder::test::fuzz_targets();
  const auto found = std::ranges::find(targets, name ? name : "", &FuzzTarget::name);
  if (found != targets.end()) return *found;
  fmt::print(stderr, "YONDER_FUZZ must name one of these:\n");
  for (const FuzzTarget& target : targets) fmt::print("{}\n", target.name);
  std::exit(2);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, misc-use-internal-linkage): libFuzzer's names
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
  const FuzzTarget target = chosen_target();
  const char* corpus = std::getenv("YONDER_FUZZ_CORPUS");
  if (!corpus) return 0;
  int nth = 0;
  for (const std::string& seed : target.seeds())
    std::ofstream(fmt::format("{}/seed-{}", corpus, ++nth), std::ios::binary) << seed;
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const FuzzTarget target = chosen_target();
  target.take(std::string(bytes, bytes + size));
  return 0;
}
// NOLINTEND(readability-identifier-naming, misc-use-internal-linkage)

#include "tests/fuzz/targets/targets.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "tests/support/files.h"

namespace yonder::test {
namespace {

// A fuzzer whose seeds are turned away at the door would learn nothing.
TEST(Fuzzing, EachTargetAcceptsAQuarterOfItsSeedsAndNoNonsense) {
  for (const FuzzTarget& target : fuzz_targets()) {
    const std::vector<std::string> seeds = target.seeds();
    const auto accepted = std::ranges::count_if(seeds, target.take);
    EXPECT_GT(accepted * 4, std::ssize(seeds)) << target.name;
    EXPECT_FALSE(target.take("\x04\xFF}{ nonsense\n")) << target.name;
  }
}

TEST(Fuzzing, WhatItHasFoundIsRefused) {
  const std::vector<FuzzTarget> targets = fuzz_targets();
  for (const auto& file : std::filesystem::directory_iterator(source_dir() / "tests/fuzz/found")) {
    const std::string name = file.path().filename();
    const auto target =
        std::ranges::find(targets, name.substr(0, name.find('-')), &FuzzTarget::name);
    ASSERT_NE(target, targets.end()) << name << " must begin with a target's name";
    EXPECT_NO_THROW(EXPECT_FALSE(target->take(read_file(file))) << name) << name;
  }
}

}  // namespace
}  // namespace yonder::test

#include "tools/api/additions.h"

#include <gmock/gmock.h>

#include "sim/brain/vocabulary.h"

namespace yonder::api {
namespace {

Leaf leaf_called(const std::string& name) {
  return {.name = name, .tick = [](const Turn& /*turn*/) { return Status::success; }};
}

TEST(Additions, JoinEveryVocabulary) {
  install_additions({.leaves = {leaf_called("dance")}});
  EXPECT_TRUE(brain::make_vocabulary().leaves.find("dance"));
}

TEST(Additions, AreAllRefusedWhenOneIsWrong) {
  Additions many;
  for (int nth = 0; nth <= 128; ++nth)
    many.leaves.push_back(leaf_called("leaf_" + std::to_string(nth)));
  const std::vector<std::pair<Additions, std::string>> cases{
      {{.leaves = {leaf_called("leaf_0"), leaf_called("wander")}},
       "'wander': there is such a leaf"},
      {{.facts = {{.name = "mood"}}}, "'mood': it needs a name and a function"},
      {many, "128 may be added at most"}};
  for (const auto& wrong : cases) {
    EXPECT_THAT([&] { install_additions(wrong.first); },
                testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr(wrong.second)));
    EXPECT_FALSE(brain::make_vocabulary().leaves.find("leaf_0"));
  }
}

}  // namespace
}  // namespace yonder::api

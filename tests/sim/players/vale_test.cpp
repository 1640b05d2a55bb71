#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "formats/load_world.h"
#include "sim/brain/vocabulary.h"
#include "tests/sim/players/rig.h"

namespace yonder::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(Vale, AWishAtTheWellCostsCoinsAndIsCounted) {
  Stage stage(formats::load_world(source_dir() / "worlds/vale", brain::make_vocabulary()).world);
  const RecordId ada = stage.join("Ada");
  EXPECT_EQ(perform(stage, ada, "wish"), Refusal::declined);
  const Atlas& atlas = stage.world->atlas;
  const Vec3 well = atlas.places[atlas.places.find("well")].spots.front();
  stage.walk(ada, well.x, well.z);
  ASSERT_EQ(perform(stage, ada, "wish", {{"coins", std::int64_t{2}}}), Refusal::none);
  EXPECT_THAT(receipts_of<receipt::ItemsMoved>(stage).back().lost, ElementsAre(Stack{"coin", 2}));
  EXPECT_THAT(stage.stored<PlayerRecord>(ada).custom,
              testing::Contains(NamedDatum{"wishes", std::int64_t{1}}));
  EXPECT_EQ(perform(stage, ada, "wish"), Refusal::on_cooldown);
  EXPECT_THAT(stage.reports, IsEmpty());
}

}  // namespace
}  // namespace yonder::test
